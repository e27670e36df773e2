// Macaryoshka, as the page sees it.

import { h } from "../dom.js";
import { countdown } from "../parts/countdown.js";
import { prompt } from "../parts/prompt.js";
import { players } from "../parts/seats.js";
import { t } from "../words/words.js";
import { board } from "./board.js";
import { macaron } from "./macaron.js";
import { colourName, tell } from "./phrases.js";
import { tray } from "./tray.js";
import { Turn } from "./turn.js";

function instruction(table, turn) {
  const { growing, mode } = table.state;
  if (table.legal("nest").length) {
    const size = growing.area.length === 1 ? "large" : "medium";
    const values = { area: growing.area, colour: colourName(growing.colour) };
    return { title: t(`growing.${size}`, values), detail: t("turn.nest") };
  }
  const [mayDraw, choices] = [table.legal("draw").length, turn.colours.length];
  if (!mayDraw && !choices) return { detail: !table.view.result && t(`mode.${mode}`) };
  const toPlace = choices > 1 ? "turn.pick" : "turn.place";
  const toDraw = choices ? "turn.placeOrDraw" : "turn.draw";
  return { title: t("yourTurn"), detail: t(mayDraw ? toDraw : toPlace) };
}

function holdings({ state }, seat) {
  const colour = state.colours[seat];
  const hand = state.hands[colour];
  const larges = Object.values(state.larges).filter((large) => large.colour === colour).length;
  const pip = (_, index) => h("span.pip", { marks: { won: index < larges } });
  const label = `${colourName(colour)}, ${t("larges", { n: larges })}`;
  const emblem = h(
    "span.colour",
    { role: "img", "aria-label": label },
    macaron(colour, "medium"),
    h("span.pips", {}, Array.from({ length: larges + hand.large }, pip)),
  );
  const smalls = state.mode !== "yume" && h("span", {}, t("smalls", { n: hand.small }));
  const inHand = h("span.in-hand", {}, t("inHand"));
  return [emblem, [inHand, smalls, h("span", {}, t("mediums", { n: hand.medium }))]];
}

function open() {
  const turn = new Turn();
  const draw = (table, panel) => {
    const { deadline, options } = table.view;
    turn.see(table);
    const clock = countdown(table, deadline, options.turn_seconds);
    return [
      players(table, (seat) => holdings(table, seat)),
      prompt(table, { ...instruction(table, turn), clock }),
      board(table, turn),
      h("div.panel", {}, panel, !table.view.result && tray(table, turn)),
    ];
  };
  return { draw };
}

export default {
  title: "Macaryoshka",
  cover: () =>
    h("span.family", {}, macaron("pink", "large"), macaron("mint", "medium"), macaron("lemon")),
  open,
  rules: () => [t("rules.macaryoshka")],
  tell,
  reason: ({ reason, decided_by }) =>
    [t(`reason.${reason}`), t(`decided.${decided_by}`)].filter(Boolean).join(" "),
  columns: () => ["larges", "mediums", "smalls"],
};

// What lies beside the board: the pieces to place, the nest choice, the hint and the bag.

import { h } from "../dom.js";
import { singleClick } from "../parts/controls.js";
import { t } from "../words/words.js";
import { macaron, nested } from "./macaron.js";
import { actionName, colourName, percent, pieceName, tell } from "./phrases.js";

const HINTS_SHOWN = 3;

export function tray(table, turn) {
  const nests = table.legal("nest");
  const [draw] = table.legal("draw");
  const mayAsk = table.view.options.hints && table.yourTurn;
  const ask = { onclick: singleClick(() => turn.askForHint()), "aria-disabled": !!turn.hint };
  return h(
    "section.card.tray",
    { "aria-label": t("tray") },
    h(
      "div.moves",
      {},
      nests.length ? nests.map((nest, n) => nestButton(table, turn, nest, n)) : pieces(table, turn),
      !table.yourTurn && !table.state.drawn.length && lastMove(table),
      draw && h("button.primary", playing(turn, draw), t("draw")),
      mayAsk && h("button.ask", ask, t("hint")),
    ),
    h("div.hint", { "aria-live": "polite" }, turn.hint && hint(turn)),
  );
}

function lastMove(table) {
  const placed = table.events.findLast(({ type, seat }) => type === "placed" && seat !== null);
  return h("small", {}, placed ? tell(placed, table.actor(placed)) : t("event.match_started"));
}

/** The props of a button that plays an action. */
function playing(turn, action) {
  const marks = { sending: turn.isSending(action) };
  return { marks, onclick: singleClick(() => turn.play(action)) };
}

/** What the mover has drawn or, failing that, may play from the hand. */
function pieces({ state }, turn) {
  const shown = state.drawn.length ? state.drawn : turn.colours;
  const piece = (colour, index) => {
    const props = {
      "aria-label": colourName(colour),
      "aria-pressed": colour === turn.colour && shown.indexOf(colour) === index,
      disabled: !turn.colours.includes(colour),
      onclick: () => turn.pick(colour),
    };
    return h("button.piece", props, macaron(colour));
  };
  const label = t(state.drawn.length ? "drawn" : "fromHand");
  if (!shown.length) return null;
  return h(
    "div.pieces",
    { role: "group", "aria-label": label },
    shown.map(piece),
    h("small", {}, label),
  );
}

function nestButton({ state }, turn, action, index) {
  const mediums = action.areas?.map((area) => state.mediums[area]);
  const pair = mediums?.map((piece) => nested(piece, "medium"));
  return h(
    "button.nest",
    {
      ...playing(turn, action),
      key: `${state.growing.area} ${index}`,
      grab: index === 0,
      title: mediums?.map((piece) => pieceName(piece, "medium")).join(" + "),
    },
    h("span.duo", {}, pair ?? action.colours.map((colour) => macaron(colour))),
    actionName(action),
  );
}

function hint(turn) {
  const { moves } = turn.hint;
  if (!moves) return h("p", {}, t("hint.thinking"));
  const move = ({ action, win_chance }) => {
    const chance = percent(win_chance);
    return h(
      "button",
      { ...playing(turn, action), "aria-label": `${actionName(action)} ${chance}` },
      action.colour && macaron(action.colour),
      h("span", {}, action.area ?? actionName(action), " ", h("strong", {}, chance)),
    );
  };
  return [h("p", {}, t("hint.chances")), moves.slice(0, HINTS_SHOWN).map(move)];
}

export function bag({ bag, colours }) {
  const count = (colour) => {
    const label = `${colourName(colour)} ${bag[colour]}`;
    return h("span.count", { role: "img", "aria-label": label }, macaron(colour), bag[colour]);
  };
  return h("p.card.bag", {}, h("small", {}, t("bag")), colours.map(count));
}

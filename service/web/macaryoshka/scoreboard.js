// A row for each colour: the larges that it has made, and what it has left in stock.

import { h } from "../dom.js";
import { nameplate } from "../parts/seats.js";
import { t } from "../words/words.js";
import { macaron } from "./macaron.js";
import { colourName } from "./phrases.js";

const LARGES_TO_WIN = 2;
const FEW_MEDIUMS = 1;

export function scoreboard(table) {
  const { colours, mode } = table.state;
  const columns = ["larges", "mediums", mode !== "yume" && "smalls"].filter(Boolean);
  const titles = columns.map((column) => h("th", { scope: "col" }, t(`column.${column}`)));
  return h(
    "table.scoreboard",
    { "aria-label": t("players") },
    h("thead", {}, h("tr", {}, h("td", {}), titles)),
    h(
      "tbody",
      {},
      colours.map((colour, seat) => row(table, colour, seat)),
    ),
  );
}

/** In `duo` the third colour has no seat, but it grows, and can end the match, like any other. */
function row(table, colour, seat) {
  const { hands, mode } = table.state;
  const { seats, waiting_for, result } = table.view;
  const hand = hands[colour];
  const isNeutral = seat >= seats.length;
  const name = isNeutral ? h("small", {}, t("neutral")) : nameplate(table, seat);
  const emblem = h("span", { role: "img", "aria-label": colourName(colour) }, macaron(colour));
  return h(
    isNeutral ? "tr" : "tr.player",
    { marks: { awaited: waiting_for.includes(seat), winner: result?.winners.includes(seat) } },
    h("th", { scope: "row" }, h("div", {}, emblem, name)),
    h("td.made", {}, t("made", { n: LARGES_TO_WIN - hand.large, of: LARGES_TO_WIN })),
    h("td", { marks: { low: hand.medium <= FEW_MEDIUMS } }, t("left", { n: hand.medium })),
    mode !== "yume" && h("td", {}, isNeutral ? "–" : t("left", { n: hand.small })),
  );
}

/** The commonest loss is a colour that must grow with no medium left, so it is announced. */
export function stockWarning(table) {
  if (!table.live || table.state.phase === "over") return null;
  const { colours, hands } = table.state;
  const { you, seats } = table.view;
  const left = (seat) => hands[colours[seat]].medium;
  const warn = (key, seat, name) =>
    h(
      "p.callout.warning.stock",
      { role: "status" },
      t(key, { colour: colourName(colours[seat]), name }),
    );
  if (you !== null && !seats[you].resigned && left(you) <= FEW_MEDIUMS) {
    return warn(left(you) ? "stock.yours.few" : "stock.yours.none", you);
  }
  const seat = colours.findIndex((_, each) => left(each) === 0);
  if (seat < 0) return null;
  const isPlayed = seat < seats.length && !seats[seat].resigned;
  return isPlayed ? warn("stock.rival", seat, table.name(seat)) : warn("stock.neutral", seat);
}

// The match's events, told in words, latest first. Screen readers speak each new line.

import { h } from "../dom.js";
import { t } from "../words/words.js";

const MOST_LINES = 40;
const COMMON = [
  "match_started",
  "resigned",
  "seat_dismissed",
  "hint_requested",
  "deadlines_extended",
];

/** An event in words, or nothing. */
export function narrate(event, table, game) {
  const name = Number.isInteger(event.seat) ? table.actor(event) : null;
  if (event.type === "seat_taken") return t(event.bot ? "event.left" : "event.joined", { name });
  if (event.type === "resigned" && table.reasonOut(event.seat) !== "resigned") return null;
  if (COMMON.includes(event.type)) return t(`event.${event.type}`, { name });
  return game.tell(event, name, table);
}

export function chronicle(table, game) {
  const lines = [];
  for (const event of table.events.toReversed()) {
    if (lines.length === MOST_LINES) break;
    const told = narrate(event, table, game);
    if (told) lines.push(h("p", { key: event.id }, told));
  }
  return h(
    "section.card.chronicle",
    {},
    h("h2", { id: "chronicle" }, t("chronicle")),
    h("div", { role: "log", tabindex: 0, "aria-labelledby": "chronicle" }, lines),
  );
}

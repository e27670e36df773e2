// The match's events, told in words, latest first. Screen readers speak each new line.

import { h } from "../dom.js";
import { t } from "../words/words.js";

const MOST_LINES = 40;
const COMMON = ["match_started", "resigned", "hint_requested", "deadlines_extended"];

export function chronicle(table, game) {
  const lines = [];
  const start = table.events.find((event) => event.type === "match_started")?.id ?? Infinity;
  for (const event of table.events.toReversed()) {
    // A lobby's seats may since have been renumbered.
    if (event.id < start || lines.length === MOST_LINES) break;
    const name = Number.isInteger(event.seat) ? table.name(event.seat) : null;
    const told = COMMON.includes(event.type)
      ? t(`event.${event.type}`, { name })
      : game.tell(event, name, table);
    if (told) lines.push(h("p", { key: event.id }, told));
  }
  return h(
    "section.card.chronicle",
    {},
    h("h2", { id: "chronicle" }, t("chronicle")),
    h("div", { role: "log", tabindex: 0, "aria-labelledby": "chronicle" }, lines),
  );
}

// The line that says what the table is waiting for. Screen readers speak it when it changes.

import { h } from "../dom.js";

export function prompt(table, { emblem, title, detail, clock }) {
  return h(
    "div.prompt",
    { marks: { yours: table.yourTurn } },
    emblem,
    h(
      "div.saying",
      { role: "status", tabindex: -1, "data-anchor": true },
      h("h2", {}, title ?? table.situation),
      detail && h("p", {}, detail),
    ),
    clock,
  );
}

// The line that says what the table is waiting for. Screen readers speak it when it changes.

import { h } from "../dom.js";

const CUP = "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3q0 6 4 6M17 5h4q0 6-4 6M12 15v4M8 21v-2h8v2z";

export function prompt(table, { emblem, title, detail, clock }) {
  const { result } = table.view;
  const cup = h("svg.cup", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: CUP }));
  return h(
    "div.prompt",
    { marks: { yours: table.yourTurn, decided: result } },
    result ? cup : emblem,
    h(
      "div.saying",
      { role: "status", tabindex: -1, "data-anchor": true },
      h("h2", {}, title ?? table.situation),
      detail && h("p", {}, detail),
    ),
    clock,
  );
}

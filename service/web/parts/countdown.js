// The time left before a deadline, on the match's clock.

import { h } from "../dom.js";
import { measured, t } from "../words/words.js";

const LAST_SECONDS = 10;

export function secondsTo(deadline, now) {
  return Math.max(0, Math.ceil((Date.parse(deadline) - now) / 1000));
}

function shown(seconds) {
  if (seconds >= 3600) return measured(Math.round(seconds / 3600), "hour", "narrow");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A `quiet` one leaves it to the prompt's to tell screen readers that time is short. */
export function countdown(table, deadline, allowed, { quiet } = {}) {
  if (!deadline || !table.live) return null;
  const left = Math.min(secondsTo(deadline, table.now), allowed);
  const ring = { cx: 20, cy: 20, r: 18, pathLength: allowed };
  const urgent = left <= LAST_SECONDS;
  return h(
    "div.countdown",
    { marks: { urgent } },
    h(
      "svg",
      { viewBox: "0 0 40 40", "aria-hidden": true },
      h("circle", ring),
      h("circle.left", { ...ring, "stroke-dasharray": `${left} ${allowed}` }),
    ),
    h("span", { role: "timer", "aria-label": t("timeLeft") }, shown(left)),
    !quiet &&
      h("span.spoken", { "aria-live": "assertive" }, urgent && table.yourTurn && t("hurry")),
  );
}

// Mamie Moule Maki, as the page sees it.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { hostControls } from "./host.js";
import { endingOf, tell } from "./phrases.js";
import { PlayingArea } from "./playing-area.js";

function cover() {
  const words = ["Mamie", "Moule", "Maki"].map((word) => h("span", {}, word));
  return h("span.still-life", {}, h("span.die", {}, "M"), h("span.slate", {}, words));
}

function rules({ view: { options } }) {
  return [
    t("rules.mamie-moule-maki"),
    options.umpire && options.umpire !== "none" && t("rules.umpire"),
    options.hearing && t("rules.hearing"),
    options.forfeit_after && t("rules.forfeit", { n: options.forfeit_after }),
  ];
}

function columns({ standings }) {
  return [
    "round_wins",
    "points",
    standings.some((standing) => standing.final_points !== null) && "final_points",
    standings.some((standing) => standing.creativity_votes) && "creativity_votes",
  ].filter(Boolean);
}

export default {
  title: "Mamie Moule Maki",
  cover,
  open: (feed) => new PlayingArea(feed),
  rules,
  controls: hostControls,
  tell,
  reason: endingOf,
  columns,
};

// Mamie Moule Maki, as the page sees it.

import { h } from "../dom.js";
import { duration, language, t } from "../words/words.js";
import { hostControls } from "./host.js";
import { endingOf, tell } from "./phrases.js";
import { PlayingArea } from "./playing-area.js";

const SECONDS_FOR_EIGHT_CATEGORIES = 120;

function settings({ game, decks, chosen }) {
  const option = (name) => game.options.find((each) => each.name === name);
  const setting = (name, choices) => ({ name, usual: option(name).default, choices });
  const timer = (name, lengths) =>
    setting(
      name,
      lengths.map((each) => [each, duration(each)]),
    );
  const rounds = Array.from({ length: option("rounds").maximum }, (_, n) => [n + 1, n + 1]);
  const objections = timer("challenge_seconds", [15, 30, 60, 120, 300]);
  if (chosen.deliberation === "all_at_once") objections.usual = SECONDS_FOR_EIGHT_CATEGORIES;
  return [
    { name: "deck", usual: language(), choices: decks.map(({ id, name }) => [id, name]) },
    setting("rounds", rounds),
    timer("write_seconds", [60, 90, 120, 180, 300]),
    objections,
    timer("vote_seconds", [15, 30, 60, 120]),
    setting(
      "deliberation",
      game.modes.map(({ id }) => [id, t(`mode.${id}`)]),
    ),
  ];
}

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
  settings,
  open: (feed) => new PlayingArea(feed),
  rules,
  controls: hostControls,
  tell,
  reason: endingOf,
  columns,
};

// Mamie Moule Maki, as the page sees it.

import { h } from "../dom.js";
import { countdown } from "../parts/countdown.js";
import { prompt } from "../parts/prompt.js";
import { avatar, players } from "../parts/seats.js";
import { duration, language, t } from "../words/words.js";
import { deliberation } from "./deliberation.js";
import { Drafts } from "./drafts.js";
import { roundName, tell, winnersOf } from "./phrases.js";
import { sheets } from "./sheets.js";
import { slate } from "./slate.js";
import { creativity } from "./votes.js";

const TIMERS = {
  ready: "ready_seconds",
  inspiration: "write_seconds",
  deliberation: "challenge_seconds",
  creativity: "vote_seconds",
};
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

function instruction(table) {
  const { state, view } = table;
  // The list begins with what moves the table on.
  const ask = table.yourTurn && view.legal_actions[0]?.type;
  const deadline = state.open_categories.length
    ? state.open_categories[0].objections_deadline
    : view.deadline;
  const progress = state.final
    ? t("final")
    : t("round.of", { n: state.round, of: view.options.rounds });
  if (state.phase === "over") return {};
  return {
    emblem: h(
      "span.die",
      { key: state.letter, marks: { rolled: state.letter } },
      state.letter ?? "?",
    ),
    title: ask ? t(`ask.${ask}`, state) : undefined,
    detail: `${progress} · ${t(`phase.${state.phase}`, state)}`,
    clock: countdown(table, deadline, view.options[TIMERS[state.phase]]),
  };
}

function faceDown(table) {
  const [start] = table.legal("start_round");
  const props = { "data-next": true, onclick: () => table.act(start) };
  return h(
    "section.face-down",
    { reveal: true },
    h("h3", {}, roundName(table.state)),
    h("p", {}, t("keeper", { name: table.name(table.state.keeper) })),
    start && h("button.big", props, t("startRound")),
  );
}

/** A bot that keeps the card turns it over at once, before anybody has read the score sheet. */
function lastRound(table) {
  const round = table.state.rounds.at(-1);
  return (
    round &&
    h("p.last-round", {}, h("strong", {}, roundName(round)), " · ", winnersOf(round, table))
  );
}

function score(table, seat) {
  const { phase, locked, points, round_wins } = table.state;
  return [
    avatar(table, seat),
    [
      h("span", {}, t("roundWins", { n: round_wins[seat] })),
      phase === "deliberation" && h("strong", {}, t("points", { n: points[seat] })),
      phase === "inspiration" && locked.includes(seat) && h("strong", {}, t("slate.done")),
    ],
  ];
}

function open(feed) {
  const drafts = new Drafts(feed);
  const stages = {
    ready: faceDown,
    inspiration: (table) => [lastRound(table), slate(table, drafts)],
    deliberation,
    creativity,
  };
  const draw = (table, panel) => [
    players(table, (seat) => score(table, seat)),
    prompt(table, instruction(table)),
    h("div.stage", {}, panel, stages[table.state.phase]?.(table), sheets(table)),
  ];
  return { draw, changed: () => drafts.resume() };
}

function cover() {
  const words = ["Mamie", "Moule", "Maki"].map((word) => h("span", {}, word));
  return h("span.still-life", {}, h("span.die", {}, "M"), h("span.slate", {}, words));
}

export default {
  title: "Mamie Moule Maki",
  cover,
  settings,
  open,
  tell,
  reason: ({ reason }) => t(`reason.${reason}`),
  columns: ({ standings }) =>
    ["round_wins", "points", "final_points", "creativity_votes"].filter((column) =>
      standings.some((standing) => standing[column] !== null),
    ),
};

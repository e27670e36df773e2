// What the player must do next, and the clock that it runs against.

import { t } from "../words/words.js";
import { roundName } from "./phrases.js";

/** What an open vote needs from the player, as the name of a phrase under `ask`; or null. */
export function owedIn(table, vote) {
  const { you } = table.view;
  const [ballot, entry] = [{ vote: vote.id }, { entry: vote.entry }];
  if (table.legal("vote", ballot).length && !table.isSending("vote", ballot)) {
    if (vote.asked_again?.includes(you)) return "vote_again";
    if (!vote.voted.includes(you)) return "vote";
  }
  const isUndefended = vote.kind === "challenge" && !vote.defences.length;
  const mayDefend = table.legal("defend", entry).length && !table.isSending("defend", entry);
  return isUndefended && mayDefend ? "defend" : null;
}

const byDeadline = (votes) =>
  votes.toSorted((one, other) => Date.parse(one.deadline) - Date.parse(other.deadline));

/**
 * The vote to put before the player: the one that closes first. The `previous` one stays until
 * they have dealt with it, so that nothing is swapped under a finger or in mid-sentence.
 */
export function currentVote(table, previous) {
  const owed = byDeadline(table.state.votes).filter((vote) => owedIn(table, vote));
  return owed.find((vote) => vote.id === previous?.id) ?? owed[0];
}

/** The prompt's `title` and `detail`, and the `deadline` and `seconds` of its clock. */
export function nextStep(table, vote) {
  const { state, view } = table;
  const { ask, timer, deadline } =
    state.phase === "deliberation" ? inDeliberation(table, vote) : inOtherPhase(table);
  const progress = state.final
    ? t("final")
    : t("round.of", { n: state.round, of: view.options.rounds });
  const isUmpiring = !view.waiting_for.length && state.votes.some((each) => each.umpire);
  const idle = isUmpiring && view.status === "active" ? t("vote.umpire") : undefined;
  const activity = timer === "vote" && state.creativity ? "creativity" : timer;
  return {
    title: ask ? t(`ask.${ask}`, { letter: state.letter, round: roundName(state) }) : idle,
    detail: view.status === "active" ? `${progress} · ${t(`activity.${activity}`)}` : progress,
    timer,
    deadline,
  };
}

function inDeliberation(table, vote) {
  const { votes, open_categories } = table.state;
  if (vote) return { ask: owedIn(table, vote), timer: "vote", deadline: vote.deadline };
  const [pass] = table.legal("pass");
  const mayObject = table.yourTurn && pass && !table.isSending("pass", pass);
  if (votes.length && !mayObject) return { timer: "vote", deadline: byDeadline(votes)[0].deadline };
  const deadline = open_categories[0]?.objections_deadline;
  return { ask: mayObject && "pass", timer: "challenge", deadline };
}

function inOtherPhase({ state, view, yourTurn }) {
  const [ask, timer] = {
    ready: [state.keeper === view.you ? "start_round" : "start_for_bot", "ready"],
    inspiration: ["lock", "write"],
    creativity: ["vote_creative", "vote"],
  }[state.phase];
  return { ask: yourTurn && ask, timer, deadline: view.deadline };
}

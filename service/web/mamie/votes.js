// Open votes: on an entry, and on creativity.

import { h } from "../dom.js";
import { countdown } from "../parts/countdown.js";
import { avatar } from "../parts/seats.js";
import { t } from "../words/words.js";
import { spellingsOf, subjectOf } from "./phrases.js";
import { remarkForm } from "./remarks.js";

const quote = (name, text) =>
  h("blockquote", {}, h("cite", {}, h("bdi", {}, name)), h("bdi", {}, text));

/** What was said in each of an entry's closed votes, and how it went. */
export function closedVotes(table, { closed_votes = [] }) {
  const closed = (vote) => {
    const count = { ayes: vote.ayes.length, noes: vote.noes.length };
    const opening = t(`closed.${vote.kind}`, { name: table.name(vote.opened_by) });
    return h(
      "div.speeches",
      { key: vote.id },
      h("small", {}, opening, !vote.umpire && ` · ${t("closed.count", count)}`),
      vote.text && quote(table.name(vote.opened_by), vote.text),
      vote.defences.map(({ seat, text }) => text && quote(table.name(seat), text)),
      vote.umpire_text && quote(t("umpire"), vote.umpire_text),
    );
  };
  return closed_votes.map(closed);
}

function progress(vote, you) {
  if (vote.umpire) return t("vote.umpire");
  if (vote.asked_again?.includes(you)) return t("vote.again");
  return t("vote.count", { n: vote.voted.length, of: vote.eligible.length });
}

export function openVote(table, vote) {
  const { entries } = table.state;
  const textOf = (id) => id && spellingsOf(entries.find((entry) => entry.id === id));
  const values = {
    name: table.name(vote.opened_by),
    text: textOf(vote.entry),
    into: textOf(vote.into),
  };
  const said = (seat, text) => quote(table.name(seat), text);
  const ballot = (action) => {
    const props = { "aria-pressed": vote.your_ballot === action.accept };
    const label = t(`ballot.${subjectOf(vote)}.${action.accept}`);
    return h(
      `button.${action.accept ? "aye" : "no"}`,
      { ...props, onclick: () => table.act(action) },
      label,
    );
  };
  const defences = [vote.entry, vote.into].flatMap((entry) => table.legal("defend", { entry }));
  return h(
    "div.vote",
    { key: vote.id, role: "group", "aria-label": t("vote") },
    h(
      "div.motion",
      {},
      h(
        "p",
        {},
        h("strong", {}, t(`motion.${vote.kind}`, values)),
        h("small", {}, progress(vote, table.view.you)),
      ),
      countdown(table, vote.deadline, table.view.options.vote_seconds),
    ),
    h(
      "div.speeches",
      { "aria-live": "polite" },
      vote.text && said(vote.opened_by, vote.text),
      vote.defences.map(({ seat, text }) => said(seat, text || t("defend.silent"))),
    ),
    defences.slice(0, 1).map((action) => remarkForm(table, action, "button.primary")),
    h("div.ballots", {}, table.legal("vote", { vote: vote.id }).map(ballot)),
  );
}

export function creativity(table) {
  const { creativity: poll, rounds } = table.state;
  const { slates, categories } = rounds.at(-1);
  const candidate = (seat) => {
    const [action] = table.legal("vote_creative", { seat });
    const name = table.name(seat);
    const props = { "aria-pressed": poll.your_ballot === seat, onclick: () => table.act(action) };
    const answer = (text, index) =>
      text && h("li", {}, h("small", {}, categories[index]), h("bdi", {}, text));
    return h(
      "section.card.candidate",
      {},
      h("h3", {}, avatar(table, seat), h("bdi", {}, name)),
      h("ul", { lang: table.state.language }, slates[seat].map(answer)),
      action && h("button", props, t("creativity.vote", { name })),
    );
  };
  return h("div.candidates", { reveal: true }, poll.candidates.map(candidate));
}

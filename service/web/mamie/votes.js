// Votes on entries: those that are open, and what was said in those that have closed.

import { h } from "../dom.js";
import { singleClick } from "../parts/controls.js";
import { countdown } from "../parts/countdown.js";
import { t } from "../words/words.js";
import { owedIn } from "./agenda.js";
import { spellingsOf, subjectOf } from "./phrases.js";
import {
  foldedRemarkForm,
  remarkForm,
  unsentRemark,
  unsentRemarks,
  waiveDefence,
} from "./remarks.js";

const quote = (name, text) =>
  h("blockquote", {}, h("cite", {}, h("bdi", {}, name)), " ", h("bdi", {}, text));

/** The defences in a closed vote, and the umpire's reason. */
export function replies(table, vote) {
  return [
    vote.defences.map(({ seat, text }) => text && quote(table.name(seat), text)),
    vote.umpire_text && quote(t("umpire"), vote.umpire_text),
  ];
}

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
      replies(table, vote),
    );
  };
  return closed_votes.map(closed);
}

function progress(table, vote) {
  const owed = owedIn(table, vote);
  if (vote.umpire_objects) return t(owed ? "vote.umpireObjects.yours" : "vote.umpireObjects");
  if (vote.umpire) return t("vote.umpire");
  if (owed === "vote_again") return t("vote.again");
  return t("vote.count", { n: vote.voted.length, of: vote.eligible.length });
}

/** The `current` vote is drawn at the foot of the screen, wherever its entry is. */
export function openVote(table, vote, isCurrent) {
  const { entries, categories, language } = table.state;
  const [entry, into] = [vote.entry, vote.into].map((id) => entries.find((each) => each.id === id));
  const values = {
    name: table.name(vote.opened_by),
    text: spellingsOf(entry),
    into: into && spellingsOf(into),
  };
  const said = (seat, text) => quote(table.name(seat), text);
  const unsent = unsentRemarks(table).filter((remark) => remark.entry === vote.entry);
  return h(
    "div.vote",
    { key: vote.id, role: "group", "aria-label": t("vote"), marks: { current: isCurrent } },
    h(
      "div.debate",
      { tabindex: isCurrent ? 0 : null },
      h(
        "div.motion",
        {},
        h(
          "p",
          {},
          isCurrent && h("small.topic", { lang: language }, categories[entry.category - 1]),
          h("strong", {}, t(`motion.${vote.kind}`, values)),
          h("small", {}, progress(table, vote)),
        ),
        countdown(table, vote.deadline, table.view.options.vote_seconds, { quiet: true }),
      ),
      h(
        "div.speeches",
        { "aria-live": "polite" },
        vote.text && said(vote.opened_by, vote.text),
        vote.defences.map(({ seat, text }) => said(seat, text || t("defend.silent"))),
      ),
      unsent.map((remark) => unsentRemark(table, remark)),
    ),
    defence(table, vote),
    h("div.ballots", {}, ballots(table, vote)),
  );
}

function ballots(table, vote) {
  const cast = table.sending("vote", { vote: vote.id }).at(-1)?.accept ?? vote.your_ballot;
  return table
    .legal("vote", { vote: vote.id })
    .map((action) =>
      h(
        `button.${action.accept ? "aye" : "no"}`,
        { "aria-pressed": cast === action.accept, onclick: singleClick(() => table.act(action)) },
        t(`ballot.${subjectOf(vote)}.${action.accept}`),
      ),
    );
}

/** Only a challenge asks for a defence. An appeal is its own, and any other is optional. */
function defence(table, vote) {
  const { you } = table.view;
  const [action] = [vote.entry, vote.into].flatMap((entry) => table.legal("defend", { entry }));
  if (!action || (vote.kind === "appeal" && vote.opened_by === you)) return null;
  if (vote.kind === "challenge" && !vote.defences.length) {
    return h("div.defence", {}, remarkForm(table, action), waiveDefence(table, action));
  }
  const hasSpoken = vote.defences.some(({ seat }) => seat === you);
  return foldedRemarkForm(table, action, t(hasSpoken ? "defend.change" : "defend.add"));
}

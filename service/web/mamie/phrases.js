// Rounds, verdicts and events, in words.

import { t } from "../words/words.js";

const FAULTS = ["wrong_letter", "repeated", "form"];

export const roundName = ({ round, final }) => (final ? t("final") : t("round", { n: round }));

/** What a vote decides: an entry, or a motion to merge or to split. */
export const subjectOf = ({ kind }) => (kind === "merge" || kind === "split" ? kind : "entry");

/** An entry's text, with each other way in which it was written. */
export function spellingsOf({ text, texts = [] }) {
  const all = [text, ...texts].filter(Boolean);
  const folded = all.map((each) => each.trim().toLowerCase());
  return all.filter((_, index) => folded.indexOf(folded[index]) === index).join(" / ");
}

export function winnersOf({ winners }, table) {
  return t("round.winners", { n: winners.length, names: table.names(winners) });
}

/**
 * Why an entry or a verdict stands as it does, if there is anything to say. It goes by codes,
 * since the server's `explanation` is in the deck's language and not in the reader's.
 */
export function groundsOf({ reason, note, status, closed_votes = [] }, { letter }) {
  const judged = closed_votes.find((vote) => subjectOf(vote) === "entry");
  if (judged && reason !== "unchallenged" && status !== "standing") {
    if (judged.umpire) return t(`grounds.umpire.${judged.accepted}`);
    if (!judged.ayes.length && !judged.noes.length) return t("grounds.nobody");
  }
  const wasVotedOn = status === "accepted" || (status === "rejected" && !FAULTS.includes(note));
  const ofEntry = wasVotedOn ? `vote_${status}` : note;
  const ofVerdict = reason === "unchallenged" ? note : reason;
  return t(`grounds.${reason ? ofVerdict : ofEntry}`, { letter });
}

export function tell(event, name, table) {
  const { type } = event;
  const textOf = (id) => {
    const opened = table.events.filter((each) => ["category_opened", "entry_split"].includes(each.type));
    return opened.flatMap(({ entries }) => entries).find((entry) => entry.id === id)?.text;
  };
  if (type === "round_started") return t("event.round_started", event);
  if (type === "slate_locked") return t("event.slate_locked", { name });
  if (type === "round_closed") return winnersOf(event, table);
  if (type !== "vote_opened" && type !== "vote_closed") return null;
  const values = { name, text: textOf(event.entry), into: textOf(event.into) };
  if (type === "vote_opened") return t(`motion.${event.kind}`, values);
  const count = { ayes: event.ayes.length, noes: event.noes.length };
  const subject = subjectOf(event);
  const uncounted = subject === "entry" && count.ayes + count.noes === 0;
  return t(`outcome.${uncounted ? "uncounted" : subject}.${event.accepted}`, { ...values, ...count });
}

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

/** Who wrote an entry and, if they wrote it differently, who wrote what. */
export function authorsOf(entry, table) {
  const { authors, text, texts } = entry;
  if (spellingsOf(entry) === text) return table.names(authors);
  const wrote = (seat, index) => t("entry.wrote", { name: table.name(seat), text: texts[index] });
  return authors.map(wrote).join(" · ");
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

/** Why a match ended as it did. A shared win need not have come to a vote. */
export function endingOf({ reason, standings, winners }, table) {
  const wasPutOut = ({ seat, resigned }) => resigned && table.reasonOut(seat) !== "resigned";
  if (reason === "resignation" && standings.some(wasPutOut)) return t("reason.lastLeft");
  if (reason !== "shared" || standings.some((each) => each.creativity_votes)) {
    return t(`reason.${reason}`);
  }
  const hadVoters = standings.some(({ seat, resigned }) => !resigned && !winners.includes(seat));
  return t(hadVoters ? "reason.shared.noBallots" : "reason.shared.noVoters");
}

/** The texts of the entries that an event names, as they were when it happened. */
function textsIn(event, table) {
  const earlier = table.events.filter((each) => each.entries && each.id < event.id);
  const entries = earlier.flatMap((each) => each.entries);
  const textOf = (id) => entries.findLast((entry) => entry.id === id)?.text;
  return { text: textOf(event.entry), into: textOf(event.into) };
}

/** A `vote_closed` event in words. */
export function outcomeOf(event, table) {
  const count = { ayes: event.ayes.length, noes: event.noes.length };
  const isRuling = ({ type, vote }) => type === "umpire_ruled" && vote === event.vote;
  let kind = subjectOf(event);
  if (kind === "entry" && count.ayes + count.noes === 0) {
    kind = table.events.some(isRuling) ? "umpire" : "uncounted";
  }
  return t(`outcome.${kind}.${event.accepted}`, { ...textsIn(event, table), ...count });
}

export function tell(event, name, table) {
  switch (event.type) {
    case "round_started": {
      const final = event.round > table.view.options.rounds;
      return t("event.round_started", { ...event, round: roundName({ ...event, final }) });
    }
    case "slate_locked":
    case "forfeited":
    case "ballot_cast":
    case "creative_ballot_cast":
      return t(`event.${event.type}`, { name });
    case "category_opened":
      return event.entries.length > 0 && t("event.category_opened", event);
    case "vote_opened":
      return t(`motion.${event.kind}`, { name, ...textsIn(event, table) });
    case "defended": {
      const values = { name, defence: event.text, ...textsIn(event, table) };
      return t(event.text ? "event.defended" : "event.undefended", values);
    }
    case "vote_closed":
      return outcomeOf(event, table);
    case "round_closed":
      return winnersOf(event, table);
    default:
      return null;
  }
}

// Score sheets: what became of each answer, in this round so far and in those before.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { groundsOf, roundName, spellingsOf, winnersOf } from "./phrases.js";
import { closedVotes } from "./votes.js";

/** From a round's end until the next is written, its sheet is what the table looks at. */
const hasFreshSheet = ({ phase, rounds }) =>
  rounds.length > 0 && (phase === "ready" || phase === "inspiration");

/** Folded once the next round has begun, it still gives the winners and the totals. */
export function freshSheet(table) {
  const { phase, rounds } = table.state;
  if (!hasFreshSheet(table.state)) return null;
  const round = rounds.at(-1);
  const props = { key: `fresh sheet ${round.round}`, open: phase === "ready", reveal: true };
  return sheet(table, round, winnersOf(round, table), props);
}

export function earlierSheets(table) {
  const { state } = table;
  // Resignations can end a match in the middle of a round.
  const isPartScored = state.verdicts.length > 0;
  const finished = (round, index) => {
    const open = state.phase === "over" && !isPartScored && index === 0;
    return sheet(table, round, winnersOf(round, table), { key: `sheet ${round.round}`, open });
  };
  const rounds = hasFreshSheet(state) ? state.rounds.slice(0, -1) : state.rounds;
  return [
    isPartScored && sheet(table, state, t("round.soFar"), { key: "so far", open: true }),
    rounds.toReversed().map(finished),
  ];
}

function sheet(table, round, caption, props) {
  const { language } = table.state;
  const category = (text, index) => {
    const verdicts = round.verdicts.filter((verdict) => verdict.category === index + 1);
    if (!verdicts.length) return null;
    const lines = verdicts.map((each) => verdict(table, round, each));
    return h("section", {}, h("h3", { lang: language, dir: "auto" }, text), h("ul", {}, lines));
  };
  const wrote = (seat) =>
    round.slates ? round.slates[seat] : round.writers.includes(seat) || round.points[seat] > 0;
  const total = (points, seat) =>
    wrote(seat) && h("span.tag", {}, h("bdi", {}, table.name(seat)), " ", h("strong", {}, points));
  return h(
    "details.card.sheet",
    props,
    h(
      "summary",
      {},
      h("span.die", {}, round.letter),
      h("span", {}, h("strong", {}, roundName(round)), h("small", {}, caption)),
      h("span.totals", {}, round.points.map(total)),
    ),
    h("div.verdicts", {}, round.categories.map(category)),
  );
}

function verdict(table, round, each) {
  const { language } = table.state;
  const grounds = groundsOf(each, round);
  return h(
    "li",
    { marks: { [each.scoring]: true } },
    h(
      "span",
      {},
      h("bdi.answer", { lang: language }, spellingsOf(each)),
      h("small", {}, table.names(each.authors), grounds && ` · ${grounds}`),
      closedVotes(table, each),
    ),
    h("span.points", { role: "img", "aria-label": t("points", { n: each.points }) }, each.points),
  );
}

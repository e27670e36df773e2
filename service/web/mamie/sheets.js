// Score sheets: what became of each answer, in this round so far and in those before.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { groundsOf, roundName, spellingsOf, winnersOf } from "./phrases.js";
import { closedVotes } from "./votes.js";

export function sheets(table) {
  const { state } = table;
  const soFar = state.phase === "deliberation" && state.verdicts.length > 0;
  const isBetweenRounds = state.phase === "ready" || state.phase === "over";
  const finished = (round, index) =>
    sheet(table, round, winnersOf(round, table), isBetweenRounds && index === 0);
  return [
    soFar && sheet(table, state, t("round.soFar"), true),
    state.rounds.toReversed().map(finished),
  ];
}

function sheet(table, round, caption, open) {
  const { language } = table.state;
  const category = (text, index) => {
    const verdicts = round.verdicts.filter((verdict) => verdict.category === index + 1);
    if (!verdicts.length) return null;
    const lines = verdicts.map((each) => verdict(table, round, each));
    return h("section", {}, h("h3", { lang: language, dir: "auto" }, text), h("ul", {}, lines));
  };
  const total = (points, seat) =>
    h("li.tag", {}, h("bdi", {}, table.name(seat)), " ", h("strong", {}, points));
  return h(
    "details.card.sheet",
    { key: `sheet ${round.round}`, open },
    h(
      "summary",
      {},
      h("span.die", {}, round.letter),
      h("span", {}, h("strong", {}, roundName(round)), h("small", {}, caption)),
    ),
    h("ul.totals", { "aria-label": t("column.points") }, round.points.map(total)),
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

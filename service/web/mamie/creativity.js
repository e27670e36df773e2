// The vote for the most creative of the tied finalists.

import { h } from "../dom.js";
import { singleClick } from "../parts/controls.js";
import { avatar } from "../parts/seats.js";
import { t } from "../words/words.js";
import { groundsOf } from "./phrases.js";

export function creativity(table) {
  const { candidates } = table.state.creativity;
  const card = (seat) => candidate(table, seat);
  return h("div.candidates", { reveal: true }, candidates.map(card));
}

function candidate(table, seat) {
  const final = table.state.rounds.at(-1);
  const answer = (verdict) => {
    const index = verdict.category - 1;
    const rejected = verdict.status === "rejected";
    const inDeckLanguage = { lang: table.state.language };
    return h(
      "li",
      { marks: { rejected } },
      h("small", inDeckLanguage, final.categories[index]),
      h("bdi.answer", inDeckLanguage, final.slates[seat][index]),
      rejected && h("small.grounds", {}, groundsOf(verdict, final)),
    );
  };
  return h(
    "section.card.candidate",
    {},
    h("h3", {}, avatar(table, seat), h("bdi", {}, table.name(seat))),
    h("ul", {}, final.verdicts.filter(({ authors }) => authors.includes(seat)).map(answer)),
  );
}

export function creativityBallots(table) {
  const cast = table.sending("vote_creative").at(-1)?.seat ?? table.state.creativity?.your_ballot;
  return table
    .legal("vote_creative")
    .map((action) =>
      h(
        "button.nominee",
        { "aria-pressed": cast === action.seat, onclick: singleClick(() => table.act(action)) },
        t("creativity.vote", { name: table.name(action.seat) }),
      ),
    );
}

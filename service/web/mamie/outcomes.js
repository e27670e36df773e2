// The votes that have just closed. A defence often closes its vote, and the category with it, so
// each outcome stays on screen, with what was said, until the player passes or dismisses it.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { outcomeOf } from "./phrases.js";
import { replies } from "./votes.js";

export class Outcomes {
  #readUpTo;

  /** Votes that closed before this `version` are on the score sheet, and are not news. */
  constructor(version) {
    this.#readUpTo = version;
  }

  #unread({ events, view }) {
    const movesOn = ({ type, seat }) =>
      type === "round_started" || (type === "passed" && seat === view.you);
    const since = Math.max(this.#readUpTo, events.findLast(movesOn)?.id ?? 0);
    return events.filter(({ type, id }) => type === "vote_closed" && id > since);
  }

  draw(table) {
    const unread = table.isReplay ? [] : this.#unread(table);
    if (!unread.length) return null;
    const { entries, verdicts, rounds } = table.state;
    const judged = [...entries, ...verdicts, ...(rounds.at(-1)?.verdicts ?? [])];
    const votes = judged.flatMap(({ closed_votes = [] }) => closed_votes);
    const outcome = (event) => {
      const vote = votes.find(({ id }) => id === event.vote);
      const said = vote && replies(table, vote);
      return h("div", { key: event.id }, h("strong", {}, outcomeOf(event, table)), said);
    };
    const dismiss = () => {
      this.#readUpTo = unread.at(-1).id;
      redraw();
    };
    return h(
      "div.callout.outcomes",
      {},
      h(
        "div",
        { role: "group", "aria-label": t("outcomes"), tabindex: 0 },
        unread.toReversed().map(outcome),
      ),
      h("button.quiet", { onclick: dismiss, "aria-label": t("dismiss") }, "×"),
    );
  }
}

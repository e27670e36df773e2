// The open categories: their entries, and the objections that the player may raise.

import { h } from "../dom.js";
import { singleClick, unfolding } from "../parts/controls.js";
import { t } from "../words/words.js";
import { authorsOf, groundsOf, spellingsOf } from "./phrases.js";
import { foldedRemarkForm } from "./remarks.js";
import { closedVotes, openVote } from "./votes.js";

/** `current` is the vote that the player must deal with next, if any. */
export function deliberation(table, current) {
  return table.state.open_categories.map(({ category }) => hearing(table, category, current));
}

export function passButton(table, action, name) {
  const isSending = table.isSending("pass", action);
  const onclick = singleClick(() => table.act(action));
  const label = action.category ? "pass" : "pass.all";
  const props = { "data-next": true, "aria-disabled": isSending, onclick };
  return h(name, props, t(isSending ? "sending" : label));
}

function hearing(table, category, current) {
  const { categories, entries, language, round } = table.state;
  const isOneOfMany = table.state.category === null;
  const [pass] = isOneOfMany ? table.legal("pass", { category }) : [];
  const own = entries.filter((entry) => entry.category === category);
  return h(
    "section.card.hearing",
    { key: `${round}.${category}`, reveal: true },
    h(
      "h3",
      {},
      h("small", {}, t("category", { n: category, of: categories.length })),
      h("bdi", { lang: language }, categories[category - 1]),
    ),
    h(
      "ul.entries",
      {},
      own.map((entry) => entryCard(table, entry, current)),
    ),
    pass && passButton(table, pass, "button"),
  );
}

function entryCard(table, entry, current) {
  const { votes, language } = table.state;
  const vote = votes.find((each) => each.entry === entry.id);
  const grounds = groundsOf(entry, table.state);
  return h(
    "li.entry",
    { key: entry.id, marks: { [entry.status]: true } },
    h(
      "div.said",
      {},
      h("bdi.answer", { lang: language }, spellingsOf(entry)),
      entry.status !== "standing" && h("small.tag", {}, t(`entry.${entry.status}`)),
    ),
    h("small.authors", {}, authorsOf(entry, table), grounds && ` · ${grounds}`),
    closedVotes(table, entry),
    h("div.objections", {}, objections(table, entry)),
    vote && openVote(table, vote, vote === current),
  );
}

function objections(table, { id }) {
  const withRemark = (type) =>
    table.legal(type, { entry: id }).map((action) => foldedRemarkForm(table, action, t(type)));
  const motion = (action, label) => {
    const isSending = table.isSending(action.type, action);
    const props = { key: action.into, onclick: singleClick(() => table.act(action)) };
    return h("button", { ...props, "aria-disabled": isSending }, isSending ? t("sending") : label);
  };
  const merge = (action) => {
    const { text } = table.state.entries.find((entry) => entry.id === action.into);
    return motion(action, h("bdi", {}, text));
  };
  const merges = table.legal("merge", { entry: id }).map(merge);
  const split = (action) =>
    unfolding(t("split"), h("p", {}, t("split.why")), motion(action, t("split.send")));
  return [
    withRemark("challenge"),
    withRemark("appeal"),
    table.legal("split", { entry: id }).map(split),
    merges.length > 0 && unfolding(t("merge"), h("div.buttons", {}, merges)),
  ];
}

// The open categories: their entries, and the objections that the player may raise.

import { h } from "../dom.js";
import { singleClick, unfolding } from "../parts/controls.js";
import { t } from "../words/words.js";
import { groundsOf, spellingsOf } from "./phrases.js";
import { remarkForm } from "./remarks.js";
import { closedVotes, openVote } from "./votes.js";

export function deliberation(table) {
  const { open_categories, round } = table.state;
  const passOnAll = table.legal("pass").find((action) => !action.category);
  return [
    open_categories.map(({ category }) => hearing(table, category, `${round}.${category}`)),
    passOnAll && h("div.pass-all", {}, passButton(table, passOnAll, "button.primary.big")),
  ];
}

function passButton(table, action, name) {
  const props = { "data-next": true, onclick: singleClick(() => table.act(action)) };
  return h(name, props, t(action.category ? "pass" : "pass.all"));
}

function hearing(table, category, key) {
  const { categories, entries, language } = table.state;
  const [pass] = table.legal("pass", { category });
  const own = entries.filter((entry) => entry.category === category);
  return h(
    "section.card.hearing",
    { key, reveal: true },
    h(
      "h3",
      {},
      h("small", {}, t("category", { n: category, of: categories.length })),
      h("bdi", { lang: language }, categories[category - 1]),
    ),
    h(
      "ul.entries",
      {},
      own.map((entry) => entryCard(table, entry)),
    ),
    pass && passButton(table, pass, table.state.category ? "button.primary.big" : "button"),
  );
}

function entryCard(table, entry) {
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
    h("small.authors", {}, table.names(entry.authors), grounds && ` · ${grounds}`),
    closedVotes(table, entry),
    h("div.objections", {}, objections(table, entry)),
    vote && openVote(table, vote),
  );
}

function objections(table, { id }) {
  const withRemark = (type) =>
    table.legal(type, { entry: id }).map((action) => unfolding(t(type), remarkForm(table, action)));
  const merge = (action) => {
    const { text } = table.state.entries.find((entry) => entry.id === action.into);
    return h("button", { key: action.into, onclick: () => table.act(action) }, h("bdi", {}, text));
  };
  const merges = table.legal("merge", { entry: id }).map(merge);
  const split = (action) => h("button", { onclick: () => table.act(action) }, t("split"));
  return [
    table.legal("split", { entry: id }).map(split),
    withRemark("challenge"),
    withRemark("appeal"),
    merges.length > 0 && unfolding(t("merge"), h("div.buttons", {}, merges)),
  ];
}

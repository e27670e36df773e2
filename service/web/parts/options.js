// A game's options: choosing them for a new match or tournament, and showing those of one.

import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { t } from "../words/words.js";
import { field, select } from "./controls.js";

/** The settings that `context` allows, where a choice that no longer fits gives way to the usual. */
export function settingsFor(context) {
  const { game, chosen } = context;
  return GAMES[game.id].settings(context).map(({ name, values, usual }) => {
    const value = values.includes(chosen[name]) ? chosen[name] : usual;
    return { name, values, value };
  });
}

export const valuesOf = (settings) =>
  Object.fromEntries(settings.map(({ name, value }) => [name, value]));

/** `more` goes after the fields. A choice that has given way is said outside the fold. */
export function optionFields(context, more) {
  const { game, chosen } = context;
  const { labels } = GAMES[game.id];
  const settings = settingsFor(context);
  const control = ({ name, values, value }) => {
    const choices = values.map((each) => [each, labels[name](each)]);
    const choose = (each) => (chosen[name] = each);
    return field(t(`option.${name}`), select(value, choices, choose));
  };
  const change = ({ name, value }) => {
    if (!(name in chosen) || chosen[name] === value) return null;
    const [from, to] = [chosen[name], value].map(labels[name]);
    return h("p.caution", {}, t("option.changed", { option: t(`option.${name}`), from, to }));
  };
  return h(
    "div",
    {},
    folded(game.id, valuesOf(settings), h("div.fields", {}, settings.map(control)), more),
    h("div", { role: "status" }, settings.map(change)),
  );
}

export function optionList(game, options) {
  // Who plays first is a seat's number, and seats can still change.
  const shown = Object.entries(GAMES[game].labels).filter(
    ([name]) => name in options && name !== "first",
  );
  const row = ([name, label]) =>
    h("div", {}, h("dt", {}, t(`option.${name}`)), h("dd", {}, label(options[name])));
  return folded(game, options, h("dl", {}, shown.map(row)));
}

function folded(game, options, ...children) {
  const headline = GAMES[game].headline(options).join(" · ");
  const summary = h("summary", {}, t("options"), " ", h("small", {}, headline));
  return h("details.unfolding.options", {}, summary, h("div", {}, children));
}

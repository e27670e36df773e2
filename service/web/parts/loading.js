// What a screen shows while it waits for a resource, or cannot have it.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { heading } from "./controls.js";

/** Calls `draw` with the resources' values, once they have all been read. */
export function loaded(resources, draw, missing = "refusal.other") {
  const isCutOff = resources.some((resource) => !resource.connected);
  return [
    h("div.connection", { role: "status" }, isCutOff && h("p", {}, t("reconnecting"))),
    content(resources, draw, missing),
  ];
}

function content(resources, draw, missing) {
  if (resources.some((resource) => resource.refusal)) return deadEnd(t(missing));
  const values = resources.map((resource) => resource.value);
  if (!values.includes(undefined)) return draw(...values);
  return h("div.loading", {}, heading(t("loading")));
}

export function deadEnd(message, ...offers) {
  return h(
    "section.card.narrow.dead-end",
    { role: "alert" },
    heading(message),
    offers,
    h("a.button.primary", { href: "#/" }, t("home")),
  );
}

// Macaryoshka, as the page sees it.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { explainEnding } from "./endings.js";
import { macaron } from "./macaron.js";
import { tell } from "./phrases.js";
import { PlayingArea } from "./playing-area.js";
import { Review } from "./review.js";

function rules({ state: { mode } }) {
  return [
    t(mode === "yume" ? "rules.turn.yume" : "rules.turn.hand"),
    t("rules.macaryoshka"),
    t(mode === "duo" ? "rules.neutral" : "rules.kingmaking"),
  ];
}

export default {
  title: "Macaryoshka",
  cover: () =>
    h("span.family", {}, macaron("pink", "large"), macaron("mint", "medium"), macaron("lemon")),
  open: () => new PlayingArea(),
  rules,
  // The server shows a review only to those who played.
  review: (feed) => (feed.view.you === null ? null : new Review(feed)),
  tell,
  reason: explainEnding,
  columns: () => ["larges", "mediums", "smalls"],
};

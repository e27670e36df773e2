// A table of people in order: a leaderboard, or a tournament's standings.

import { player } from "../client/player.js";
import { h } from "../dom.js";
import { t } from "../words/words.js";
import { holderName } from "./names.js";

/** `columns` gives, by the key of its title, a function for each figure. `note` may tag a row. */
export function ranking(entries, columns, note) {
  const row = (entry) => {
    const isOwn = Boolean(entry.handle) && entry.handle === player()?.handle;
    const tags = [isOwn && t("you"), note(entry)].filter(Boolean);
    return h(
      "tr",
      { marks: { own: isOwn } },
      h("td", {}, entry.rank),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, holderName(entry)),
        tags.map((tag) => [" ", h("small.tag", {}, tag)]),
      ),
      Object.values(columns).map((figure) => h("td", {}, figure(entry))),
    );
  };
  const titles = ["ranking.rank", "column.player", ...Object.keys(columns)];
  const title = (key) => h("th", { scope: "col" }, t(key));
  return h(
    "table.ranking",
    {},
    h("thead", {}, h("tr", {}, titles.map(title))),
    h("tbody", {}, entries.map(row)),
  );
}

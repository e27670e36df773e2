// How a match ended, and what can follow it.

import { keepSeat } from "../client/memory.js";
import { h } from "../dom.js";
import { t } from "../words/words.js";
import { nameplate } from "./seats.js";

export function ending(table, game, replay) {
  const { result, abort_reason } = table.view;
  return h(
    "section.card.ending",
    { "aria-label": t("result"), reveal: true },
    h("p", {}, result ? game.reason(result, table) : t(`aborted.${abort_reason}`)),
    result && standings(table, game.columns(result)),
    h(
      "div.buttons",
      {},
      table.state && [rematch(table), h("button", { onclick: replay }, t("replay"))],
      h("a.button", { href: "#/" }, t("newMatch")),
    ),
  );
}

function standings(table, columns) {
  const { standings, winners } = table.view.result;
  const row = (standing) =>
    h(
      "tr",
      { marks: { winner: winners.includes(standing.seat) } },
      h("th", { scope: "row" }, nameplate(table, standing.seat)),
      columns.map((column) => h("td", {}, standing[column] ?? "–")),
    );
  const titles = ["player", ...columns].map((c) => h("th", { scope: "col" }, t(`column.${c}`)));
  return h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, standings.map(row)));
}

function rematch(table) {
  const { feed, view } = table;
  if (view.you === null) {
    return view.rematch && h("a.button", { href: `#/watch/${view.rematch}` }, t("rematch.watch"));
  }
  // Everybody who asks gets the same match, in which their token works too.
  const play = async () => {
    const next = await feed.request("POST", "/rematch");
    keepSeat(next, feed.token);
    location.hash = `#/match/${next.id}`;
  };
  const label = t(view.rematch ? "rematch.join" : "rematch");
  return h("button.primary", { onclick: () => table.run(play), "aria-live": "polite" }, label);
}

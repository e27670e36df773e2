// How a match ended, and what can follow it.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { playAgain, REMATCH_REFUSALS } from "./aftermath.js";
import { nameplate } from "./seats.js";

export function ending(table, game, replay) {
  const { result, abort_reason, you } = table.view;
  const label = t(game.review && you !== null ? "replay.reviewed" : "replay");
  return h(
    "section.card.ending",
    { "aria-label": t("result"), reveal: true },
    h("p", {}, result ? game.reason(result, table) : t(`aborted.${abort_reason}`)),
    result && standings(table, game.columns(result)),
    h(
      "div.buttons",
      {},
      table.state && [rematch(table), h("button", { onclick: replay }, label)],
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
  const { tasks, feed, view } = table;
  if (view.tournament_id) {
    const href = `#/tournament/${view.tournament_id}`;
    return h("a.button.primary", { href }, t("tournament.back"));
  }
  if (view.you === null) {
    return view.rematch && h("a.button", { href: `#/watch/${view.rematch}` }, t("rematch.watch"));
  }
  if (view.rematch_rule === "off") return null;
  const onclick = () => tasks.run(() => playAgain(feed), { special: REMATCH_REFUSALS });
  return h("button.primary", { onclick }, t(view.rematch ? "rematch.join" : "rematch"));
}

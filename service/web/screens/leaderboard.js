// The best ratings in one pool, and the player's own place.

import { catalogue } from "../client/catalogue.js";
import { withPlayer } from "../client/player.js";
import { orElse, Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { field, heading, select } from "../parts/controls.js";
import { playableGames } from "../parts/covers.js";
import { loaded } from "../parts/loading.js";
import { poolName } from "../parts/names.js";
import { ranking } from "../parts/ranking.js";
import { t } from "../words/words.js";

const TOP = 50;
const AROUND = 5;

export function leaderboardScreen(pool = "macaryoshka-duo") {
  const board = new Resource((get) =>
    withPlayer(async (token) => {
      const read = async (query) => (await get(`/leaderboards/${pool}?${query}`, token)).entries;
      const top = await read(`limit=${TOP}`);
      if (!token || top.length < TOP) return top;
      const near = await read(`around=me&limit=${AROUND}`).catch(orElse([]));
      return [...new Map([...top, ...near].map((entry) => [entry.handle, entry])).values()];
    }),
  );

  function content(_, entries) {
    const choices = pools().map((each) => [each, poolName(each)]);
    const choose = (chosen) => location.replace(`#/leaderboard/${chosen}`);
    const columns = { "ranking.rating": shownRating, "ranking.matches": ({ matches }) => matches };
    return h(
      "section.card.narrow",
      {},
      heading(t("leaderboard")),
      field(t("game"), select(pool, choices, choose)),
      entries.length
        ? ranking(entries, columns, () => null)
        : h("p.lead", {}, t("leaderboard.empty")),
      entries.some((entry) => entry.provisional) && h("small", {}, t("rating.provisional")),
      h("div.next", {}, h("a.button.primary.big", { href: "#/quick" }, t("leaderboard.play"))),
    );
  }

  return {
    draw: () => loaded([catalogue, board], content, "refusal.not_configured"),
    title: () => t("leaderboard"),
    close: () => board.close(),
  };
}

export const shownRating = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** A game that has a `mode` option has a pool for each mode. */
function pools() {
  return playableGames().flatMap(({ id, modes, options }) =>
    options.some(({ name }) => name === "mode") ? modes.map((mode) => `${id}-${mode.id}`) : [id],
  );
}

// Choosing a game by its cover.

import { catalogue } from "../client/catalogue.js";
import { h, redraw } from "../dom.js";
import { GAMES } from "../games.js";
import { t } from "../words/words.js";

export const playableGames = () => catalogue.value.games.filter((game) => game.id in GAMES);

/** The game of this id or, failing that, the first. */
export const chosenGame = (id) =>
  playableGames().find((game) => game.id === id) ?? playableGames()[0];

export function covers(chosen, choose) {
  const cover = (game) => {
    const onchange = () => {
      choose(game);
      redraw();
    };
    return h(
      "label.cover",
      {},
      h("input", { type: "radio", name: "game", checked: game === chosen, onchange }),
      h("span.art", { "aria-hidden": true }, GAMES[game.id].cover()),
      h(
        "span.blurb",
        {},
        h("strong", {}, GAMES[game.id].title),
        h("span", {}, t(`blurb.${game.id}`)),
        h("small", {}, t("seatRange", { min: game.min_seats, max: game.max_seats })),
      ),
    );
  };
  const props = { role: "radiogroup", "aria-label": t("game") };
  return h("div.covers", props, playableGames().map(cover));
}

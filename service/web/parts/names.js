// What games, bots and seats are called, wherever there is no whole match to hand.

import { GAMES } from "../games.js";
import { t } from "../words/words.js";

const DEFAULT_BOT_NAME = /^(Easy|Medium|Hard) bot( \d+)?$/;

export const gameTitle = (id) => GAMES[id]?.title ?? id;

export const botName = (level) => t(`bot.${level}`);

/** For a seat or an entrant. Only a bot's default name is translated. */
export function holderName({ display_name, name, bot }) {
  const shown = display_name ?? name ?? t("somebody");
  const [isDefault, , number = ""] = (bot && shown.match(DEFAULT_BOT_NAME)) || [];
  return isDefault ? botName(bot) + number : shown;
}

export function poolName(pool) {
  const game = Object.keys(GAMES).find((id) => pool.startsWith(id)) ?? pool;
  const mode = t(`mode.${pool.slice(game.length + 1)}`);
  return [gameTitle(game), mode].filter(Boolean).join(" · ");
}

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

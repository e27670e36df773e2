// What games, bots and seats are called, wherever there is no whole match to hand.

import { catalogue } from "../client/catalogue.js";
import { GAMES } from "../games.js";
import { t } from "../words/words.js";

export const gameTitle = (id) => GAMES[id]?.title ?? id;

/** Three levels have names. The others go by their place on the ladder. */
export function botName(level) {
  const ladders = catalogue.value?.games.map(({ ladder }) => ladder) ?? [];
  const n =
    1 + Math.max(-1, ...ladders.map((all) => all.findIndex((each) => each.level === level)));
  return t(`bot.${level}`) ?? (n ? t("bot.numbered", { n }) : t("bot.any"));
}

/** Pairs of a level and its label, weakest first. */
export function botChoices({ bot_levels, ladder }) {
  if (!ladder.length) return bot_levels.map((level) => [level, botName(level)]);
  return ladder.map(({ level, rating }, index) => {
    const values = { n: index + 1, name: t(`bot.${level}`), rating };
    return [level, t(values.name ? "ladder.named" : "ladder.numbered", values)];
  });
}

/** For a seat or an entrant. Only a bot's default name is translated. */
export function holderName({ display_name, name, bot }) {
  const shown = display_name ?? name ?? t("somebody");
  const [, level, number = ""] = shown.match(/^(\S+) bot( \d+)?$/) ?? [];
  return bot && level?.toLowerCase() === bot ? botName(bot) + number : shown;
}

export function poolName(pool) {
  const game = Object.keys(GAMES).find((id) => pool.startsWith(id)) ?? pool;
  const mode = t(`mode.${pool.slice(game.length + 1)}`);
  return [gameTitle(game), mode].filter(Boolean).join(" · ");
}

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

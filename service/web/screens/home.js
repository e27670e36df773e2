// The first screen: what needs you now, a new match, and the other ways to a table.

import { catalogue } from "../client/catalogue.js";
import { isOver } from "../client/feed.js";
import { followMyMatches } from "../client/matches.js";
import { hasPlayers, player } from "../client/player.js";
import { h, redraw } from "../dom.js";
import { codeBox } from "../parts/code-box.js";
import { heading } from "../parts/controls.js";
import { loaded } from "../parts/loading.js";
import { linkedRow, matchList, needsYou } from "../parts/match-list.js";
import { t } from "../words/words.js";
import { Setup } from "./setup.js";

const ENDED_SHOWN = 3;
const BOTS_ON_TOP = 2;

export function homeScreen() {
  const setup = new Setup();
  const mine = followMyMatches();
  let showsAll = false;

  function others(matches) {
    const live = matches.filter((match) => !isOver(match));
    const ended = matches.filter(isOver);
    const shown = showsAll ? ended : ended.slice(0, ENDED_SHOWN);
    const onclick = () => {
      showsAll = true;
      redraw();
    };
    if (!live.length && !ended.length) return null;
    return h(
      "section.card.held",
      {},
      h("h2", {}, t("yourMatches")),
      matchList([...live, ...shown]),
      shown.length < ended.length && h("button.quiet", { onclick }, t("list.all")),
    );
  }

  function content(_, matches) {
    const urgent = mostUrgent(matches);
    return [
      h("div.welcome", {}, heading(t("welcome")), h("p", {}, t("welcome.detail"))),
      urgent.length > 0 &&
        h("section.card.held.needs-you", {}, h("h2", {}, t("needsYou")), matchList(urgent)),
      setup.draw(matches),
      h("div.pair", {}, others(matches.filter((match) => !urgent.includes(match))), otherWays()),
    ];
  }

  return {
    draw: () => loaded([catalogue, mine], content),
    title: () => mine.value?.some(needsYou) && t("needsYou"),
    close() {
      setup.close();
      mine.close();
    },
  };
}

/** Bots do not mind waiting, so matches that were left with them do not crowd the screen. */
function mostUrgent(matches) {
  const waiting = matches.filter(needsYou);
  const isWithBots = ({ seats, you }) => seats.every(({ seat, bot }) => bot || seat === you);
  const withBots = waiting.filter(isWithBots).slice(0, BOTS_ON_TOP);
  return [...waiting.filter((match) => !isWithBots(match)), ...withBots];
}

function otherWays() {
  const ways = [
    "puzzle",
    ...(hasPlayers() ? ["quick", "tournaments", "leaderboard"] : []),
    ...(hasPlayers() && player() ? ["me"] : []),
  ];
  const row = (way) => linkedRow(`#/${way}`, { title: t(way), detail: t(`${way}.detail`) });
  return h("div.card.ways", {}, codeBox(), h("ul.rows", {}, ways.map(row)));
}

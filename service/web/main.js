// The frame round every screen, and which screen the address names. Addresses are fragments,
// so that a device link's token reaches no server's log.

import { h, mount, redraw } from "./dom.js";
import { macaron } from "./macaryoshka/macaron.js";
import { ignoreStrayClick } from "./parts/controls.js";
import { clearNotice, notice } from "./parts/notice.js";
import { arrivalScreen, roomScreen } from "./screens/arrival.js";
import { deckScreen } from "./screens/deck.js";
import { deviceScreen } from "./screens/device.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { profileScreen } from "./screens/profile.js";
import { puzzleScreen } from "./screens/puzzle.js";
import { quickScreen } from "./screens/quick.js";
import { tournamentScreen } from "./screens/tournament.js";
import { holdScreen, tournamentsScreen } from "./screens/tournaments.js";
import { LANGUAGES, language, speak, t } from "./words/words.js";

/** By the first word of the address. Each is given the words that follow, if it has enough. */
const SCREENS = new Map([
  ["deck", [0, deckScreen]],
  ["device", [2, deviceScreen]],
  ["hold", [0, holdScreen]],
  ["join", [1, joinScreen]],
  ["leaderboard", [0, leaderboardScreen]],
  ["match", [1, arrivalScreen]],
  ["me", [0, profileScreen]],
  ["puzzle", [0, puzzleScreen]],
  ["quick", [0, quickScreen]],
  ["tournament", [1, tournamentScreen]],
  ["tournaments", [0, tournamentsScreen]],
  ["watch", [1, (id) => roomScreen(id)]],
]);

let screen;

function route() {
  // Whatever follows is not ours: a link in a message often takes a full stop or a bracket along.
  const [path = ""] = location.hash.match(/^#(\/[\w-]+)+/) ?? [];
  const [, kind, ...words] = path.split("/");
  const [needed, open] = SCREENS.get(kind) ?? [Infinity];
  screen?.close?.();
  clearNotice();
  screen = words.length < needed ? homeScreen() : open(...words);
  screen.key = location.hash;
  scrollTo(0, 0);
  redraw();
}

function languageButton([tag, { name }]) {
  const onclick = () => {
    speak(tag);
    redraw();
  };
  const props = { lang: tag, "aria-pressed": tag === language(), onclick };
  return h("button", props, name);
}

function page() {
  document.documentElement.lang = language();
  document.title = [screen.title?.(), "Parlour"].filter(Boolean).join(" · ");
  return [
    h(
      "header.awning",
      {},
      h("a.brand", { href: "#/" }, macaron("pink"), "Parlour"),
      h(
        "div.languages",
        { role: "group", "aria-label": t("language") },
        Object.entries(LANGUAGES).map(languageButton),
      ),
    ),
    h("main", { key: screen.key }, screen.draw()),
    h("footer", {}, h("p", {}, t("unofficial")), h("a", { href: "docs" }, t("reference"))),
    notice(),
  ];
}

addEventListener("hashchange", route);
addEventListener("click", ignoreStrayClick, { capture: true });
route();
mount(document.getElementById("page"), page);

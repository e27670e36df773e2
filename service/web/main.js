// The frame round every screen, and which screen the address names. Addresses are fragments,
// so that a join code reaches no server's log.

import { h, mount, redraw } from "./dom.js";
import { macaron } from "./macaryoshka/macaron.js";
import { clearNotice, notice } from "./parts/notice.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { matchScreen } from "./screens/match.js";
import { LANGUAGES, language, speak, t } from "./words/words.js";

let screen;

function route() {
  const [, kind, first, second] = location.hash.match(/^#\/(\w+)\/([\w-]+)(?:\/([\w-]+))?$/) ?? [];
  screen?.close?.();
  clearNotice();
  if (kind === "join") screen = joinScreen(first, second);
  else if (kind === "match" || kind === "watch") screen = matchScreen(first, kind === "watch");
  else screen = homeScreen();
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
route();
mount(document.getElementById("page"), page);

// The first screen: a new match, a code to join with, and the seats that this browser holds.

import { seats } from "../client/memory.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { field, form, heading, textInput } from "../parts/controls.js";
import { language, t } from "../words/words.js";
import { Setup } from "./setup.js";

const MOST_SHOWN = 5;

export function homeScreen() {
  const setup = new Setup();
  let code = "";
  const join = () => (location.hash = `#/join/${code.replace(/[^a-z0-9]/gi, "")}`);
  const codeProps = { required: true, maxlength: 20, pattern: ".*[A-Za-z0-9].*" };
  const draw = () => [
    h("div.welcome", {}, heading(t("welcome")), h("p", {}, t("welcome.detail"))),
    setup.draw(),
    h(
      "div.pair",
      {},
      form(
        "form.card.inline.by-code",
        join,
        field(
          t("haveCode"),
          textInput(code, (typed) => (code = typed), codeProps),
        ),
        h("button", {}, t("join")),
      ),
      recentMatches(),
    ),
  ];
  return { draw };
}

function recentMatches() {
  const matches = [...new Map(seats().map((seat) => [seat.id, seat])).values()];
  const dates = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const item = ({ id, game, created_at }) =>
    h(
      "li",
      {},
      h("a", { href: `#/match/${id}` }, GAMES[game].title),
      h("small", {}, dates.format(new Date(created_at))),
    );
  if (!matches.length) return null;
  const items = matches.slice(0, MOST_SHOWN).map(item);
  return h("section.card.held", {}, h("h2", {}, t("yourMatches")), h("ul", {}, items));
}

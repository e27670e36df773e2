// The tournaments here, and the form that holds a new one.

import { catalogue } from "../client/catalogue.js";
import { browser } from "../client/memory.js";
import { hasPlayers, signIn, withPlayer } from "../client/player.js";
import { pause, request } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { isLive } from "../client/tournaments.js";
import { h } from "../dom.js";
import { checkbox, field, form, heading, nameField, select, textInput } from "../parts/controls.js";
import { chosenGame, covers } from "../parts/covers.js";
import { deadEnd, loaded } from "../parts/loading.js";
import { linkedRow } from "../parts/match-list.js";
import { gameTitle } from "../parts/names.js";
import { TaskRunner } from "../parts/notice.js";
import { optionFields, settingsFor, valuesOf } from "../parts/options.js";
import { t } from "../words/words.js";

const POLL_SECONDS = 10;
const MOST_ROUNDS = 9;
const LARGEST_TABLE = 6;

export function tournamentsScreen() {
  const list = new Resource(
    (get) => withPlayer((token) => get("/tournaments", token)),
    (_, signal) => pause(POLL_SECONDS, signal),
  );
  const row = (tournament) =>
    linkedRow(`#/tournament/${tournament.id}`, {
      title: tournament.name,
      detail: gameTitle(tournament.game),
      tag: t(`tournament.${tournament.status}`),
      isUrgent: tournament.status === "waiting",
    });
  const content = ({ tournaments }) =>
    h(
      "section.card.narrow",
      {},
      heading(t("tournaments")),
      tournaments.length
        ? h("ul.rows", {}, tournaments.toSorted((a, b) => isLive(b) - isLive(a)).map(row))
        : h("p.lead", {}, t("tournaments.none")),
      h("div.next", {}, h("a.button.primary.big", { href: "#/hold" }, t("hold"))),
    );
  return {
    draw: () => loaded([list], content, "refusal.not_configured"),
    title: () => t("tournaments"),
    close: () => list.close(),
  };
}

export function holdScreen() {
  const tasks = new TaskRunner();
  const asked = { name: "", game: null, system: "swiss", rounds: 3, seats: 2, rated: false };
  const chosen = {};
  let name = browser.get("name") ?? "";
  let made;

  function context() {
    const game = chosenGame(asked.game);
    const seats = asked.system === "swiss" ? Math.min(asked.seats, game.max_seats) : 2;
    return { game, chosen, seats, isPaired: true };
  }

  async function hold() {
    const { game, seats } = context();
    const options = valuesOf(settingsFor(context()));
    const rounds = asked.system === "swiss" ? asked.rounds : null;
    const body = { ...asked, game: game.id, seats, rounds, options, chat: true };
    const token = await signIn(name.trim());
    made ??= await request("POST", "/tournaments", { body, token });
    await request("POST", `/tournaments/${made.id}/entrants`, { token });
    location.replace(`#/tournament/${made.id}`);
  }

  function content() {
    if (!hasPlayers()) return deadEnd(t("refusal.not_configured"));
    const { game, seats } = context();
    const choice = (key, value, values, label = String) => {
      const choices = values.map((each) => [each, label(each)]);
      return field(
        t(`hold.${key}`),
        select(value, choices, (each) => (asked[key] = each)),
      );
    };
    const title = { required: true, maxlength: 60, pattern: ".*\\S.*" };
    return form(
      "form.setup.slim",
      () => tasks.run(hold, { special: { limit_reached: "hold.tooMany" } }),
      h("div.welcome", {}, heading(t("hold"))),
      covers(game, ({ id }) => (asked.game = id)),
      h(
        "div.card.arrangements",
        {},
        h(
          "div.seating",
          {},
          field(
            t("hold.name"),
            textInput(asked.name, (typed) => (asked.name = typed), title),
          ),
          nameField(name, (typed) => (name = typed)),
          choice("system", asked.system, ["swiss", "round_robin"], (each) => t(`system.${each}`)),
          asked.system === "swiss" &&
            h(
              "div.fields",
              {},
              choice("rounds", asked.rounds, range(1, MOST_ROUNDS)),
              choice(
                "seats",
                seats,
                range(game.min_seats, Math.min(game.max_seats, LARGEST_TABLE)),
              ),
            ),
        ),
        checkbox(t("hold.rated"), asked.rated, (checked) => (asked.rated = checked)),
        optionFields(context()),
      ),
      h("div.next", {}, h("button.primary.big", { "aria-busy": tasks.busy }, t("hold.open"))),
    );
  }

  return { draw: () => loaded([catalogue], content), title: () => t("hold") };
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

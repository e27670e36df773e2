// Quick play: a seek for a match against whoever else is looking.

import { catalogue } from "../client/catalogue.js";
import { browser, tab } from "../client/memory.js";
import { hasPlayers, player, signIn } from "../client/player.js";
import { request } from "../client/requests.js";
import { orElse, Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { macaron } from "../macaryoshka/macaron.js";
import { checkbox, form, heading, nameField } from "../parts/controls.js";
import { chosenGame, covers } from "../parts/covers.js";
import { deadEnd, loaded } from "../parts/loading.js";
import { gameTitle } from "../parts/names.js";
import { showRefusal, TaskRunner } from "../parts/notice.js";
import { settingsFor, valuesOf } from "../parts/options.js";
import { t } from "../words/words.js";

// Short, so that somebody who has closed the tab is not paired long after.
const SEEK_SECONDS = 120;
const LONG_POLL_SECONDS = 10;

export function quickScreen() {
  const tasks = new TaskRunner();
  let name = browser.get("name") ?? "";
  let gameId = tab.get("seek")?.game;
  let rated = true;
  let hasExpired = false;
  let isClosed = false;
  let following = tab.get("seek") && follow(tab.get("seek"));

  /** The tab keeps the seek, so that a reload goes on waiting. */
  function follow({ id }) {
    const read = async (get) => {
      const seek = await get(`/seeks/${id}?wait=${LONG_POLL_SECONDS}`, player()?.token).catch(
        orElse({}),
      );
      if (seek.status !== "waiting") stop();
      if (seek.match_id) location.replace(`#/match/${seek.match_id}`);
      hasExpired = seek.status === "expired";
      return seek;
    };
    return new Resource(read, (seek) => seek.status === "waiting");
  }

  function stop() {
    following?.close();
    following = null;
    tab.set("seek", null);
  }

  async function seek(more) {
    const game = chosenGame(gameId);
    const options = valuesOf(settingsFor({ game, chosen: {}, seats: 2, isPaired: true }));
    const body = { game: game.id, options, rated, chat: true, expires_in: SEEK_SECONDS, ...more };
    const made = await request("POST", "/seeks", { body, token: await signIn(name.trim()) });
    tab.set("seek", { id: made.id, game: game.id });
    if (isClosed) return cancel();
    [following, hasExpired] = [follow(made), false];
  }

  /** Gives false if it was too late, and goes to the match, whose clock is already running. */
  async function cancel() {
    const { id } = tab.get("seek");
    const refusal = await request("DELETE", `/seeks/${id}`, { token: player()?.token }).catch(
      (refused) => refused,
    );
    if (refusal?.isPassing) throw refusal;
    stop();
    if (refusal?.match_id) location.hash = `#/match/${refusal.match_id}`;
    return !refusal?.match_id;
  }

  const playABot = async () =>
    (await cancel()) && seek({ bot_after: 0, rated: false, chat: false });

  const waiting = () =>
    h(
      "section.card.narrow",
      {},
      h(
        "div.trio",
        {},
        ["pink", "mint", "lemon"].map((colour) => macaron(colour, "medium")),
      ),
      heading(t("quick.waiting")),
      h("p.lead", {}, gameTitle(gameId)),
      !following.connected && h("p.caution", { role: "status" }, t("reconnecting")),
      h("button.big", { onclick: () => tasks.run(playABot) }, t("quick.bot")),
      h("button.quiet", { onclick: () => tasks.run(cancel) }, t("cancel")),
    );

  function content() {
    if (!hasPlayers()) return deadEnd(t("refusal.not_configured"));
    const game = chosenGame(gameId);
    gameId = game.id;
    if (following) return waiting();
    return form(
      "form.setup.slim",
      () => tasks.run(seek),
      h("div.welcome", {}, heading(t("quick")), h("p", {}, t("quick.detail"))),
      hasExpired && h("p.caution", { role: "alert" }, t("quick.nobody")),
      covers(game, ({ id }) => (gameId = id)),
      h(
        "div.card.arrangements",
        {},
        nameField(name, (typed) => (name = typed)),
        checkbox(t("rated"), rated, (checked) => (rated = checked)),
      ),
      h("div.next", {}, h("button.primary.big", { "aria-busy": tasks.busy }, t("quick.find"))),
    );
  }

  return {
    draw: () => loaded([catalogue], content),
    title: () => t("quick"),
    close() {
      isClosed = true;
      following?.close();
      if (tab.get("seek")) cancel().catch(showRefusal);
    },
  };
}

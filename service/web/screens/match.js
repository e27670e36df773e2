// One match, from its lobby to its replay.

import { Feed, isOver } from "../client/feed.js";
import { forgetSeat } from "../client/memory.js";
import { h, redraw } from "../dom.js";
import { GAMES } from "../games.js";
import { chronicle } from "../parts/chronicle.js";
import { heading, unfolding } from "../parts/controls.js";
import { ending } from "../parts/ending.js";
import { watchLink } from "../parts/links.js";
import { TaskRunner } from "../parts/notice.js";
import { Outbox } from "../parts/outbox.js";
import { Replay } from "../parts/replay.js";
import { isYourTurn, Table } from "../parts/table.js";
import { t } from "../words/words.js";
import { lobby } from "./lobby.js";

const TICK_MS = 500;

/** With no token, the match is watched. `beside` draws what else goes in its side column. */
export function matchScreen(id, token, beside) {
  const tasks = new TaskRunner();
  const feed = new Feed(id, token, changed);
  const outbox = new Outbox(feed);
  const ticker = setInterval(() => feed.view?.deadline && redraw(), TICK_MS);
  let playingArea, replay;

  function changed() {
    if (feed.refusal) forgetSeat(feed.token, id);
    playingArea?.changed?.();
    redraw();
  }

  function panel(table, game) {
    if (replay) {
      return replay.draw(table, () => {
        replay.close();
        replay = null;
        redraw();
      });
    }
    const startReplay = () => tasks.run(async () => (replay = await Replay.of(feed, game)));
    return isOver(feed.view) && ending(table, game, startReplay);
  }

  function content() {
    if (feed.refusal) return turnedAway(feed);
    if (!feed.view) return h("p.loading", {}, t("loading"));
    const game = GAMES[feed.view.game];
    if (!game) return h("section.card.narrow", {}, heading(t("unknownGame")));
    const table = new Table({ feed, tasks, outbox }, replay?.view);
    if (feed.view.status === "waiting") return lobby(table, game);
    if (!table.state) return h("div.narrow", {}, heading(table.situation), panel(table, game));
    playingArea ??= game.open(feed);
    return h(
      `div.match.${feed.view.game}`,
      {
        "data-version": table.view.version,
        "aria-busy": tasks.busy || outbox.pending.length > 0,
      },
      h("h1", {}, game.title, table.view.you === null && h("small.tag", {}, t("watching"))),
      playingArea.draw(table, panel(table, game), replay),
      h("aside", {}, beside(), chronicle(table, game), about(table, game)),
    );
  }

  return {
    feed,
    draw: () => [
      h("div.connection", { role: "status" }, !feed.connected && h("p", {}, t("reconnecting"))),
      content(),
    ],
    title() {
      const { view } = feed;
      return view && (isYourTurn(view) ? t("yourTurn") : GAMES[view.game]?.title);
    },
    close() {
      playingArea?.close?.();
      replay?.close();
      feed.close();
      clearInterval(ticker);
    },
  };
}

function about(table, game) {
  const { you, seats } = table.view;
  const rules = game.rules(table).flatMap((text) => (text ? text.split("\n") : []));
  const resign = h("button", { onclick: () => table.act({ type: "resign" }) }, t("resign.confirm"));
  const isPlaying = table.live && you !== null && !seats[you].resigned;
  return h(
    "section.card.about",
    {},
    unfolding(
      t("rules"),
      rules.map((rule) => h("p", {}, rule)),
    ),
    !table.view.private && unfolding(t("spectators"), watchLink(table.view)),
    game.controls?.(table),
    isPlaying && unfolding(t("resign"), h("p", {}, t("resign.warning")), resign),
  );
}

function turnedAway({ id, refusal }) {
  const isUnseated = refusal.code === "invalid_token";
  return h(
    "section.card.narrow",
    { role: "alert" },
    heading(t(isUnseated ? "unseated" : "refusal.not_found")),
    isUnseated && h("a", { href: `#/watch/${id}` }, t("join.watch")),
    h("a.button.primary", { href: "#/" }, t("newMatch")),
  );
}

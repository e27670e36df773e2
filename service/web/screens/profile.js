// The player's own page: their ratings, their results and their devices.

import { forgetSeat, seats } from "../client/memory.js";
import { forgetPlayer, player, withPlayer } from "../client/player.js";
import { request } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { heading, unfolding } from "../parts/controls.js";
import { invitation } from "../parts/links.js";
import { deadEnd, loaded } from "../parts/loading.js";
import { linkedRow } from "../parts/match-list.js";
import { gameTitle, holderName, poolName, signed } from "../parts/names.js";
import { TaskRunner } from "../parts/notice.js";
import { language, listed, t } from "../words/words.js";
import { shownRating } from "./leaderboard.js";

const RESULTS_SHOWN = 10;

export function profileScreen() {
  const tasks = new TaskRunner();
  const read = (get) =>
    withPlayer(async (token) => {
      if (!token) return null;
      const paths = ["", `/results?limit=${RESULTS_SHOWN}`, "/tokens"];
      return Object.assign(
        ...(await Promise.all(paths.map((path) => get(`/players/me${path}`, token)))),
      );
    });
  const profile = new Resource(read);
  const send = (method, path) => request(method, path, { token: player()?.token });
  let linked;

  async function addDevice() {
    linked = await send("POST", "/players/me/tokens");
    profile.value.tokens.push(linked);
  }

  async function removeDevice(id) {
    await send("DELETE", `/player-tokens/${id}`);
    profile.value.tokens = profile.value.tokens.filter((token) => token.id !== id);
    if (linked?.id === id) linked = null;
  }

  async function erase() {
    await send("DELETE", "/players/me");
    forgetPlayer();
    for (const { token, id } of seats()) forgetSeat(token, id);
    location.hash = "#/";
  }

  function devices(tokens) {
    const dates = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
    const row = ({ id, created_at }) => {
      const label = t("device.added", { date: dates.format(new Date(created_at)) });
      const onclick = () => tasks.run(() => removeDevice(id));
      const remove = h("button.quiet", { onclick }, t("device.remove"));
      return h("li", { key: id }, h("span", {}, label), remove);
    };
    const others = tokens.filter(({ id }) => id !== player()?.token_id);
    return h(
      "section.card.stack",
      {},
      h("h2", {}, t("device.title")),
      h("p", {}, t(linked ? "device.private" : "device.why")),
      linked
        ? invitation(t("device.link"), `device/${linked.token}/${linked.id}`)
        : h("button.primary", { onclick: () => tasks.run(addDevice) }, t("device.add")),
      others.length > 0 && h("ul.devices", {}, others.map(row)),
    );
  }

  function content(me) {
    if (!me) return deadEnd(t("me.none"));
    const confirm = h("button", { onclick: () => tasks.run(erase) }, t("me.erase.confirm"));
    return [
      h("div.welcome", {}, heading(me.name)),
      h("div.pair", {}, devices(me.tokens), record(me)),
      h("div.narrow", {}, unfolding(t("me.erase"), h("p", {}, t("me.erase.warning")), confirm)),
    ];
  }

  return {
    draw: () => loaded([profile], content, "refusal.not_configured"),
    title: () => t("me"),
    close: () => profile.close(),
  };
}

function record({ ratings, results }) {
  const rating = (each) =>
    linkedRow(`#/leaderboard/${each.pool}`, {
      title: poolName(each.pool),
      detail: t("me.matches", { n: each.matches }),
      tag: shownRating(each),
    });
  const result = ({ match_id, game, rank, rating_change, seat, seats }) => {
    const others = seats.filter((other) => other.seat !== seat).map(holderName);
    const place = t("me.place", { rank, of: seats.length });
    return linkedRow(`#/match/${match_id}`, {
      title: gameTitle(game),
      detail: t("list.with", { names: listed(others) }),
      tag: rating_change === null ? place : `${place} · ${signed(rating_change)}`,
    });
  };
  const list = (rows, empty) => (rows.length ? h("ul.rows", {}, rows) : h("p", {}, t(empty)));
  return h(
    "section.card.stack.record",
    {},
    h("h2", {}, t("me.ratings")),
    list(ratings.map(rating), "me.unrated"),
    h("h2", {}, t("me.results")),
    list(results.map(result), "me.noResults"),
  );
}

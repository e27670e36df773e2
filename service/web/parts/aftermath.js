// What comes after a match: a rematch on offer, a tournament's next table, a change of rating.
// It is drawn above the match, so it shows during the replay too.

import { isOver } from "../client/feed.js";
import { keepSeat, tokenFor } from "../client/memory.js";
import { player } from "../client/player.js";
import { pause, request } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { followTournament, ownTable } from "../client/tournaments.js";
import { h } from "../dom.js";
import { listed, t } from "../words/words.js";
import { holderName, signed } from "./names.js";
import { TaskRunner } from "./notice.js";

const RESULT_SECONDS = 1;
const OFFER_SECONDS = 5;

export const REMATCH_REFUSALS = { forbidden: "rematch.gone", match_over: "rematch.gone" };

/** Asks for the rematch, or accepts it. Everybody gets the same match, where their token works too. */
export async function playAgain(feed) {
  const next = await feed.request("POST", "/rematch");
  if (feed.token === tokenFor(feed.id)) keepSeat(next, feed.token);
  location.hash = `#/match/${next.id}`;
}

export class Aftermath {
  #tasks = new TaskRunner();
  #rematch;
  #tournament;
  #result;

  constructor(feed) {
    this.feed = feed;
  }

  close() {
    for (const resource of [this.#rematch, this.#tournament, this.#result]) resource?.close();
  }

  get title() {
    return this.#offer ? t("rematch") : undefined;
  }

  get #offer() {
    const next = this.#rematch?.value;
    return next && !this.#rematch.refusal && next.you !== null && !isOver(next) ? next : null;
  }

  #follow({ id, rated, rematch, status, tournament_id }) {
    const { token } = this.feed;
    if (rematch) {
      this.#rematch ??= new Resource(
        (get) => get(`/matches/${this.feed.view.rematch}`, token),
        (next, signal) => !isOver(next) && pause(OFFER_SECONDS, signal),
      );
    }
    if (!player()) return;
    if (tournament_id) this.#tournament ??= followTournament(tournament_id);
    if (rated && status === "finished") {
      // A worker records the result a moment after the match has ended.
      const find = async (get) => {
        const { results } = await get("/players/me/results?limit=200", player()?.token);
        return results.find((result) => result.match_id === id) ?? null;
      };
      const isOwn = this.feed.view.seats[this.feed.view.you].handle === player().handle;
      if (isOwn)
        this.#result ??= new Resource(
          find,
          (found, signal) => !found && pause(RESULT_SECONDS, signal),
        );
    }
  }

  draw() {
    const { view } = this.feed;
    if (!view || view.you === null || !isOver(view)) return null;
    this.#follow(view);
    return h(
      "div.aftermath",
      { role: "status" },
      this.#rating(),
      this.#nextTable(),
      this.#rematchOffer(),
    );
  }

  #rating() {
    const result = this.#result?.value;
    if (!result) return null;
    const { rated, rating, rating_change } = result;
    const text = rated
      ? t("rating.now", { rating, change: signed(rating_change) })
      : t("rating.none");
    return h("p.rating", {}, text);
  }

  #nextTable() {
    const tournament = this.#tournament?.value;
    const table = tournament && ownTable(tournament);
    if (!table || table.match_id === this.feed.id) return null;
    return h(
      "div.offer",
      {},
      h("p", {}, t("tournament.ready", { n: tournament.rounds.length })),
      h("a.button.primary", { href: `#/match/${table.match_id}` }, t("toTable")),
    );
  }

  #rematchOffer() {
    const next = this.#offer;
    if (!next) return null;
    const run = (work) => () => this.#tasks.run(work, { special: REMATCH_REFUSALS });
    const accept = run(() => playAgain(this.feed));
    if (!next.seats[next.you].invited) {
      const go = h("button.primary", { onclick: accept }, t("toTable"));
      return h("div.offer", {}, h("p", {}, t("rematch.open")), go);
    }
    const decline = run(async () => {
      await request("DELETE", `/matches/${next.id}/seats/${next.you}`, { token: this.feed.token });
      this.#rematch.close();
      this.#rematch.value = null;
    });
    const willing = next.seats.filter((seat) => !seat.invited && !seat.open && !seat.bot);
    const names = listed(willing.map(holderName));
    return h(
      "div.offer",
      {},
      h(
        "p",
        {},
        willing.length ? t("rematch.offer", { n: willing.length, names }) : t("rematch.open"),
      ),
      h("button.primary", { onclick: accept }, t("accept")),
      h("button", { onclick: decline }, t("decline")),
    );
  }
}

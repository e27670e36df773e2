// The visitor's matches: the player's, and those of which this browser holds a seat's token.

import { isOver } from "./feed.js";
import { forgetSeat, seats, tokenFor } from "./memory.js";
import { player, withPlayer } from "./player.js";
import { pause, request } from "./requests.js";
import { Resource } from "./resource.js";

const POLL_SECONDS = 10;

const ended = new Map();

/** Summaries, newest first. */
export async function myMatches(get) {
  const list = async (token) => (token ? (await get("/matches?limit=200", token)).matches : []);
  const own = (await withPlayer(list)).filter((match) => match.you !== null);
  const ids = new Set(seats().map((seat) => seat.id));
  for (const match of own) ids.delete(match.id);
  const held = await Promise.all([...ids].map((id) => ended.get(id) ?? heldMatch(get, id)));
  return [...own, ...held.filter(Boolean)].sort((a, b) => b.created_at.localeCompare(a.created_at));
}

async function heldMatch(get, id) {
  const token = tokenFor(id);
  const view = await get(`/matches/${id}`, token).catch((refusal) => {
    // One match that is damaged must not keep the others off the list.
    if (refusal.code === "not_found" || refusal.code === "invalid_token") forgetSeat(token, id);
    else if (refusal.code !== "match_damaged") throw refusal;
  });
  if (!view) return null;
  const summary = { ...view, winners: view.result?.winners };
  if (isOver(view)) ended.set(id, summary);
  return summary;
}

/** The same, read again whenever the player's stream has news, and every so often. */
export function followMyMatches() {
  let after = 0;
  return new Resource(myMatches, async (_, signal) => {
    const token = player()?.token;
    if (!token || document.hidden) return pause(POLL_SECONDS, signal);
    const path = `/players/me/events?after=${after}&wait=${POLL_SECONDS}`;
    const news = await request("GET", path, { token, signal, once: true }).catch(() => null);
    if (!news) return pause(POLL_SECONDS, signal);
    after = Math.max(after, ...news.events.map((event) => event.id));
  });
}

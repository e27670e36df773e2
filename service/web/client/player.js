// The player whom this browser is signed in as. Where there can be none, a guest has only seats.

import { catalogue } from "./catalogue.js";
import { browser } from "./memory.js";
import { request } from "./requests.js";

/** `{ token, token_id, handle }`, or null. */
export const player = () => browser.get("player");

export function hasPlayers() {
  const { has_database, open_mode } = catalogue.value ?? {};
  return Boolean(has_database && (open_mode || player()));
}

export function keepPlayer({ token, token_id, handle, name }) {
  browser.set("player", { token, token_id, handle });
  browser.set("name", name);
}

export const forgetPlayer = () => browser.set("player", null);

/** Calls `work` with the player's token. If that has been ended, it calls it again with none. */
export async function withPlayer(work) {
  const token = player()?.token;
  try {
    return await work(token);
  } catch (refusal) {
    if (!token || refusal.code !== "invalid_token") throw refusal;
    forgetPlayer();
    return work(undefined);
  }
}

/** Names the player, making one if need be. Gives their token, if this service has players. */
export async function signIn(name) {
  browser.set("name", name);
  const signInWith = async (token) => {
    if (!hasPlayers()) return undefined;
    if (token) await request("PUT", "/players/me", { token, body: { name } });
    else keepPlayer(await request("POST", "/players", { body: { name } }));
    return player().token;
  };
  return withPlayer(signInWith).catch((refusal) => {
    // A match can be played while the database is away.
    if (refusal.status !== 503) throw refusal;
    return player()?.token;
  });
}

// Trying a puzzle.

import { keepSeat } from "./memory.js";
import { withPlayer } from "./player.js";
import { request } from "./requests.js";

/** Opens a new attempt: the player's or, if there is none, one under this name. */
export async function attemptPuzzle(id, name, appKey) {
  const path = `/puzzles/${id}/attempts`;
  const match = await withPlayer((token) =>
    request("POST", path, token ? { token, body: {} } : { token: appKey, body: { name } }),
  );
  keepSeat(match, match.tokens[0]);
  location.hash = `#/match/${match.id}`;
}

// Following a tournament, and finding the player in it.

import { player, withPlayer } from "./player.js";
import { pause } from "./requests.js";
import { Resource } from "./resource.js";

const POLL_SECONDS = 2;

export const isLive = ({ status }) => status === "waiting" || status === "active";

/** It is polled: no stream tells a spectator of a tournament, or anybody of a new entrant. */
export function followTournament(id) {
  return new Resource(
    (get) => withPlayer((token) => get(`/tournaments/${id}`, token)),
    (tournament, signal) => isLive(tournament) && pause(POLL_SECONDS, signal),
  );
}

export function ownEntry({ standings }) {
  return standings.find(({ handle }) => handle && handle === player()?.handle);
}

/** The player's table in the latest round, until its match ends. */
export function ownTable(tournament) {
  const id = ownEntry(tournament)?.entrant_id;
  const tables = isLive(tournament) ? tournament.rounds.at(-1)?.tables : [];
  return tables?.find((table) => !table.points && table.entrants.includes(id));
}

// What this service offers: how it is set up, its games and its decks.

import { tab } from "./memory.js";
import { request } from "./requests.js";
import { orElse, Resource } from "./resource.js";

/** Its value is the answer of `GET /v1/service`, with `games` and `decks`. */
export const catalogue = new Resource(async (get) => {
  const [service, { games }, { decks }] = await Promise.all([
    get("/service"),
    get("/games"),
    listDecks(get),
  ]);
  return { ...service, games, decks };
});

/** An app's own decks are listed only to its key. */
async function listDecks(get) {
  return (await get("/decks", tab.get("appKey")).catch(orElse(null))) ?? get("/decks");
}

export async function reloadDecks() {
  const { decks } = await listDecks((path, token) => request("GET", path, { token }));
  catalogue.value.decks = decks;
}

export const gameNamed = (id) => catalogue.value?.games.find((game) => game.id === id);

export const deckNamed = (id) => catalogue.value?.decks.find((deck) => deck.id === id);

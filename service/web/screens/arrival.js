// Opening a match's address: finding the visitor's seat, and what goes round the match itself.

import { tokenFor } from "../client/memory.js";
import { player, withPlayer } from "../client/player.js";
import { orElse, Resource } from "../client/resource.js";
import { Aftermath } from "../parts/aftermath.js";
import { Chat } from "../parts/chat.js";
import { latecomers } from "../parts/latecomers.js";
import { loaded } from "../parts/loading.js";
import { joinScreen } from "./join.js";
import { matchScreen } from "./match.js";

/** The address has the join code while there is one, so it is an invitation to whoever has no seat. */
export function arrivalScreen(id, code) {
  if (tokenFor(id) || !(player() || code)) return roomScreen(id, tokenFor(id));
  const screen = new Resource(async (get) => {
    const ifSeated = async (token) =>
      token && (await get(`/matches/${id}`, token)).you !== null ? token : undefined;
    const token = await withPlayer(ifSeated).catch(orElse(undefined));
    return token || !code ? roomScreen(id, token) : joinScreen(code, id);
  });
  return {
    draw: () => screen.value?.draw() ?? loaded([screen]),
    title: () => screen.value?.title(),
    close() {
      screen.close();
      screen.value?.close();
    },
  };
}

/** A match, with its chat and whatever follows it. With no token, it is watched. */
export function roomScreen(id, token) {
  const match = matchScreen(id, token, () => [chat.draw(), latecomers(feed.view)]);
  const { feed } = match;
  const [chat, aftermath] = [new Chat(feed), new Aftermath(feed)];
  let shownCode = null;

  function showCode() {
    const code = (token && feed.view?.join_code) || null;
    if (code === shownCode || !location.hash.startsWith(`#/match/${id}`)) return;
    history.replaceState(null, "", ["#/match", id, code].filter(Boolean).join("/"));
    shownCode = code;
  }

  return {
    draw() {
      showCode();
      const isInLobby = feed.view?.status === "waiting" && !feed.refusal;
      return [aftermath.draw(), match.draw(), isInLobby && chat.draw("narrow"), chat.drawLatest()];
    },
    title: () => aftermath.title ?? match.title(),
    close() {
      match.close();
      aftermath.close();
    },
  };
}

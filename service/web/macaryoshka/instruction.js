// What the prompt says: what to do now, and what to beware of.

import { lateArrival } from "../parts/holders.js";
import { t } from "../words/words.js";
import { actionName, colourName } from "./phrases.js";

/** The prompt's `title` and `detail`. */
export function instruction(table, turn) {
  if (!table.yourTurn) return { detail: whileWaiting(table) };
  if (turn.isDelayed) {
    const title = t(table.feed.connected ? "sending" : "turn.offline");
    return { title, detail: t("turn.unsent", { move: actionName(turn.sending) }) };
  }
  const { growing } = table.state;
  if (growing) {
    const size = growing.area.length === 1 ? "large" : "medium";
    const values = { area: growing.area, colour: colourName(growing.colour) };
    return { title: t(`growing.${size}`, values), detail: t("turn.nest") };
  }
  const detail = danger(table, turn) ?? [welcome(table), howToPlace(table, turn)].join(" ").trim();
  return { title: t("yourTurn"), detail };
}

function whileWaiting(table) {
  const { you, result } = table.view;
  if (result) return null;
  const out = table.live && you !== null && table.reasonOut(you);
  if (out) return `${t(`out.${out}.you`)} ${t("out.playedOn")}`;
  if (table.live && table.view.waiting_for.includes(you)) return t("turn.timedOut");
  return welcome(table) || t(`mode.${table.state.mode}`);
}

/** For a latecomer, until they have placed a piece. */
function welcome({ events, live, state, view }) {
  const arrival = live && lateArrival(events, view.you);
  const isOwnMove = ({ type, seat, id }) =>
    type === "placed" && seat === view.you && id > arrival.id;
  if (!arrival || events.some(isOwnMove)) return "";
  return t("late.colour", { colour: colourName(state.colours[view.you]) });
}

function howToPlace(table, turn) {
  const choices = turn.colours.length;
  if (table.legal("draw").length) return t(choices ? "turn.placeOrDraw" : "turn.draw");
  if (table.state.used.length) return t("turn.anotherTray");
  if (table.state.drawn.length > 1) return t("turn.pick");
  return t("turn.place");
}

function danger(table, turn) {
  const placements = table.legal("place");
  const losses = placements.map((action) => turn.lossFrom(action));
  if (!losses.some(Boolean)) return null;
  if (losses.every(Boolean)) {
    const names = table.names(losses[0].winners);
    if (placements.length < freePlacements(table.state)) return t("turn.noKingmaking", { names });
    if (!table.legal("draw").length) return t("turn.doomed", { names });
  }
  const isShown = (action, index) => action.colour === turn.colour && losses[index];
  return placements.some(isShown) ? t("turn.losing") : null;
}

/** How many placements the board has room for. Only no-kingmaking (R14) makes fewer legal. */
function freePlacements({ drawn, larges, mediums, used }) {
  const trays = [..."ABCD"].filter((tray) => !larges[tray] && !used.includes(tray));
  const areas = trays.flatMap((tray) => [1, 2, 3, 4].filter((n) => !mediums[tray + n]));
  return areas.length * Math.max(new Set(drawn).size, 1);
}

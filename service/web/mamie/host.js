// What the host may do under `host_controls`: remove a player, or stop the match.

import { h } from "../dom.js";
import { unfolding } from "../parts/controls.js";
import { lateArrival } from "../parts/holders.js";
import { t } from "../words/words.js";

const FEWEST_FOR_A_REMOVAL = 3;

const isInCharge = ({ live, view }) =>
  live && view.options.host_controls && view.you !== null && view.you === view.host;

/** The other people whom the host may remove. A latecomer's seat goes back to its bot. */
function removable({ view, events }) {
  const playing = view.seats.filter((seat) => !seat.resigned);
  return playing
    .filter(({ seat, bot }) => seat !== view.you && !bot)
    .map(({ seat }) => seat)
    .filter((seat) => playing.length >= FEWEST_FOR_A_REMOVAL || lateArrival(events, seat));
}

function confirmation(table, label, warning, confirm, [method, path]) {
  const onclick = () => table.run(() => table.feed.request(method, path));
  return unfolding(label, h("p", {}, warning), h("button", { onclick }, confirm));
}

function removal(table, seat) {
  const name = table.name(seat);
  const warning = lateArrival(table.events, seat) ? "host.remove.latecomer" : "host.remove.warning";
  const [label, confirm] = [t("host.remove", { name }), t("host.remove.confirm", { name })];
  const request = ["DELETE", `/seats/${seat}`];
  // By seat, so that an unfolded question never comes to be about somebody else.
  return h(
    "div",
    { key: seat },
    confirmation(table, label, t(warning, { name }), confirm, request),
  );
}

/** While the host only waits: those who hold the table up, and have not acted in this round. */
export function silentPlayers(table) {
  const started = table.events.findLastIndex(({ type }) => type === "round_started");
  if (!isInCharge(table) || table.yourTurn || started < 0) return null;
  const active = new Set(table.events.slice(started).map((event) => event.seat));
  const isSilent = (seat) => table.view.waiting_for.includes(seat) && !active.has(seat);
  const silent = removable(table).filter(isSilent);
  if (!silent.length) return null;
  const said = t("host.silent", { n: silent.length, names: table.names(silent) });
  const removals = silent.map((seat) => removal(table, seat));
  return h("div.callout.silent", { key: "silent", reveal: true }, h("div", {}, said, removals));
}

export function hostControls(table) {
  if (!isInCharge(table)) return null;
  const stop = [t("host.stop"), t("host.stop.warning"), t("host.stop.confirm"), ["POST", "/abort"]];
  return unfolding(
    t("host"),
    removable(table).map((seat) => removal(table, seat)),
    confirmation(table, ...stop),
  );
}

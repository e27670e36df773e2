// How a seat's holder is shown.

import { h } from "../dom.js";
import { t } from "../words/words.js";

export function avatar(table, seat) {
  const initial = [...table.name(seat).trim()][0].toUpperCase();
  const marks = { [`tint-${seat % 6}`]: true, bot: table.view.seats[seat].bot };
  return h("span.avatar", { marks, "aria-hidden": true }, initial);
}

export function nameplate(table, seat) {
  const out = table.reasonOut(seat);
  return h(
    "span.nameplate",
    {},
    h("bdi", {}, table.name(seat)),
    seat === table.view.you && h("small.tag", {}, t("you")),
    out && h("small.tag", {}, t(`out.${out}`)),
  );
}

/** `describe` gives what a game shows of a seat: its emblem, then its figures. */
export function players(table, describe) {
  const { seats, waiting_for, result } = table.view;
  const player = ({ seat }) => {
    const [emblem, figures] = describe(seat);
    const marks = { awaited: waiting_for.includes(seat), winner: result?.winners.includes(seat) };
    const about = h("div", {}, nameplate(table, seat), h("div.figures", {}, figures));
    return h("li.player", { marks }, emblem, about);
  };
  return h("ul.players", { "aria-label": t("players") }, seats.map(player));
}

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

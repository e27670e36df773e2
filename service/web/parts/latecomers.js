// Inviting somebody to take over a bot's seat, in a match that allows it.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { unfolding } from "./controls.js";
import { invitation } from "./links.js";

export function latecomers({ id, join_code, seats }) {
  if (!join_code || !seats.some((seat) => seat.bot && !seat.resigned)) return null;
  const code = h("p.code", {}, h("small", {}, t("lobby.code")), join_code);
  const link = invitation(t("lobby.invite"), `join/${join_code}/${id}`, code);
  return h("div.card.about", {}, unfolding(t("late.invite"), h("p", {}, t("late.detail")), link));
}

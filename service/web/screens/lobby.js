// A match that is waiting for players.

import { forgetSeat } from "../client/memory.js";
import { h } from "../dom.js";
import { heading, unfolding } from "../parts/controls.js";
import { sharedLink, watchLink } from "../parts/links.js";
import { avatar, nameplate } from "../parts/seats.js";
import { t } from "../words/words.js";

const LEVELS = ["easy", "medium", "hard"];

export function lobby(table, game) {
  const { id, join_code, seats, you, host } = table.view;
  const isHost = you !== null && you === host;
  const open = seats.filter((seat) => seat.open).length;
  return h(
    "section.card.narrow.lobby",
    {},
    h("div.art", { "aria-hidden": true }, game.cover()),
    heading(game.title),
    h("p", { role: "status" }, t("lobby.open", { n: open })),
    join_code && [
      h("p.code", {}, h("small", {}, t("lobby.code")), join_code),
      sharedLink(t("lobby.invite"), `join/${join_code}/${id}`),
    ],
    h(
      "ul.seats",
      {},
      seats.map((seat) => seatRow(table, seat, isHost)),
    ),
    isHost && starters(table, seats.length - open),
    you !== null && h("button.quiet", { onclick: () => leave(table) }, t("lobby.leave")),
    !table.view.private && unfolding(t("spectators"), watchLink(table.view)),
  );
}

function seatRow(table, { seat, open }, isHost) {
  if (open) return h("li.open", {}, h("span.avatar", {}), t("lobby.seat"));
  const onclick = () => table.run(() => table.feed.request("DELETE", `/seats/${seat}`));
  const props = { onclick, "aria-label": t("lobby.kick", { name: table.name(seat) }) };
  const kick = isHost && seat !== table.view.you && h("button.quiet", props, "×");
  return h("li", {}, avatar(table, seat), nameplate(table, seat), kick);
}

function starters(table, present) {
  const { feed } = table;
  const button = (name, label, body) => {
    const start = async () => feed.take(await feed.request("POST", "/start", { body }));
    return h(name, { onclick: () => table.run(start) }, label);
  };
  return [
    present > 1 && button("button.primary", t("lobby.start"), {}),
    h(
      "fieldset.fill",
      {},
      h("legend", {}, t("lobby.fill")),
      LEVELS.map((bots) => button("button", t(`level.${bots}`), { bots })),
    ),
  ];
}

function leave(table) {
  const { feed, view } = table;
  table.run(async () => {
    await feed.request("DELETE", `/seats/${view.you}`);
    feed.close();
    forgetSeat(feed.token, view.id);
    location.hash = "#/";
  });
}

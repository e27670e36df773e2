// A match that is waiting for players, or for those who were invited to accept.

import { gameNamed } from "../client/catalogue.js";
import { forgetSeat } from "../client/memory.js";
import { h } from "../dom.js";
import { codeBox } from "../parts/code-box.js";
import { heading, unfolding } from "../parts/controls.js";
import { invitation, watchLink } from "../parts/links.js";
import { optionList } from "../parts/options.js";
import { avatar, nameplate } from "../parts/seats.js";
import { t } from "../words/words.js";

const LEVELS = ["easy", "medium", "hard"];

export function lobby(table, game) {
  const { id, join_code, late_joins, options, rematch_of, seats, you } = table.view;
  const open = seats.filter((seat) => seat.open).length;
  const isInvited = seats[you]?.invited;
  const code = h("p.code", {}, h("small", {}, t("lobby.code")), join_code);
  return h(
    "section.card.narrow.lobby",
    {},
    h("div.art.banner", { "aria-hidden": true }, game.cover()),
    heading(rematch_of ? `${t("rematch")} · ${game.title}` : game.title),
    h("p.lead", { role: "status" }, awaited(table, open)),
    open > 0 && you === null && !join_code && [h("p", {}, t("lobby.ask")), codeBox()],
    open > 0 &&
      join_code &&
      !isInvited &&
      invitation(t("lobby.invite"), `join/${join_code}/${id}`, code),
    h(
      "ul.seats",
      {},
      seats.map((seat) => seatRow(table, seat)),
    ),
    isInvited ? answers(table) : isHost(table) && starters(table, seats.length - open),
    optionList(table.view.game, { ...options, late_joins }),
    !table.view.private && unfolding(t("spectators"), watchLink(table.view)),
    you !== null &&
      !isInvited &&
      h("button.quiet", { onclick: () => leave(table) }, t("lobby.leave")),
  );
}

const isHost = ({ view }) => view.you !== null && view.you === view.host;

function awaited(table, open) {
  const { rematch_of, seats, you } = table.view;
  const invited = seats.filter((seat) => seat.invited).map(({ seat }) => seat);
  if (invited.includes(you)) return t("lobby.invited");
  if (invited.length) return t("lobby.accepting", { names: table.names(invited) });
  return [rematch_of && t("lobby.declined"), t("lobby.open", { n: open })]
    .filter(Boolean)
    .join(" ");
}

/** Each change names the version that was on show, since a seat's number may pass to another. */
function change({ feed, view }, method, path, body) {
  return feed.request(method, path, { body, version: view.version });
}

function seatRow(table, { seat, open, invited }) {
  if (open) return h("li.open", {}, h("span.avatar", {}), t("lobby.seat"));
  const onclick = () => table.run(() => change(table, "DELETE", `/seats/${seat}`));
  const props = { onclick, "aria-label": t("lobby.kick", { name: table.name(seat) }) };
  return h(
    "li",
    {},
    avatar(table, seat),
    nameplate(table, seat),
    seat === table.view.host && h("small.tag", {}, t("lobby.host")),
    invited && h("small.tag", {}, t("lobby.pending")),
    isHost(table) && seat !== table.view.you && h("button.quiet", props, "×"),
  );
}

function answers(table) {
  const { feed, view } = table;
  const accept = async () => feed.take(await change(table, "POST", `/seats/${view.you}/accept`));
  return h(
    "div.next",
    {},
    h("button.primary.big", { onclick: () => table.run(accept) }, t("accept")),
    h("button.big", { onclick: () => leave(table) }, t("decline")),
  );
}

function starters(table, present) {
  const { feed, view } = table;
  if (view.seats.some((seat) => seat.invited)) return null;
  const button = (name, label, body) => {
    const start = async () => feed.take(await change(table, "POST", "/start", body));
    return h(name, { onclick: () => table.run(start) }, label);
  };
  return [
    present > 1 &&
      h(
        "div.next",
        {},
        modeChange(view, present),
        button("button.primary.big", t("lobby.start"), {}),
      ),
    h(
      "fieldset.fill",
      {},
      h("legend", {}, t("lobby.fill")),
      LEVELS.map((bots) => button("button", t(`level.${bots}`), { bots })),
    ),
  ];
}

/** Starting with fewer than the mode takes changes the mode. */
function modeChange({ game, options }, present) {
  const fits = ({ min_seats, max_seats }) => min_seats <= present && present <= max_seats;
  const modes = gameNamed(game)
    ?.modes.filter(fits)
    .map(({ id }) => id);
  if (!options.mode || !modes || modes.includes(options.mode)) return null;
  const [from, to] = [options.mode, modes[0]].map((mode) => t(`mode.${mode}`));
  return h("p.caution", {}, t("lobby.modeChange", { n: present, from, to }));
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

// The visitor's matches, each with who is in it and what it waits for.

import { isOver } from "../client/feed.js";
import { h } from "../dom.js";
import { language, listed, t } from "../words/words.js";
import { gameTitle, holderName } from "./names.js";

export function needsYou({ status, seats, waiting_for, you }) {
  if (status === "waiting") return seats[you].invited;
  return waiting_for.includes(you) && !seats[you].resigned;
}

function situation(match) {
  const { status, seats, waiting_for, winners, you } = match;
  const names = (numbers) => listed(numbers.map((number) => holderName(seats[number])));
  if (needsYou(match)) return t(status === "waiting" ? "list.invited" : "yourTurn");
  if (status === "waiting") return t("list.waiting");
  if (status === "aborted") return t("list.aborted");
  if (isOver(match)) {
    if (winners.includes(you)) return t(winners.length > 1 ? "list.shared" : "list.won");
    return t("list.lost");
  }
  return waiting_for.length === 1
    ? t("list.turnOf", { name: names(waiting_for) })
    : t("list.active");
}

export function matchList(matches) {
  const dates = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const row = (match) => {
    const others = match.seats.filter(({ seat, open }) => seat !== match.you && !open);
    const about = [
      others.length && t("list.with", { names: listed(others.map(holderName)) }),
      dates.format(new Date(match.created_at)),
    ];
    return linkedRow(`#/match/${match.id}`, {
      title: gameTitle(match.game),
      detail: about.filter(Boolean).join(" · "),
      tag: situation(match),
      isUrgent: needsYou(match),
    });
  };
  return h("ul.rows", {}, matches.map(row));
}

export function linkedRow(href, { title, detail, tag, isUrgent }) {
  return h(
    "li",
    { key: href },
    h(
      "a",
      { href },
      h("span", {}, h("strong", {}, h("bdi", {}, title)), " ", h("small", {}, detail)),
      " ",
      tag && h("span.tag", { marks: { urgent: isUrgent } }, tag),
    ),
  );
}

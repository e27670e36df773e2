// Telling players where they stand: a latecomer, somebody who is out, and all in a final.

import { h } from "../dom.js";
import { lateArrival } from "../parts/holders.js";
import { t } from "../words/words.js";

const callout = (key, title, ...lines) =>
  h(`div.callout.${key}`, { key }, h("p", {}, h("strong", {}, title), " ", lines.join(" ")));

/** Until a round begins that they have seen from its start. */
export function latecomerWelcome(table) {
  const { events, state, view } = table;
  const arrival = table.live && lateArrival(events, view.you);
  const isAfter = (type) => events.some((event) => event.type === type && event.id > arrival.id);
  if (!arrival || isAfter("round_started")) return null;
  const isUnderWay = state.phase !== "ready" && !table.legal("write").length;
  return callout(
    "latecomer",
    t("late.title"),
    t("late.score", { n: state.round_wins[view.you] }),
    t(isUnderWay && state.slate ? "late.written" : "late.aim"),
  );
}

export function outOfPlay(table) {
  const reason = table.live && table.view.you !== null && table.reasonOut(table.view.you);
  return reason && callout("out", t(`out.${reason}.you`), t("out.watch"));
}

export function finalRoles(table) {
  const { final, phase, writers, judges, creativity } = table.state;
  if (!final || phase === "over") return null;
  if (creativity) {
    const tied = t("final.tied", { names: table.names(creativity.candidates) });
    return callout("roles", tied, table.view.status === "active" ? t("final.creativity") : "");
  }
  const judgeEachOther = judges.some((seat) => writers.includes(seat));
  const theyJudge = t("final.judges", { n: judges.length, names: table.names(judges) });
  const outsiders = judges.includes(table.view.you) ? t("final.youJudge") : theyJudge;
  return callout(
    "roles",
    t("final.writers", { names: table.names(writers) }),
    judgeEachOther ? t("final.eachOther") : outsiders,
  );
}

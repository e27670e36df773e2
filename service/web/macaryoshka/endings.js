// Why a match ended, and why its winner won, with the players named.

import { t } from "../words/words.js";
import { colourName } from "./phrases.js";

export function explainEnding(result, table) {
  const hasLeft = result.reason === "resignation" || result.reason === "timeout";
  const sentences = hasLeft ? departures(table) : [cause(result, table), decision(result, table)];
  return sentences.filter(Boolean).join(" ");
}

function departures(table) {
  const left = table.view.seats.filter((seat) => seat.resigned);
  return left.map(({ seat }) => {
    const phrase = table.reasonOut(seat) === "timeout" ? "reason.timeout" : "event.resigned";
    return t(phrase, { name: table.name(seat) });
  });
}

function cause({ reason, colour, colour_status, area }, table) {
  if (!colour) return t(`reason.${reason}`);
  const name = colour_status !== "neutral" && table.name(table.state.colours.indexOf(colour));
  const phrase = colour_status === "playing" ? reason : `${reason}.${colour_status}`;
  return t(`reason.${phrase}`, { colour: colourName(colour), name, area });
}

function decision({ decided_by, standings: [first, second] }, table) {
  if (decided_by === "two_larges") {
    const last = table.events.findLast((event) => event.type === "placed");
    const isGift = last && last.seat !== first.seat;
    return isGift && t("decided.gift", { name: table.actor(last) });
  }
  return t(`decided.${decided_by}`, {
    name: table.name(first.seat),
    rival: table.name(second.seat),
    most: first[decided_by],
    next: second[decided_by],
  });
}

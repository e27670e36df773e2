// Pieces, actions and events, in words.

import { language, listed, t } from "../words/words.js";

export const colourName = (colour) => t(`colour.${colour}`);

export function percent(share, signDisplay = "auto") {
  return new Intl.NumberFormat(language(), { style: "percent", signDisplay }).format(share);
}

export function pieceName({ colour, holds }, size) {
  const inner = holds.map((piece) => colourName(piece.colour ?? piece));
  return t(`piece.${size}`, { colour: colourName(colour), holds: listed(inner) });
}

export function actionName(action) {
  if (action.type === "draw") return t("draw");
  if (action.type === "resign") return t("resign");
  if (action.type === "place") return t("place", { ...action, colour: colourName(action.colour) });
  return listed(action.areas ?? action.colours.map(colourName));
}

export function tell(event, name) {
  const { type, area } = event;
  const colour = colourName(event.colour ?? (event.medium ?? event.large)?.colour);
  if (type === "drew")
    return t("event.drew", { name, colours: listed(event.colours.map(colourName)) });
  if (type === "placed") return name && t("event.placed", { name, colour, area });
  if (type === "timed_out") return t(`event.timed_out.${event.then}`, { name });
  if (type === "nested") return t("event.nested", { name });
  if (type === "medium_grew" || type === "large_grew") return t(`event.${type}`, { colour, area });
  return null;
}

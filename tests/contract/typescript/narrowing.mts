// Compiles only if the unions narrow. Each @ts-expect-error fails if its line is let through.
import type { components, webhooks } from "./parlour.js";

type Schemas = components["schemas"];

export function onTheTable(match: Schemas["Match"]): string | null | undefined {
  // @ts-expect-error: only a known game has a state.
  match.state;
  switch (match.game) {
    case "macaryoshka":
      // @ts-expect-error: the letter is the other game's.
      match.state?.letter;
      return match.state?.mediums["A1"]?.colour;
    case "mamie-moule-maki":
      // @ts-expect-error: the bag is the other game's.
      match.state?.bag;
      match.options.rounds satisfies number;
      return match.state?.letter;
    default:
      return (match satisfies Schemas["UnknownMatch"]).status;
  }
}

export function told(event: Schemas["Event"]): string {
  switch (event.type) {
    case "placed":
      return event.colour satisfies "pink" | "mint" | "lemon";
    case "round_started":
      // @ts-expect-error: only a placement has an area.
      event.area;
      return event.letter;
    default:
      return event.at;
  }
}

export function label(action: Schemas["MacaryoshkaMatch"]["legal_actions"][number]): string {
  switch (action.type) {
    case "place":
      return action.area;
    case "nest":
      return String(action.areas ?? action.colours);
    case "draw":
    case "resign":
      return action.type;
    default:
      return action satisfies never;
  }
}

export const orders: Schemas["NewMatch"][] = [
  { game: "mamie-moule-maki", seats: [{ name: "Ada" }, { open: true }], options: { rounds: 1 } },
  // @ts-expect-error: Macaryoshka has no rounds.
  { game: "macaryoshka", seats: [], options: { rounds: 1 } },
  // @ts-expect-error: there is no such level.
  { game: "macaryoshka", seats: [{ bot: "brutal" }] },
];

export const actions: Schemas["Action"][] = [
  { type: "write", answers: { "3": "Maki" } },
  // @ts-expect-error: a ballot says whether it accepts.
  { type: "vote", entry: "r1c1e1" },
];

type Delivered = webhooks["your_turn"]["post"]["requestBody"]["content"]["application/json"];
export const whoseTurn = (message: Delivered): number => message.data.seat;

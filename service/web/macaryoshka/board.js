// The board. Neighbours play no part in the game, so each middle area is drawn as a square of its
// four small areas: a large then covers four mediums as a medium covers four smalls.

import { h } from "../dom.js";
import { singleClick } from "../parts/controls.js";
import { listed, t } from "../words/words.js";
import { macaron, nested } from "./macaron.js";
import { colourName, pieceName } from "./phrases.js";

const AS_DRAWN = ["A1 A2 B1 B2", "A3 A4 B3 B4", "C1 C2 D1 D2", "C3 C4 D3 D4"].join(" ").split(" ");
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const NO_SMALLS = [null, null, null, null];

/** `suggested` is the action that a hint or a review prefers, if any. */
export function board(table, turn, suggested) {
  const moves = latestMoves(table);
  return h(
    "div.board",
    { role: "group", "aria-label": t("board"), onkeydown: moveCursor },
    [..."ABCD"].map((middle) => middleArea(table, turn, middle, moves, suggested)),
  );
}

/** Bots play in a blink, so a player is shown all that was placed since their own last piece. */
function latestMoves(table) {
  const { events, view } = table;
  const moves = events.filter((event) => event.type === "placed" && event.seat !== null);
  const own = moves.findLastIndex((move) => move.seat === view.you && table.isByHolder(move));
  const isPlaying = table.live && view.you !== null && !view.seats[view.you].resigned;
  return moves.slice(isPlaying ? Math.min(own + 1, moves.length - 1) : -1);
}

function marksFor(moves, isHere) {
  return { recent: moves.some(isHere), last: moves.slice(-1).some(isHere) };
}

function moveCursor(event) {
  const [down, right] = ARROWS[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  const from = AS_DRAWN.indexOf(event.target.dataset.area);
  const within = (line) => Math.max(0, Math.min(line, 3));
  const to = within(Math.floor(from / 4) + down) * 4 + within((from % 4) + right);
  event.currentTarget.querySelector(`[data-area=${AS_DRAWN[to]}]`).focus();
}

function middleArea(table, turn, middle, moves, suggested) {
  const large = table.state.larges[middle];
  const growing = table.state.growing?.area === middle;
  return h(
    "div.middle",
    {
      marks: {
        covered: large,
        growing,
        ...(large && marksFor(moves, (move) => move.area[0] === middle)),
      },
    },
    [1, 2, 3, 4].map((number) => smallArea(table, turn, middle + number, moves, suggested)),
    large && nested(large, "large"),
  );
}

function smallArea(table, turn, area, moves, suggested) {
  const { smalls, mediums, larges, growing } = table.state;
  const [points, medium, large] = [smalls[area] ?? NO_SMALLS, mediums[area], larges[area[0]]];
  const [action] = table.legal("place", { area, colour: turn.colour });
  const here = marksFor(moves, (move) => move.area === area);
  const hinted = suggested?.area === area && (!table.live || suggested.colour === turn.colour);
  const loss = action && turn.lossFrom(action);
  const stuck = table.view.result?.area === area;
  const sending = turn.sending?.area === area && turn.sending;
  const notes = [
    contents(points, medium, large),
    here.last && t("lastMove"),
    hinted && t("hinted"),
    loss && t("losing", { names: table.names(loss.winners) }),
    stuck && t("stuck"),
    sending && t("sending"),
  ];
  const point = (colour, index) => {
    if (sending && index === points.indexOf(null)) {
      return h("span.point", { marks: { sending } }, macaron(sending.colour));
    }
    const isHere = (move) => move.area === area && move.point === index + 1;
    return h(
      "span.point",
      { marks: colour ? marksFor(moves, isHere) : {} },
      colour && macaron(colour),
    );
  };
  return h(
    "button.area",
    {
      marks: { lit: action, hinted, growing: growing?.area === area, ...(medium && here) },
      "data-area": area,
      "data-next": area === turn.cursor,
      tabindex: area === turn.cursor ? 0 : -1,
      "aria-disabled": !action,
      "aria-label": `${area}, ${notes.filter(Boolean).join(", ")}`,
      onfocus: () => turn.moveTo(area),
      onclick: singleClick(() => action && turn.play(action)),
    },
    !large && [medium ? nested(medium, "medium") : points.map(point), h("span.label", {}, area)],
    (loss || stuck) && h("span.alarm", {}, "!"),
  );
}

function contents(points, medium, large) {
  if (large) return pieceName(large, "large");
  if (medium) return pieceName(medium, "medium");
  return listed(points.filter(Boolean).map(colourName)) || t("empty");
}

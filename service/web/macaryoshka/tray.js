// What lies beside the board: the pieces to place, the nest choice, the hint and the bag.

import { h } from "../dom.js";
import { measured, t } from "../words/words.js";
import { macaron, nested } from "./macaron.js";
import { actionName, colourName, pieceName } from "./phrases.js";

const HINTS_SHOWN = 3;

export function tray(table, turn) {
  const nests = table.legal("nest");
  const [draw] = table.legal("draw");
  const mayAsk = table.view.options.hints && table.live && table.view.legal_actions.length > 0;
  const askProps = { onclick: () => turn.askForHint(), "aria-disabled": Boolean(turn.hint) };
  return h(
    "section.card.tray",
    { "aria-label": t("tray") },
    h(
      "div.moves",
      {},
      nests.length ? nests.map((nest, n) => nestButton(table, turn, nest, n)) : pieces(table, turn),
      draw && h("button.primary", { onclick: () => turn.play(draw) }, t("draw")),
      mayAsk && h("button.ask", askProps, t("hint")),
    ),
    h("div.hint", { "aria-live": "polite" }, turn.hint && hint(turn)),
    bag(table.state),
    neutral(table),
  );
}

/** What the mover has drawn or, failing that, may play from the hand. */
function pieces({ state }, turn) {
  const shown = state.drawn.length ? state.drawn : turn.colours;
  const piece = (colour, index) => {
    const props = {
      "aria-label": colourName(colour),
      "aria-pressed": colour === turn.colour && shown.indexOf(colour) === index,
      disabled: !turn.colours.includes(colour),
      onclick: () => turn.pick(colour),
    };
    return h("button.piece", props, macaron(colour));
  };
  const label = t(state.drawn.length ? "drawn" : "fromHand");
  if (!shown.length) return null;
  return h(
    "div.pieces",
    { role: "group", "aria-label": label },
    shown.map(piece),
    h("small", {}, label),
  );
}

function nestButton({ state }, turn, action, index) {
  const mediums = action.areas?.map((area) => state.mediums[area]);
  const pair = mediums?.map((piece) => nested(piece, "medium"));
  return h(
    "button.nest",
    {
      key: `${state.growing.area} ${index}`,
      grab: index === 0,
      title: mediums?.map((piece) => pieceName(piece, "medium")).join(" + "),
      onclick: () => turn.play(action),
    },
    h("span.duo", {}, pair ?? action.colours.map((colour) => macaron(colour))),
    actionName(action),
  );
}

function hint(turn) {
  const { moves } = turn.hint;
  if (!moves) return h("p", {}, t("hint.thinking"));
  const move = ({ action, win_chance }) =>
    h(
      "button",
      { onclick: () => turn.play(action) },
      action.colour && macaron(action.colour),
      h("span", {}, actionName(action)),
      h("strong", {}, measured(Math.round(win_chance * 100), "percent", "short")),
    );
  return [h("p", {}, t("hint.chances")), moves.slice(0, HINTS_SHOWN).map(move)];
}

/** A colour that nobody plays still grows, and can end the match by running out. */
function neutral({ state, view }) {
  const colour = state.colours[view.seats.length];
  if (!colour) return null;
  const label = h("small", {}, t("neutral", { colour: colourName(colour) }));
  const mediums = h("small", {}, t("mediums", { n: state.hands[colour].medium }));
  return h("p.neutral", {}, label, macaron(colour), mediums);
}

function bag({ bag, colours }) {
  const count = (colour) => {
    const label = `${colourName(colour)} ${bag[colour]}`;
    return h("span.count", { role: "img", "aria-label": label }, macaron(colour), bag[colour]);
  };
  return h("p.bag", {}, h("small", {}, t("bag")), colours.map(count));
}

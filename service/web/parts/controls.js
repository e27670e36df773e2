// The controls that forms are made of.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 32;

let lastTouch = null;
let isSecondTap = false;
let lastClicked = null;

// A mouse's clicks are counted in `detail`, but not every phone counts taps.
addEventListener("pointerdown", (event) => {
  const touch = event.pointerType === "touch" ? event : null;
  isSecondTap =
    Boolean(touch && lastTouch) &&
    touch.timeStamp - lastTouch.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(touch.x - lastTouch.x, touch.y - lastTouch.y) < DOUBLE_TAP_PIXELS;
  lastTouch = touch;
});

export const heading = (text) => h("h1", { tabindex: -1, "data-anchor": true }, text);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** The screen can change between the halves of a double click or tap, which must act only once. */
export const singleClick = (act) => (event) => {
  const isKeyboard = event.detail === 0;
  if (isKeyboard || (event.detail === 1 && !isSecondTap)) act();
};

const controlOf = (element) => element.closest("button, a, summary");

/** If the first half of a double click took its button away, the second must press nothing. */
export function ignoreStrayClick(event) {
  if (event.detail < 2 && !(event.detail && isSecondTap)) lastClicked = event.target;
  else if (lastClicked && controlOf(lastClicked) !== controlOf(event.target)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function form(name, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(name, { onsubmit }, children);
}

export function textInput(value, change, props) {
  const oninput = (event) => {
    change(event.target.value);
    redraw();
  };
  return h("input", { type: "text", dir: "auto", autocomplete: "off", ...props, value, oninput });
}

export function nameField(name, change) {
  const props = { required: true, maxlength: 40, pattern: ".*\\S.*", autocomplete: "nickname" };
  return field(t("yourName"), textInput(name, change, props));
}

export function checkbox(label, checked, change) {
  const onchange = (event) => {
    change(event.target.checked);
    redraw();
  };
  return h("label.checkbox", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/** `choices` are pairs of a value, of any type, and its label. */
export function select(chosen, choices, change, props) {
  const onchange = (event) => {
    change(choices[event.target.selectedIndex][0]);
    redraw();
  };
  const options = choices.map(([value, label]) => h("option", { value: String(value) }, label));
  return h("select", { ...props, value: String(chosen), onchange }, options);
}

/** A button that unfolds what it is about, such as a question to confirm. */
export function unfolding(label, ...children) {
  return h("details.unfolding", {}, h("summary", {}, label), h("div", {}, children));
}

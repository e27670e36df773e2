// Where a join code is typed, or a whole link is pasted.

import { h } from "../dom.js";
import { t } from "../words/words.js";
import { field, form, textInput } from "./controls.js";

let typed = "";

function open() {
  const [fragment] = typed.match(/#\/\w+(\/[\w-]+)+/) ?? [];
  const code = typed.replace(/[^a-z0-9]/gi, "").slice(0, 32);
  location.hash = fragment ?? `#/join/${code}`;
  typed = "";
}

export function codeBox() {
  const props = { required: true, pattern: ".*[A-Za-z0-9].*", spellcheck: "false" };
  const input = textInput(typed, (text) => (typed = text), props);
  return form("form.inline.by-code", open, field(t("haveCode"), input), h("button", {}, t("join")));
}

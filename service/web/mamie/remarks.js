// A line of argument to send with an action: a challenge's reason, an appeal or a defence.

import { tab } from "../client/memory.js";
import { h } from "../dom.js";
import { field, form, textInput } from "../parts/controls.js";
import { t } from "../words/words.js";

const LONGEST_REMARK = 500;

export function remarkForm(table, action, button = "button") {
  const { id, you } = table.view;
  const name = `remark.${id}.${you}.${action.type}.${action.entry}`;
  const text = tab.get(name) ?? "";
  const input = textInput(text, (typed) => tab.set(name, typed), { maxlength: LONGEST_REMARK });
  return form(
    "form.inline.remark",
    () => table.act({ ...action, text }),
    field(t(`${action.type}.label`), input),
    h(button, {}, t(`${action.type}.send`)),
  );
}

// A line of argument to send with an action: a challenge's reason, an appeal or a defence. It is
// kept in the tab until the server has it, and is shown to its writer if the table moves on first.

import { tab } from "../client/memory.js";
import { h, redraw } from "../dom.js";
import { field, form, singleClick, textInput } from "../parts/controls.js";
import { t } from "../words/words.js";

const LONGEST_REMARK = 500;

const storeName = ({ view }) => `remarks.${view.id}.${view.you}`;
const allKept = (table) => tab.get(storeName(table)) ?? [];
const isFor = (action) => (remark) => remark.type === action.type && remark.entry === action.entry;

function forget(table, action) {
  const others = allKept(table).filter((remark) => !isFor(action)(remark));
  tab.set(storeName(table), others);
  redraw();
}

function keep(table, { type, entry }, text) {
  const answer = table.state.entries.find(({ id }) => id === entry).text;
  forget(table, { type, entry });
  tab.set(storeName(table), [...allKept(table), { type, entry, answer, text }]);
}

async function send(table, action, text) {
  if (await table.act({ ...action, text })) forget(table, action);
}

export function remarkForm(table, action) {
  const { type, entry } = action;
  const text = allKept(table).find(isFor(action))?.text ?? "";
  const isSending = table.isSending(type, { entry });
  const input = textInput(text, (typed) => keep(table, action, typed), {
    maxlength: LONGEST_REMARK,
    required: type === "defend",
    readonly: isSending,
    enterkeyhint: "send",
  });
  return form(
    "form.inline.remark",
    () => send(table, action, text),
    field(t(`${type}.label`), input),
    h("button.primary", { "aria-disabled": isSending }, t(isSending ? "sending" : `${type}.send`)),
  );
}

/** A form behind a label. It comes back unfolded if something was typed in it. */
export function foldedRemarkForm(table, action, label) {
  const onclick = ({ target: { parentNode: details } }) =>
    requestAnimationFrame(() => details.open && details.scrollIntoView({ block: "nearest" }));
  return h(
    "details.unfolding",
    { open: allKept(table).some(isFor(action)) },
    h("summary", { onclick }, label),
    h("div", {}, remarkForm(table, action)),
  );
}

/** An empty defence lets a vote close without waiting for its deadline. */
export function waiveDefence(table, action) {
  const onclick = singleClick(() => send(table, action, ""));
  return h("button.quiet", { onclick }, t("defend.waive"));
}

/** What the player was writing for an action that can no longer be sent. */
export function unsentRemarks(table) {
  const isStranded = ({ type, entry, text }) =>
    text.trim() && !table.legal(type, { entry }).length && !table.isSending(type, { entry });
  return table.isReplay ? [] : allKept(table).filter(isStranded);
}

export function unsentRemark(table, remark) {
  const dismiss = { onclick: () => forget(table, remark), "aria-label": t("dismiss") };
  return h(
    "div.callout.unsent",
    { key: `${remark.type} ${remark.entry}`, role: "status" },
    h("p", {}, t(`${remark.type}.unsent`, remark), " ", h("q", { dir: "auto" }, remark.text)),
    h("button.quiet", dismiss, "×"),
  );
}

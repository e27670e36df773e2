// The slate: one answer for each category, and whether the server has them.

import { h } from "../dom.js";
import { singleClick, textInput } from "../parts/controls.js";
import { secondsTo } from "../parts/countdown.js";
import { listed, t } from "../words/words.js";

const LONGEST_ANSWER = 200;

export function slate(table, drafts) {
  const { categories, language, round, slate: saved } = table.state;
  const [lock] = table.legal("lock");
  const isOpen = table.legal("write").length > 0 && !drafts.isFinishing;
  const unsaved = table.live ? drafts.unsaved : {};
  const isCutOff = drafts.isFailing || !table.feed.connected;

  const line = (category, index) => {
    const n = index + 1;
    const input = textInput(unsaved[n] ?? saved?.[index] ?? "", (text) => drafts.type(n, text), {
      readonly: !isOpen,
      grab: isOpen && index === 0,
      maxlength: LONGEST_ANSWER,
      enterkeyhint: "next",
      spellcheck: "false",
      onkeydown: nextOnEnter,
    });
    const marks = { unsaved: isCutOff && n in unsaved };
    return h("li", { marks }, h("label", {}, h("bdi", {}, category), saved && input));
  };

  const finish = singleClick(() => drafts.finish(() => table.act(lock)));
  const trouble = !drafts.isSaved && savingTrouble(table, unsaved, isCutOff);
  const progress = t(drafts.isSaved ? "slate.saved" : "slate.saving");
  return h(
    "section.slate",
    { key: `slate ${round}`, "aria-label": t("slate"), marks: { shut: !isOpen } },
    h("ol", { lang: language }, categories.map(line)),
    lock &&
      h(
        "div.finish",
        {},
        h("small.saved", { marks: { trouble } }, trouble || progress),
        h("span.spoken", { role: "status" }, trouble && t("slate.trouble")),
        h(
          "button.primary",
          { onclick: finish, "aria-disabled": drafts.isFinishing },
          t(drafts.isFinishing ? "sending" : "slate.lock"),
        ),
      ),
  );
}

function savingTrouble(table, unsaved, isCutOff) {
  const answers = Object.values(unsaved).filter(Boolean);
  if (answers.length && secondsTo(table.view.deadline, table.now) === 0) {
    return t("slate.late", { answers: listed(answers) });
  }
  return isCutOff && t("slate.cutOff", { n: Object.keys(unsaved).length });
}

/** Names the answers that were typed, but did not reach the server before the slate closed. */
export function missedAnswers(table, drafts) {
  if (!drafts.missed) return null;
  const { round, answers } = drafts.missed;
  const { state } = table;
  const { categories } = state.round === round ? state : state.rounds[round - 1];
  const line = ([n, text]) =>
    h("li", {}, h("bdi.answer", {}, text), " ", h("small", {}, h("bdi", {}, categories[n - 1])));
  const dismiss = { onclick: () => drafts.dismissMissed(), "aria-label": t("dismiss") };
  return h(
    "div.callout.warning.missed",
    { key: "missed", role: "alert", reveal: true },
    h(
      "div",
      {},
      h("strong", {}, t("slate.missed", { n: Object.keys(answers).length })),
      h("ul", { lang: state.language }, Object.entries(answers).map(line)),
    ),
    h("button.quiet", dismiss, "×"),
  );
}

function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const stops = [...event.target.closest(".slate").querySelectorAll("input, button")];
  stops[stops.indexOf(event.target) + 1]?.focus();
}

// The slate: one answer for each category.

import { h } from "../dom.js";
import { textInput } from "../parts/controls.js";
import { t } from "../words/words.js";

const LONGEST_ANSWER = 200;

export function slate(table, drafts) {
  const { categories, language, round, slate: saved } = table.state;
  const [lock] = table.legal("lock");
  const isOpen = table.legal("write").length > 0;

  const line = (category, index) => {
    const n = index + 1;
    const input = textInput(
      drafts.answer(n) ?? saved?.[index] ?? "",
      (text) => drafts.type(n, text),
      {
        readonly: !isOpen,
        grab: isOpen && index === 0,
        maxlength: LONGEST_ANSWER,
        enterkeyhint: "next",
        spellcheck: "false",
        onkeydown: nextOnEnter,
      },
    );
    return h("li", {}, h("label", {}, h("bdi", {}, category), saved && input));
  };

  const finish = async () => {
    await drafts.save();
    await table.feed.act(lock);
  };
  return h(
    "section.slate",
    { key: `slate ${round}`, "aria-label": t("slate"), marks: { shut: !isOpen } },
    h("ol", { lang: language }, categories.map(line)),
    lock &&
      h(
        "div.finish",
        {},
        h("small.saved", {}, t(drafts.isSaved ? "slate.saved" : "slate.saving")),
        h("button.primary", { onclick: () => table.run(finish) }, t("slate.lock")),
      ),
  );
}

function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const stops = [...event.target.closest(".slate").querySelectorAll("input, button")];
  stops[stops.indexOf(event.target) + 1]?.focus();
}

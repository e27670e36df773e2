// Making a deck for the word game, from a pasted list or a file.

import { catalogue, reloadDecks } from "../client/catalogue.js";
import { request } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { appKey, appKeyField, KEY_REFUSALS } from "../parts/app-key.js";
import { field, form, heading, textInput, unfolding } from "../parts/controls.js";
import { loaded } from "../parts/loading.js";
import { TaskRunner } from "../parts/notice.js";
import { t } from "../words/words.js";
import { presetDeck } from "./setup.js";

const REFUSALS = { ...KEY_REFUSALS, too_large: "deck.tooLarge", limit_reached: "deck.tooMany" };

export function deckScreen() {
  const tasks = new TaskRunner();
  const given = { name: "", letters: "" };
  let pasted = "";
  let file, deck;
  let errors = [];

  async function upload() {
    const query = new URLSearchParams(Object.entries(given).filter(([, value]) => value.trim()));
    const sent = { file: file ?? new Blob([pasted]), token: appKey() };
    errors = [];
    try {
      deck = await request("POST", `/decks?${query}`, sent);
    } catch (refusal) {
      errors = Object.entries(refusal.errors ?? {}).map(([at, all]) => `${at}: ${all.join(" ")}`);
      if (errors.length) return;
      throw refusal;
    }
    presetDeck(deck.id);
    await reloadDecks();
  }

  function fields() {
    const text = (name) =>
      field(
        t(`deck.${name}`),
        textInput(given[name], (typed) => (given[name] = typed), { maxlength: 100 }),
      );
    const oninput = ({ target }) => (pasted = target.value);
    const onchange = ({ target }) => {
      [file] = target.files;
      redraw();
    };
    const list = { rows: 6, dir: "auto", required: true, disabled: Boolean(file) };
    return form(
      "form.card.narrow",
      () => tasks.run(upload, { special: REFUSALS }),
      heading(t("deck.own")),
      h("p.lead", {}, t("deck.how")),
      errors.length > 0 &&
        h("div.caution", { role: "alert", reveal: true }, t("deck.refused"), inEnglish(errors)),
      field(t("deck.paste"), h("textarea", { ...list, value: pasted, oninput })),
      field(t("deck.file"), h("input", { type: "file", onchange })),
      h("div.fields", {}, text("name"), text("letters")),
      appKeyField(),
      h("div.next", {}, h("button.primary.big", { "aria-busy": tasks.busy }, t("deck.upload"))),
    );
  }

  const accepted = () =>
    h(
      "section.card.narrow",
      {},
      heading(deck.name),
      h("p.lead", {}, t("deck.made", { n: deck.card_count, letters: deck.letters })),
      deck.notices.length > 0 &&
        h("div.caution", {}, unfolding(t("deck.notices"), inEnglish(deck.notices))),
      h("div.next", {}, h("a.button.primary.big", { href: "#/" }, t("deck.play"))),
    );

  return {
    draw: () => loaded([catalogue], () => (deck && !tasks.busy ? accepted() : fields())),
    title: () => t("deck.own"),
  };
}

/** The service words these itself, and gives them no codes. */
function inEnglish(lines) {
  return h(
    "ul",
    { lang: "en" },
    lines.map((line) => h("li", {}, line)),
  );
}

// The day's puzzle, before an attempt at it.

import { catalogue } from "../client/catalogue.js";
import { browser } from "../client/memory.js";
import { signIn } from "../client/player.js";
import { attemptPuzzle } from "../client/puzzles.js";
import { Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { appKey, appKeyField, KEY_REFUSALS } from "../parts/app-key.js";
import { form, heading, nameField } from "../parts/controls.js";
import { loaded } from "../parts/loading.js";
import { TaskRunner } from "../parts/notice.js";
import { language, t } from "../words/words.js";

export function puzzleScreen() {
  const tasks = new TaskRunner();
  const daily = new Resource((get) => get("/puzzles/daily"));
  let name = browser.get("name") ?? "";

  async function attempt() {
    await signIn(name.trim());
    await attemptPuzzle(daily.value.id, name.trim(), appKey());
  }

  function content(_, { date, difficulty, turns }) {
    const day = new Date(date).toLocaleDateString(language(), {
      dateStyle: "long",
      timeZone: "UTC",
    });
    return form(
      "form.card.narrow",
      () => tasks.run(attempt, { special: KEY_REFUSALS }),
      h("div.art.banner", { "aria-hidden": true }, GAMES.macaryoshka.cover()),
      heading(t("puzzle")),
      h("p.lead", {}, `${day} · ${t(`difficulty.${difficulty}`)}`),
      h("p", {}, t("puzzle.open", { n: turns })),
      nameField(name, (typed) => (name = typed)),
      appKeyField(),
      h("div.next", {}, h("button.primary.big", { "aria-busy": tasks.busy }, t("puzzle.try"))),
    );
  }

  return {
    draw: () => loaded([catalogue, daily], content),
    title: () => t("puzzle"),
    close: () => daily.close(),
  };
}

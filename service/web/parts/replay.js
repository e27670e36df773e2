// Stepping through a match that has ended. The export lists the steps, and `?at=` shows each.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { narrate } from "./chronicle.js";
import { showRefusal } from "./notice.js";

const ICONS = {
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  back: "M17 5v14L6 12z",
  forward: "M7 5v14l11-7z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
};
const UNSEEN = ["hint_requested", "slate_saved", "passed", "rematch_created", "clock_advanced"];

const isUnseen = (event) => UNSEEN.includes(event.type);

export class Replay {
  /** The step on the table. It changes only with the view, so the two cannot disagree. */
  step = 0;
  #wanted = 0;
  #views = new Map();
  #isLoading = false;

  static async of(feed, game) {
    const { steps } = await feed.request("GET", "/export");
    const start = steps.findIndex(({ events }) => events.some((e) => e.type === "match_started"));
    const shown = steps.slice(start).filter(({ events }) => !events.every(isUnseen));
    const replay = new Replay(
      feed,
      game,
      shown.map(({ events }) => events),
    );
    await replay.#fetch(0);
    replay.review = game.review?.(feed);
    return replay;
  }

  /** `steps` are the events of each. */
  constructor(feed, game, steps) {
    Object.assign(this, { feed, game, steps, versions: steps.map((events) => events.at(-1).id) });
  }

  get view() {
    return this.#views.get(this.step);
  }

  close() {
    this.review?.close();
  }

  async #fetch(step) {
    this.#views.set(step, await this.feed.request("GET", `?at=${this.versions[step]}`));
  }

  /** One request at a time, so that dragging the slider does not ask for every step on the way. */
  async go(step) {
    this.#wanted = Math.max(0, Math.min(step, this.steps.length - 1));
    redraw();
    if (this.#views.has(this.#wanted)) this.step = this.#wanted;
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      while (!this.#views.has(this.#wanted)) await this.#fetch(this.#wanted);
      this.step = this.#wanted;
    } catch (refusal) {
      this.#wanted = this.step;
      showRefusal(refusal);
    } finally {
      this.#isLoading = false;
      redraw();
    }
  }

  draw(table, leave) {
    const [wanted, last] = [this.#wanted, this.steps.length - 1];
    const button = (name, to, isEnd) => {
      const props = { "aria-label": t(`replay.${name}`), "aria-disabled": isEnd };
      const icon = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: ICONS[name] }));
      return h("button", { ...props, grab: name === "forward", onclick: () => this.go(to) }, icon);
    };
    const position = (step) => t("replay.step", { n: step + 1, of: last + 1 });
    const slider = h("input", {
      type: "range",
      max: last,
      value: String(wanted),
      "aria-label": t("replay.slider"),
      "aria-valuetext": position(wanted),
      oninput: ({ target }) => this.go(target.valueAsNumber),
    });
    const isLoading = wanted !== this.step;
    const said = isLoading ? t("replay.loading", { n: wanted + 1 }) : this.#story(table);
    return h(
      "section.card.replay",
      { "aria-busy": isLoading },
      h("h2", {}, position(this.step)),
      h("button.quiet", { onclick: leave }, t("replay.leave")),
      h(
        "div.move",
        { role: "status", tabindex: 0 },
        h("p", {}, said),
        !isLoading && this.review?.verdict(table),
      ),
      h("div.timeline", {}, this.review?.graph(table, this), slider),
      h(
        "div.steps",
        {},
        button("first", 0, wanted === 0),
        button("back", wanted - 1, wanted === 0),
        button("forward", wanted + 1, wanted === last),
        button("last", last, wanted === last),
      ),
    );
  }

  #story(table) {
    const [{ id: first }] = this.steps[this.step];
    const events = table.events.filter(({ id }) => id >= first);
    const lines = events.map((event) => narrate(event, table, this.game));
    return [...lines, table.view.result && table.situation].filter(Boolean).join(" ");
  }
}

// Stepping through a match that has ended. The export lists the steps, and `?at=` shows each.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { showRefusal } from "./notice.js";

const ICONS = {
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  back: "M17 5v14L6 12z",
  forward: "M7 5v14l11-7z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
};
const UNSEEN = ["hint_requested", "slate_saved", "passed", "rematch_created", "clock_advanced"];

export class Replay {
  #views = new Map();
  #step = 0;

  static async of(feed) {
    const { steps } = await feed.request("GET", "/export");
    const start = steps.findIndex(({ events }) => events.some((e) => e.type === "match_started"));
    const shown = steps.slice(start).filter(({ events }) => !events.every(isUnseen));
    const replay = new Replay(
      feed,
      shown.map(({ events }) => events.at(-1).id),
    );
    await replay.#go(0);
    return replay;
  }

  constructor(feed, versions) {
    Object.assign(this, { feed, versions, view: null });
  }

  async #go(step) {
    this.#step = step = Math.max(0, Math.min(step, this.versions.length - 1));
    redraw();
    if (!this.#views.has(step)) {
      this.#views.set(step, await this.feed.request("GET", `?at=${this.versions[step]}`));
    }
    this.view = this.#views.get(this.#step) ?? this.view;
    redraw();
  }

  draw(leave) {
    const [step, last] = [this.#step, this.versions.length - 1];
    const go = (to) => this.#go(to).catch(showRefusal);
    const button = (name, to, isEnd) => {
      const props = { "aria-label": t(`replay.${name}`), "aria-disabled": isEnd };
      const icon = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: ICONS[name] }));
      return h("button", { ...props, grab: name === "forward", onclick: () => go(to) }, icon);
    };
    const position = t("replay.step", { n: step + 1, of: last + 1 });
    return h(
      "section.card.replay",
      { "aria-busy": this.view !== this.#views.get(step) },
      h("h2", {}, position),
      h("button.quiet", { onclick: leave }, t("replay.leave")),
      h("input", {
        type: "range",
        max: last,
        value: String(step),
        "aria-label": t("replay.slider"),
        "aria-valuetext": position,
        oninput: ({ target }) => go(target.valueAsNumber),
      }),
      h(
        "div.steps",
        {},
        button("first", 0, step === 0),
        button("back", step - 1, step === 0),
        button("forward", step + 1, step === last),
        button("last", last, step === last),
      ),
    );
  }
}

const isUnseen = (event) => UNSEEN.includes(event.type);

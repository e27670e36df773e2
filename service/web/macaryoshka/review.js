// The server's review of an ended match, as the replay shows it.

import { pause } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { t } from "../words/words.js";
import { chanceGraph } from "./graph.js";
import { macaron } from "./macaron.js";
import { actionName, percent } from "./phrases.js";

const POLL_SECONDS = 1;
const FAULTS = ["inaccuracy", "mistake", "blunder"];
const NOTABLE_LUCK = 0.05;

export class Review {
  #resource;

  constructor(feed) {
    let isAsked = false;
    const load = async (_, signal) => {
      const review = await feed.request(isAsked ? "GET" : "POST", "/review", {
        signal,
        once: true,
      });
      isAsked = true;
      return review;
    };
    const wait = ({ status }, signal) => status !== "done" && pause(POLL_SECONDS, signal);
    this.#resource = new Resource(load, wait);
  }

  close() {
    this.#resource.close();
  }

  get #done() {
    return this.#resource.value?.status === "done" ? this.#resource.value : null;
  }

  #stepAt(version) {
    return this.#done?.steps.find((step) => step.version === version);
  }

  #chancesAt(version) {
    const { steps, win_chances_at_start } = this.#done;
    return steps.findLast((step) => step.version <= version)?.win_chances ?? win_chances_at_start;
  }

  /** The action that should have been played in place of the one on the table, if it mattered. */
  betterMove({ view }) {
    const step = this.#stepAt(view.version);
    return FAULTS.includes(step?.verdict) ? step.best : null;
  }

  /** What the review makes of the action on the table. */
  verdict(table) {
    const step = this.#stepAt(table.view.version);
    if (!step) return null;
    const better = this.betterMove(table);
    const luck = step.luck[step.seat];
    const remarks = [
      step.missed_win && t("review.missedWin"),
      better && t("review.better", { move: actionName(better), loss: percent(step.loss) }),
      Math.abs(luck) >= NOTABLE_LUCK && t(luck > 0 ? "review.lucky" : "review.unlucky"),
    ];
    return h("p.verdict", {}, verdictTag(step), " ", remarks.filter(Boolean).join(" "));
  }

  /** Everybody's chance of winning after each of the replay's steps. */
  graph(table, { versions, step }) {
    if (!this.#done) return null;
    const chances = versions.map((version) => this.#chancesAt(version));
    const share = (chance, seat) => `${table.name(seat)} ${percent(chance)}`;
    return chanceGraph({
      chances,
      colours: table.state.colours,
      marked: this.#done.turning_points.map((version) => versions.indexOf(version)),
      cursor: step,
      caption: t("review.chances", { chances: chances[step].map(share).join(" · ") }),
    });
  }

  summary(table, replay) {
    const state = this.#resource.refusal ? "review.none" : "review.pending";
    return h(
      "section.card.review",
      {},
      h("h2", {}, t("review")),
      this.#done
        ? [this.#seats(table), h("small", {}, t("review.key")), this.#turningPoints(table, replay)]
        : h("p", { role: "status" }, t(state)),
    );
  }

  #seats(table) {
    const row = ({ seat, accuracy, luck }) =>
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          h("div", {}, macaron(table.state.colours[seat]), h("bdi", {}, table.name(seat))),
        ),
        h("td", {}, accuracy === null ? "–" : percent(accuracy)),
        h("td", {}, percent(luck, "exceptZero")),
      );
    const title = (column) => h("th", { scope: "col" }, t(`column.${column}`));
    const titles = h("tr", {}, ["player", "accuracy", "luck"].map(title));
    return h("table", {}, h("thead", {}, titles), h("tbody", {}, this.#done.seats.map(row)));
  }

  #turningPoints(table, replay) {
    const point = (version) => {
      const step = this.#stepAt(version);
      const index = replay.versions.indexOf(version);
      const [from, to] = [version - 1, version].map((at) =>
        percent(this.#chancesAt(at)[step.seat]),
      );
      const values = { name: table.name(step.seat), move: actionName(step.action) };
      const onclick = ({ currentTarget }) => {
        replay.go(index);
        currentTarget.closest(".match").scrollIntoView();
      };
      return h(
        "button",
        { onclick, "aria-current": index === replay.step ? "step" : null },
        h(
          "span",
          {},
          t("review.point", values),
          h("small", {}, t("review.swing", { n: index + 1, from, to })),
        ),
        verdictTag(step),
      );
    };
    const points = this.#done.turning_points.map(point);
    return points.length > 0 && [h("h3", {}, t("review.points")), h("div.turning", {}, points)];
  }
}

function verdictTag({ verdict }) {
  const marks = { fault: FAULTS.includes(verdict), best: verdict === "best" };
  return h("span.tag", { marks }, t(`verdict.${verdict}`));
}

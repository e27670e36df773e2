// Telling the player that something was refused, by its code: a `detail` is for developers.

import { Refusal } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";

const SHOWN_MS = 12_000;

let shown = null;
let timer;

function showNotice(key) {
  shown = key;
  clearTimeout(timer);
  if (key) timer = setTimeout(clearNotice, SHOWN_MS);
  redraw();
}

export const clearNotice = () => showNotice(null);

/** `special` names the phrases for codes that mean something particular to the caller. */
export function showRefusal(refusal, special = {}) {
  if (!(refusal instanceof Refusal)) throw refusal;
  const known = [special[refusal.code], `refusal.${refusal.code}`].find((key) => t(key));
  showNotice(known ?? (refusal.isPassing ? "refusal.offline" : "refusal.other"));
}

/** Runs what the player asks for, and shows its refusal. */
export class TaskRunner {
  #running = new Set();

  get busy() {
    return this.#running.size > 0;
  }

  /**
   * One at a time for each `version` of a match: a stream can show a request's outcome while its
   * answer is still on the way, and the player may then make another.
   */
  async run(work, { special, version } = {}) {
    if (this.#running.has(version)) return;
    this.#running.add(version);
    clearNotice();
    try {
      await work();
    } catch (refusal) {
      showRefusal(refusal, special);
    } finally {
      this.#running.delete(version);
      redraw();
    }
  }
}

export function notice() {
  const close = h("button.quiet", { onclick: clearNotice, "aria-label": t("dismiss") }, "×");
  return h("div.notices", { role: "alert" }, shown && h("p.notice", {}, t(shown), close));
}

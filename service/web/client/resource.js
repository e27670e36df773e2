// Something read from the API for a screen, and kept up to date through any outage.

import { redraw } from "../dom.js";
import { pause, Refusal, request } from "./requests.js";

const HIDDEN_SECONDS = 15;
const LONGEST_BACKOFF_SECONDS = 5;
const UPSETS = ["online", "visibilitychange"];

export class Resource {
  /** Undefined until it has been read. */
  value;
  connected = true;
  /** The refusal that ended the reading, if one has. */
  refusal = null;
  #leg;
  #closed = false;

  /**
   * `load(get, signal)` gives the value, where `get(path, token)` is one attempt at a GET.
   * `wait(value, signal)` gives a promise of when to read it again, or nothing if that is the end.
   */
  constructor(load, wait = () => null) {
    for (const upset of UPSETS) addEventListener(upset, this.refresh);
    this.#follow(load, wait);
  }

  close() {
    this.#closed = true;
    for (const upset of UPSETS) removeEventListener(upset, this.refresh);
    this.refresh();
  }

  refresh = () => this.#leg.abort();

  async #follow(load, wait) {
    let failures = 0;
    while (!this.#closed) {
      this.#leg = new AbortController();
      const { signal } = this.#leg;
      const get = (path, token) => request("GET", path, { token, signal, once: true });
      try {
        this.value = await load(get, signal);
        [this.connected, failures] = [true, 0];
        redraw();
        const waiting = wait(this.value, signal);
        if (!waiting) this.close();
        await waiting;
        if (document.hidden) await pause(HIDDEN_SECONDS, signal);
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (signal.aborted) continue;
        this.connected = !refusal.isPassing;
        if (!refusal.isPassing) {
          this.refusal = refusal;
          this.close();
        }
        redraw();
        const backoff = Math.min(2 ** failures++, LONGEST_BACKOFF_SECONDS);
        await pause(Math.max(backoff, refusal.retryAfter), signal);
      }
    }
  }
}

/** For a `catch`: a refusal that is final gives `value`, and an outage is still thrown. */
export const orElse = (value) => (refusal) => {
  if (!(refusal instanceof Refusal) || refusal.isPassing) throw refusal;
  return value;
};

// Saving a slate as it is typed. What the server has not yet confirmed is kept in the browser, and
// is shown in place of the view's slate, so that no view, outage or closed tab takes a word away.

import { browser } from "../client/memory.js";
import { redraw } from "../dom.js";
import { secondsTo } from "../parts/countdown.js";
import { showRefusal } from "../parts/notice.js";

const PAUSE_MS = 400;
const RETRY_MS = 1000;
const UNANSWERED_MS = 2500;
const LAST_SECONDS = 3;
const MOST_SEATS_KEPT = 10;
const OVERTAKEN = ["stale_action", "illegal_action", "match_over"];
const NOTHING = { round: 0, unsaved: {}, missed: null };

export class Drafts {
  /** Whether the latest attempt to save got no answer. */
  isFailing = false;
  /** Whether the player has finished, and the slate is to be locked once it is saved. */
  isFinishing = false;
  #feed;
  #key;
  /** The `round`, its `unsaved` answers by category, and those that `missed` a deadline. */
  #kept;
  #sequence = 0;
  #timer;
  #due = Infinity;
  #onSaved = null;
  #closed = false;

  constructor(feed) {
    this.#feed = feed;
    this.#key = `${feed.id}.${feed.view.you}`;
    this.#kept = browser.get("drafts")?.[this.#key] ?? NOTHING;
    addEventListener("online", this.#sendNow);
    addEventListener("visibilitychange", this.#sendNow);
    this.resume();
    this.#sendNow();
  }

  close() {
    removeEventListener("online", this.#sendNow);
    removeEventListener("visibilitychange", this.#sendNow);
    this.#closed = true;
    this.#sendNow();
  }

  get #template() {
    return this.#feed.view.legal_actions.find((action) => action.type === "write");
  }

  /** By category. */
  get unsaved() {
    return this.#kept.unsaved;
  }

  get isSaved() {
    return Object.keys(this.unsaved).length === 0;
  }

  /** Null, or the `round` and the `answers` that the server never got. */
  get missed() {
    return this.#kept.missed;
  }

  dismissMissed() {
    this.#keep({ missed: null });
  }

  type(category, text) {
    this.#keep({ unsaved: { ...this.unsaved, [category]: text } });
    const isLate = secondsTo(this.#feed.view.deadline, this.#feed.now()) <= LAST_SECONDS;
    this.#sendWithin(isLate ? 0 : PAUSE_MS);
  }

  /** Calls `lock` once all is saved, unless the time for writing ends first. */
  finish(lock) {
    this.isFinishing = true;
    this.#onSaved = async () => {
      this.#onSaved = null;
      await lock();
      this.isFinishing = false;
      redraw();
    };
    if (this.isSaved) this.#onSaved();
    else this.#sendNow();
    redraw();
  }

  /** After any news of the match: once a slate has closed, what is unsaved has missed it. */
  resume() {
    const round = this.#template?.round ?? 0;
    if (round === this.#kept.round) return;
    [this.#onSaved, this.isFinishing, this.isFailing] = [null, false, false];
    const missed = this.#lost() ?? (round ? null : this.missed);
    this.#keep({ round, unsaved: {}, missed });
  }

  /** A draft can have arrived although its answer did not, so the server's slate decides. */
  #lost() {
    const { state, you } = this.#feed.view;
    const { round, unsaved } = this.#kept;
    const slate = state.round === round ? state.slate : state.rounds[round - 1]?.slates[you];
    const lost = Object.entries(unsaved).filter(([n, text]) => text && text !== slate?.[n - 1]);
    return lost.length ? { round, answers: Object.fromEntries(lost) } : null;
  }

  #keep(changes) {
    this.#kept = { ...this.#kept, ...changes };
    const all = Object.entries(browser.get("drafts") ?? {}).filter(([key]) => key !== this.#key);
    if (!this.isSaved || this.missed) all.push([this.#key, this.#kept]);
    browser.set("drafts", Object.fromEntries(all.slice(-MOST_SEATS_KEPT)));
    redraw();
  }

  #sendWithin(milliseconds) {
    const due = performance.now() + milliseconds;
    if (this.#closed || due >= this.#due) return;
    clearTimeout(this.#timer);
    [this.#due, this.#timer] = [due, setTimeout(this.#sendNow, milliseconds)];
  }

  /**
   * Each attempt carries all that is unsaved, and waits for no earlier one, which may hang. The
   * rising `sequence` keeps an earlier one from overwriting it.
   */
  #sendNow = async () => {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    if (this.isSaved || this.#feed.refusal) return;
    const [template, answers] = [this.#template, this.unsaved];
    this.#sequence = Math.max(this.#sequence, this.#feed.view.state.sequence ?? 0) + 1;
    const sequence = this.#sequence;
    this.#sendWithin(UNANSWERED_MS);
    try {
      await this.#feed.act({ ...template, answers, sequence }, { once: true });
      this.isFailing = false;
      this.#forget(template.round, answers);
    } catch (refusal) {
      if (sequence === this.#sequence) this.#handleRefusal(refusal, template.round, answers);
    }
  };

  #handleRefusal(refusal, round, answers) {
    this.isFailing = refusal.isPassing;
    // It may be too late, or another tab may have sent a later draft. The view will say which.
    if (!refusal.isPassing) this.#feed.refresh();
    if (refusal.isPassing || OVERTAKEN.includes(refusal.code)) {
      this.#sendWithin(Math.max(RETRY_MS, refusal.retryAfter * 1000));
      redraw();
    } else {
      this.#forget(round, answers);
      showRefusal(refusal);
    }
  }

  #forget(round, answers) {
    if (round !== this.#kept.round) return;
    const newer = Object.entries(this.unsaved).filter(([n, text]) => text !== answers[n]);
    this.#keep({ unsaved: Object.fromEntries(newer) });
    if (this.isSaved) this.#onSaved?.();
  }
}

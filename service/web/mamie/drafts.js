// Saving a slate as it is typed. What the server has not yet confirmed is kept in the tab, and is
// shown in place of the view's slate, so that no view, reload or outage takes a word away.

import { tab } from "../client/memory.js";
import { redraw } from "../dom.js";
import { secondsTo } from "../parts/countdown.js";
import { showRefusal } from "../parts/notice.js";

const PAUSE_MS = 400;
const LAST_SECONDS = 3;

export class Drafts {
  #feed;
  #name;
  #round;
  #unsaved;
  #sequence = 0;
  #timer = null;
  #saving = null;

  constructor(feed) {
    this.#feed = feed;
    this.#name = `draft.${feed.id}.${feed.view.you}`;
    [this.#round, this.#unsaved] = tab.get(this.#name) ?? [0, {}];
    this.resume();
  }

  get #template() {
    return this.#feed.view.legal_actions.find((action) => action.type === "write");
  }

  get isSaved() {
    return Object.keys(this.#unsaved).length === 0;
  }

  answer(category) {
    return this.#unsaved[category];
  }

  /** After any news of the match. What could not be saved is tried again, or is too late. */
  resume() {
    const round = this.#template?.round ?? 0;
    if (round !== this.#round) {
      [this.#round, this.#unsaved] = [round, {}];
      this.#keep();
    }
    if (!this.isSaved && this.#feed.connected) this.#saveSoon();
  }

  type(category, text) {
    this.#unsaved[category] = text;
    this.#keep();
    this.#saveSoon();
  }

  #keep() {
    tab.set(this.#name, [this.#round, this.#unsaved]);
  }

  #saveSoon() {
    const isLate = secondsTo(this.#feed.view.deadline, this.#feed.now()) <= LAST_SECONDS;
    this.#timer ??= setTimeout(
      () => {
        this.#timer = null;
        this.save().catch(showRefusal);
      },
      isLate ? 0 : PAUSE_MS,
    );
  }

  /** Resolves once the server has all that was typed before the call. */
  async save() {
    while (this.#saving) await this.#saving.catch(() => {});
    if (this.isSaved) return;
    this.#saving = this.#send().finally(() => (this.#saving = null));
    await this.#saving;
  }

  async #send() {
    const answers = { ...this.#unsaved };
    this.#sequence = Math.max(this.#sequence, this.#feed.view.state.sequence ?? 0) + 1;
    try {
      await this.#feed.act({ ...this.#template, answers, sequence: this.#sequence });
    } catch (refusal) {
      // Sending it again would only be refused again, unless it was overtaken by another tab's.
      if (!refusal.isPassing && refusal.code !== "stale_action") this.#forget(answers);
      this.#feed.refresh();
      throw refusal;
    }
    this.#forget(answers);
  }

  #forget(answers) {
    for (const [category, text] of Object.entries(answers)) {
      if (this.#unsaved[category] === text) delete this.#unsaved[category];
    }
    this.#keep();
    redraw();
  }
}

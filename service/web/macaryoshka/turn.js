// What the player has in mind during a turn: a colour, a place on the board, and perhaps a hint.

import { pause, Refusal } from "../client/requests.js";
import { redraw } from "../dom.js";
import { showRefusal } from "../parts/notice.js";
import { isSameAction } from "../parts/outbox.js";

const POLL_SECONDS = 0.25;
const MOST_POLLS = 240;
const DELAY_MS = 700;

export class Turn {
  cursor = "A1";
  /** Null, or the hint for the position on the table. Its `moves` are null until it is done. */
  hint = null;
  #table;
  #position;
  #picked;
  #delayed = new WeakSet();

  see(table) {
    // Not the version, which asking for a hint moves on.
    const position = JSON.stringify(table.state);
    if (position !== this.#position || !table.live) this.hint = null;
    [this.#table, this.#position] = [table, position];
  }

  get colours() {
    return [...new Set(this.#table.legal("place").map((action) => action.colour))];
  }

  get colour() {
    return this.colours.includes(this.#picked) ? this.#picked : this.colours[0];
  }

  get hinted() {
    return this.hint?.moves?.[0].action;
  }

  /** Asking for a hint moves the version on, and the view in hand may not show that yet. */
  get #version() {
    return Math.max(this.#table.view.version, this.hint?.version ?? 0);
  }

  /** The move that has been played in this position, and is still on its way. */
  get sending() {
    const { outbox, live } = this.#table;
    return live && outbox.pending.findLast(({ version }) => version === this.#version)?.action;
  }

  isSending(action) {
    return isSameAction(action, this.sending);
  }

  /** Whether that move has been on its way for long enough to be worth a word. */
  get isDelayed() {
    const { sending } = this;
    return Boolean(sending) && (this.#delayed.has(sending) || !this.#table.feed.connected);
  }

  /** The ending that an action would bring about, if somebody else would win by it. */
  lossFrom(action) {
    const { ending_actions, you } = this.#table.view;
    const ending = ending_actions.find((each) => isSameAction(each.action, action));
    return ending && !ending.winners.includes(you) ? ending : null;
  }

  pick(colour) {
    this.#picked = colour;
    redraw();
  }

  moveTo(area) {
    this.cursor = area;
    redraw();
  }

  /**
   * These actions do not name their turn, so `If-Match` keeps a late one off a later turn. A move
   * that has not got through gives way to a newer one.
   */
  play(action) {
    this.#table.outbox.replace(action, this.#version);
    setTimeout(() => {
      this.#delayed.add(action);
      redraw();
    }, DELAY_MS);
  }

  async askForHint() {
    if (this.hint) return;
    const { feed } = this.#table;
    const hint = (this.hint = { moves: null });
    redraw();
    try {
      let answer = await feed.request("POST", "/hints");
      hint.version = answer.version;
      for (let polls = 0; answer.status !== "done"; polls++) {
        if (polls === MOST_POLLS) throw new Refusal({});
        await pause(POLL_SECONDS);
        if (this.hint !== hint) return;
        answer = await feed.request("GET", `/hints/${hint.version}`);
      }
      hint.moves = answer.moves;
      this.pick(this.hinted?.colour ?? this.#picked);
    } catch (refusal) {
      if (this.hint === hint) this.hint = null;
      showRefusal(refusal);
    }
  }
}

// The player's actions that the server has yet to answer. A screen draws them as done.

import { redraw } from "../dom.js";
import { clearNotice, showRefusal } from "./notice.js";

export const isSameAction = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Outbox {
  /** Oldest first. Each has its `action`, and the `version` that it is meant for, if any. */
  pending = [];
  #feed;

  constructor(feed) {
    this.#feed = feed;
  }

  /**
   * Sends an action after those before it, so that a pass cannot overtake a challenge. A ballot
   * waits only for ballots in the same vote. Resolves to whether the action was accepted.
   */
  append(action) {
    const before = this.pending.findLast((each) => each.action.vote === action.vote);
    if (before && isSameAction(before.action, action)) return before.accepted;
    return this.#add(action, undefined, before?.accepted);
  }

  /** Sends an action for this version in place of any other. `If-Match` lets only one land. */
  replace(action, version) {
    const before = this.pending.findLast((each) => each.version === version);
    if (before && isSameAction(before.action, action)) return before.accepted;
    before?.controller.abort();
    return this.#add(action, version);
  }

  #add(action, version, predecessor) {
    const item = { action, version, controller: new AbortController() };
    this.pending.push(item);
    item.accepted = this.#send(item, predecessor);
    clearNotice();
    return item.accepted;
  }

  async #send(item, predecessor) {
    const { signal } = item.controller;
    try {
      await predecessor;
      await this.#feed.act(item.action, { version: item.version, signal });
      return true;
    } catch (refusal) {
      if (signal.aborted) return false;
      // A refusal means that the view in hand may be out of date.
      this.#feed.refresh();
      showRefusal(refusal);
      return false;
    } finally {
      this.pending = this.pending.filter((each) => each !== item);
      redraw();
    }
  }
}

// Following one match: its latest view, all its events, its chat and its clock, through any outage.

import { pause, Refusal, request } from "./requests.js";

const SILENCE_SECONDS = 30;
const LONG_POLL_SECONDS = 10;
const HIDDEN_SECONDS = 3;
const LONGEST_BACKOFF_SECONDS = 8;
const UPSETS = ["online", "offline", "visibilitychange"];

export const isOver = (view) => view.status === "finished" || view.status === "aborted";

const hasChat = (view) => view.chat && view.you !== null;

export class Feed {
  view = null;
  events = [];
  /** The chat, by each message's id, and the only phrases that it allows, if it has such a list. */
  messages = new Map();
  phrases = [];
  connected = true;
  /** The refusal that ended the feed, if one has. */
  refusal = null;
  #leg;
  #closed = false;
  #failures = 0;
  #chatAfter = 0;
  #clockOffset = 0;

  /** With no token, it follows as a spectator. */
  constructor(id, token, onChange) {
    Object.assign(this, { id, token, onChange });
    for (const upset of UPSETS) addEventListener(upset, this.refresh);
    this.#follow();
  }

  close() {
    this.#closed = true;
    for (const upset of UPSETS) removeEventListener(upset, this.refresh);
    this.refresh();
  }

  refresh = () => this.#leg.abort();

  get hasChat() {
    return Boolean(this.view) && hasChat(this.view);
  }

  /** The time on the match's clock, whatever this device's clock says. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  request(method, path, more) {
    return request(method, `/matches/${this.id}${path}`, { token: this.token, ...more });
  }

  async act(action, options) {
    this.take(await this.request("POST", "/actions", { body: action, ...options }));
  }

  /** Answers and the stream race each other, so a view may be older than the one in hand. */
  take(view) {
    if (!this.view || view.version >= this.view.version) this.view = view;
    this.onChange();
  }

  /** Not from an action's answer: if it was retried, it tells the time of the first attempt. */
  #setClock(view) {
    this.#clockOffset = Date.parse(view.server_time) - performance.now();
  }

  async #follow() {
    while (!this.#closed) {
      this.#leg = new AbortController();
      const { signal } = this.#leg;
      let isCaughtUp = false;
      try {
        await this.#catchUp(signal);
        isCaughtUp = true;
        this.#setConnected(true);
        await this.#wait(signal);
        this.#failures = 0;
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (signal.aborted) continue;
        if (!refusal.isPassing) {
          this.refusal = refusal;
          this.close();
        }
        // Where only streams are refused, this loop goes on as a poll, and the match is playable.
        this.#setConnected(isCaughtUp || !refusal.isPassing);
        const backoff = Math.min(2 ** this.#failures++, LONGEST_BACKOFF_SECONDS);
        await pause(Math.max(backoff * (0.5 + Math.random() / 2), refusal.retryAfter), signal);
      }
    }
  }

  #setConnected(connected) {
    this.connected = connected;
    this.onChange();
  }

  async #catchUp(signal) {
    const get = (path) => this.request("GET", path, { signal, once: true });
    const view = await get("");
    this.#setClock(view);
    while (this.events.length < view.version) {
      const page = await get(`/events?after=${this.events.length}`);
      this.events.push(...page.events);
    }
    if (hasChat(view)) this.#hear(await get(`/messages?after=${this.#chatAfter}`));
    this.take(view);
  }

  #hear({ messages = [], removed = [], next_after = this.#chatAfter, phrases = this.phrases }) {
    for (const message of messages) this.messages.set(message.id, message);
    for (const id of removed) this.messages.delete(id);
    [this.#chatAfter, this.phrases] = [next_after, phrases];
    this.onChange();
  }

  #wait(signal) {
    // A browser allows a host six connections, which tabs in the background must not use up.
    if (document.hidden) return pause(HIDDEN_SECONDS, signal);
    if (!isOver(this.view) || this.hasChat) return this.#stream(signal);
    // Without chat a stream ends with its match, but a rematch can still be announced.
    const query = `?after=${this.view.version}&wait=${LONG_POLL_SECONDS}`;
    return this.request("GET", query, { signal, once: true });
  }

  async #stream(signal) {
    const query = new URLSearchParams({ views: true, after: this.events.length });
    if (this.hasChat) {
      query.set("chat", true);
      query.set("chat_after", this.#chatAfter);
    }
    if (this.view.you !== null) {
      query.set("ticket", (await this.request("POST", "/tickets", { signal, once: true })).ticket);
    }
    if (signal.aborted) return;
    const source = new EventSource(`v1/matches/${this.id}/events?${query}`);
    let watchdog;
    await new Promise((resolve, reject) => {
      // A script cannot see heartbeats, so a dead connection looks like a quiet table.
      const expectMore = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(resolve, SILENCE_SECONDS * 1000);
      };
      expectMore();
      source.onopen = () => (this.#failures = 0);
      source.onmessage = ({ data }) => this.events.push(JSON.parse(data));
      source.addEventListener("view", ({ data }) => {
        const view = JSON.parse(data);
        expectMore();
        this.#setClock(view);
        this.take(view);
      });
      source.addEventListener("chat", ({ data }) => this.#hear({ messages: [JSON.parse(data)] }));
      source.addEventListener("chat_removed", ({ data }) => this.#hear(JSON.parse(data)));
      source.addEventListener("end", resolve);
      signal.addEventListener("abort", resolve);
      // Left alone, it would come back with a ticket that may have expired, and then give up.
      source.onerror = () => reject(new Refusal({}));
    }).finally(() => {
      clearTimeout(watchdog);
      source.close();
    });
  }
}

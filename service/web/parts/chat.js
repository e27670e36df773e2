// A match's chat. A new message also shows for a moment at the top, since the chat may be off screen.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { field, form, textInput } from "./controls.js";
import { holderName } from "./names.js";
import { TaskRunner } from "./notice.js";

const LATEST_MS = 6000;
const LONGEST_TEXT = 500;

export class Chat {
  #tasks = new TaskRunner();
  #typed = "";
  /** The id of the last message that has had its moment. */
  #announced;
  #latest = null;

  constructor(feed) {
    this.feed = feed;
  }

  get #messages() {
    return [...this.feed.messages.values()].sort((a, b) => a.id - b.id);
  }

  #send(text) {
    if (!text.trim()) return;
    this.#tasks.run(async () => {
      const message = await this.feed.request("POST", "/messages", { body: { text: text.trim() } });
      this.feed.messages.set(message.id, message);
      if (this.#typed.startsWith(text)) this.#typed = this.#typed.slice(text.length);
    });
  }

  #line({ seat, text }) {
    const name = holderName(this.feed.view.seats[seat] ?? {});
    return [h("strong", {}, h("bdi", {}, name)), " ", h("bdi", {}, text)];
  }

  draw(width) {
    const { hasChat, view } = this.feed;
    if (!hasChat) return null;
    const line = (message) =>
      h("p", { key: message.id, marks: { own: message.seat === view.you } }, this.#line(message));
    const log = { role: "log", tabindex: 0, "aria-labelledby": "chat" };
    return h(
      "section.card.chat",
      { marks: { narrow: width === "narrow" } },
      h("h2", { id: "chat" }, t("chat")),
      h("div.log", log, h("div", {}, this.#messages.map(line))),
      this.#composer(),
    );
  }

  #composer() {
    const { phrases } = this.feed;
    const phrase = (text) => h("button", { onclick: () => this.#send(text) }, text);
    if (phrases.length) return h("div.buttons", {}, phrases.map(phrase));
    const props = { maxlength: LONGEST_TEXT, enterkeyhint: "send" };
    const input = textInput(this.#typed, (typed) => (this.#typed = typed), props);
    return form(
      "form.inline",
      () => this.#send(this.#typed),
      field(t("chat.message"), input),
      h("button", { "aria-busy": this.#tasks.busy }, t("chat.send")),
    );
  }

  drawLatest() {
    if (!this.feed.hasChat) return null;
    const last = this.#messages.findLast(({ seat }) => seat !== this.feed.view.you);
    this.#announced ??= last?.id ?? 0;
    if (last?.id > this.#announced) {
      [this.#announced, this.#latest] = [last.id, last];
      setTimeout(() => {
        if (this.#latest === last) this.#latest = null;
        redraw();
      }, LATEST_MS);
    }
    const isShown = this.feed.messages.has(this.#latest?.id);
    // Screen readers have it from the log.
    return isShown && h("p.latest-message", { "aria-hidden": true }, this.#line(this.#latest));
  }
}

// The form that creates a match.

import { browser, keepSeat, tab } from "../client/memory.js";
import { request } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { GAMES } from "../games.js";
import { field, form, nameField, select, textInput } from "../parts/controls.js";
import { Errands, showRefusal } from "../parts/notice.js";
import { t } from "../words/words.js";

const KEY_REFUSALS = { invalid_token: "appKey.wrong", forbidden: "appKey.wrong" };

export class Setup {
  #errands = new Errands();
  #games = [];
  #decks = [];
  #game = null;
  #name = browser.get("name") ?? "";
  /** For each seat but the player's own: a bot's level, or "open". */
  #others = ["medium"];
  #chosen = {};
  #appKey = tab.get("appKey") ?? "";
  #asksForKey = Boolean(this.#appKey);

  constructor() {
    this.#load().catch(showRefusal);
  }

  async #load() {
    const [{ games }] = await Promise.all([request("GET", "/games"), this.#loadDecks()]);
    this.#games = games.filter((game) => game.id in GAMES);
    this.#game = this.#games[0];
    redraw();
  }

  /** An app's own decks are listed only to its key. */
  async #loadDecks() {
    const list = (token) => request("GET", "/decks", { token });
    this.#decks = (await list(this.#appKey).catch(() => list())).decks;
    redraw();
  }

  /** A choice that no longer fits the seats gives way to the setting's own. */
  get #settings() {
    const seats = this.#others.length + 1;
    const context = { game: this.#game, decks: this.#decks, chosen: this.#chosen, seats };
    return GAMES[this.#game.id].settings(context).map(({ name, choices, usual }) => {
      const isOffered = choices.some(([value]) => value === this.#chosen[name]);
      return { name, choices, value: isOffered ? this.#chosen[name] : usual };
    });
  }

  async #create() {
    const name = this.#name.trim();
    const others = this.#others.map((kind) => (kind === "open" ? { open: true } : { bot: kind }));
    const options = Object.fromEntries(this.#settings.map(({ name, value }) => [name, value]));
    const body = { game: this.#game.id, seats: [{ name }, ...others], options };
    browser.set("name", name);
    try {
      const match = await request("POST", "/matches", { body, token: this.#appKey });
      tab.set("appKey", this.#appKey);
      keepSeat(match, match.tokens[0]);
      location.hash = `#/match/${match.id}`;
    } catch (refusal) {
      // Such as bots, with a deck that has no answers for them.
      if (refusal.errors?.seats) refusal.code = "cannot_start";
      if (refusal.code !== "unauthorized") throw refusal;
      this.#asksForKey = true;
    }
  }

  draw() {
    if (!this.#game) return h("p.loading", {}, t("loading"));
    return form(
      "form.setup",
      () => this.#errands.run(() => this.#create(), { special: KEY_REFUSALS }),
      h(
        "div.covers",
        { role: "radiogroup", "aria-label": t("game") },
        this.#games.map((game) => this.#cover(game)),
      ),
      h(
        "div.card.arrangements",
        {},
        h("fieldset", {}, h("legend", {}, t("players")), this.#seats()),
        h("fieldset.options", {}, h("legend", {}, t("options")), this.#options()),
        this.#asksForKey && this.#keyField(),
        h("button.primary.big", { "aria-busy": this.#errands.busy }, t("play")),
      ),
    );
  }

  #cover(game) {
    const onchange = () => {
      this.#game = game;
      this.#others = this.#others.slice(0, game.max_seats - 1);
      redraw();
    };
    const { title, cover } = GAMES[game.id];
    return h(
      "label.cover",
      {},
      h("input", { type: "radio", name: "game", checked: game === this.#game, onchange }),
      h("span.art", { "aria-hidden": true }, cover()),
      h(
        "span.blurb",
        {},
        h("strong", {}, title),
        h("span", {}, t(`blurb.${game.id}`)),
        h("small", {}, t("seatRange", { min: game.min_seats, max: game.max_seats })),
      ),
    );
  }

  #seats() {
    const { bot_levels, min_seats, max_seats } = this.#game;
    const others = this.#others;
    const kinds = [["open", t("friend")], ...bot_levels.map((bot) => [bot, t(`bot.${bot}`)])];
    const button = (name, props, label, change) => {
      const onclick = () => {
        change();
        redraw();
      };
      return h(name, { type: "button", ...props, onclick }, label);
    };
    const seat = (kind, index) => {
      const n = index + 2;
      const removal = { "aria-label": t("removeSeat", { n }) };
      return h(
        "div.inline",
        {},
        field(
          t("seat", { n }),
          select(kind, kinds, (chosen) => (others[index] = chosen)),
        ),
        others.length >= min_seats && button("button", removal, "×", () => others.splice(index, 1)),
      );
    };
    return [
      nameField(this.#name, (name) => (this.#name = name)),
      others.map(seat),
      others.length + 1 < max_seats &&
        button("button.quiet", {}, t("addSeat"), () => others.push(others.at(-1))),
    ];
  }

  #options() {
    return this.#settings.map(({ name, choices, value }) => {
      const choose = (chosen) => (this.#chosen[name] = chosen);
      return field(t(`option.${name}`), select(value, choices, choose));
    });
  }

  #keyField() {
    const change = (typed) => (this.#appKey = typed.replace(/[^!-~]/g, ""));
    const onchange = () => this.#loadDecks().catch(showRefusal);
    const props = { type: "password", required: true, grab: !this.#appKey, onchange };
    return h(
      "div.app-key",
      {},
      field(t("appKey"), textInput(this.#appKey, change, { ...props, "aria-describedby": "why" })),
      h("small", { id: "why" }, t("appKey.why")),
    );
  }
}

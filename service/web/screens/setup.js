// The form that creates a match. The tab remembers what was last chosen.

import { browser, keepSeat, tab } from "../client/memory.js";
import { player, signIn } from "../client/player.js";
import { request } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { appKey, appKeyField, KEY_REFUSALS } from "../parts/app-key.js";
import { field, form, nameField, select } from "../parts/controls.js";
import { chosenGame, covers } from "../parts/covers.js";
import { botChoices } from "../parts/names.js";
import { TaskRunner } from "../parts/notice.js";
import { optionFields, settingsFor, valuesOf } from "../parts/options.js";
import { t } from "../words/words.js";

const MOST_ACQUAINTANCES = 8;
/** Of `others`, each is "open", a bot's level, or "@" and a player's handle. */
const FIRST_DRAFT = { game: null, others: ["medium"], chosen: {} };

const savedDraft = () => tab.get("setup") ?? structuredClone(FIRST_DRAFT);

export function presetDeck(deck) {
  const { others, chosen } = savedDraft();
  tab.set("setup", { game: "mamie-moule-maki", others, chosen: { ...chosen, deck } });
}

export class Setup {
  #tasks = new TaskRunner();
  #name = browser.get("name") ?? "";
  #draft = savedDraft();

  close() {
    tab.set("setup", this.#draft);
  }

  get #context() {
    const { game, others, chosen } = this.#draft;
    return { game: chosenGame(game), chosen, seats: others.length + 1 };
  }

  async #create() {
    const [name, { others }, context] = [this.#name.trim(), this.#draft, this.#context];
    const { late_joins, ...options } = valuesOf(settingsFor(context));
    const seats = [{ name }, ...others.map(askedSeat)];
    const chat = seats.slice(1).some((seat) => !seat.bot);
    // A rematch that did not wait for everybody would run its clock on those who have not seen it.
    const body = { game: context.game.id, seats, options, late_joins, chat, rematch: "all" };
    browser.set("name", name);
    const token = appKey() || (await signIn(name));
    const match = await request("POST", "/matches", { body, token }).catch((refusal) => {
      // Such as bots, with a deck that has no answers for them.
      if (refusal.errors?.seats) refusal.code = "cannot_start";
      throw refusal;
    });
    keepSeat(match, match.tokens[0]);
    location.hash = `#/match/${match.id}`;
  }

  /** `matches` are the visitor's. The players in them can be invited by name. */
  draw(matches) {
    const context = this.#context;
    const choose = (game) => {
      this.#draft.game = game.id;
      const others = this.#draft.others.slice(0, game.max_seats - 1);
      this.#draft.others = others.map((kind) => nearestIn(game, kind, context.game.ladder));
    };
    const takesDecks = context.game.options.some(({ name }) => name === "deck");
    return form(
      "form.setup",
      () => this.#tasks.run(() => this.#create(), { special: KEY_REFUSALS }),
      covers(context.game, choose),
      h(
        "div.card.arrangements",
        {},
        h("div.seating", {}, this.#seats(context.game, acquaintances(matches))),
        optionFields(context, takesDecks && h("a", { href: "#/deck" }, t("deck.own"))),
        appKeyField(),
      ),
      h("div.next", {}, h("button.primary.big", { "aria-busy": this.#tasks.busy }, t("play"))),
    );
  }

  #seats(game, people) {
    const { min_seats, max_seats } = game;
    const { others } = this.#draft;
    const bots = botChoices(game);
    const button = (name, props, label, change) => {
      const onclick = () => {
        change();
        redraw();
      };
      return h(name, { type: "button", ...props, onclick }, label);
    };
    const seat = (kind, index) => {
      const free = people.filter(([person]) => person === kind || !others.includes(person));
      const kinds = [["open", t("friend")], ...free, ...bots];
      if (!kinds.some(([offered]) => offered === kind)) others[index] = "open";
      const n = index + 2;
      const removal = { "aria-label": t("removeSeat", { n }) };
      return h(
        "div.inline",
        {},
        field(
          t("seat", { n }),
          select(others[index], kinds, (chosen) => (others[index] = chosen)),
        ),
        others.length >= min_seats && button("button", removal, "×", () => others.splice(index, 1)),
      );
    };
    const add = () => others.push(others.at(-1).startsWith("@") ? "open" : others.at(-1));
    return [
      nameField(this.#name, (name) => (this.#name = name)),
      others.map(seat),
      others.length + 1 < max_seats && button("button.quiet", {}, t("addSeat"), add),
    ];
  }
}

/** A bot of one game's ladder becomes the strongest of another game's that is no stronger. */
function nearestIn(game, kind, ladder) {
  const place = ladder.findIndex(({ level }) => level === kind);
  if (place < 0) return kind;
  const offered = botChoices(game).map(([level]) => level);
  const weaker = ladder.slice(0, place + 1).map(({ level }) => level);
  return weaker.findLast((level) => offered.includes(level)) ?? offered[0];
}

function askedSeat(kind) {
  if (kind === "open") return { open: true };
  return kind.startsWith("@") ? { handle: kind.slice(1) } : { bot: kind };
}

function acquaintances(matches) {
  const me = player()?.handle;
  const found = new Map();
  for (const { seats, you } of matches) {
    if (!me || seats[you].handle !== me) continue;
    for (const { handle, name } of seats) {
      if (handle && handle !== me && !found.has(`@${handle}`)) found.set(`@${handle}`, name);
    }
  }
  return [...found].slice(0, MOST_ACQUAINTANCES);
}

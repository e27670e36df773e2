// One moment of a match, live or replayed, in the terms that the screens draw from.

import { isOver } from "../client/feed.js";
import { listed, t } from "../words/words.js";
import { seatHistory, sinceStart } from "./holders.js";
import { holderName } from "./names.js";

const MOST_NAMED = 2;
const EXITS = { seat_dismissed: "removed", forfeited: "absent" };

const having = (type, fields) => (action) =>
  Object.entries({ type, ...fields }).every(([name, value]) => action[name] === value);

/** The table also waits for a seat while a bot is standing in for it. */
export const isYourTurn = (view) =>
  view.waiting_for.includes(view.you) && view.legal_actions.length > 0;

export class Table {
  #history;

  /** `past` is the view that a replay shows. */
  constructor({ feed, tasks, outbox }, past) {
    const view = past ?? feed.view;
    Object.assign(this, { feed, tasks, outbox, view, state: view.state, now: feed.now() });
    this.isReplay = Boolean(past);
    this.live = !past && !isOver(view);
    this.events = sinceStart(feed.events.slice(0, view.version));
    this.yourTurn = this.live && isYourTurn(view);
    this.#history = seatHistory(this.events);
  }

  /** The listed actions of a type that have these fields. No rule is known here but this list. */
  legal(type, fields) {
    return this.live ? this.view.legal_actions.filter(having(type, fields)) : [];
  }

  /** The player's actions of a type that have these fields, and are on their way. */
  sending(type, fields) {
    return this.outbox.pending.map(({ action }) => action).filter(having(type, fields));
  }

  isSending(type, fields) {
    return this.sending(type, fields).length > 0;
  }

  /** Resolves to whether the action was accepted. */
  act(action) {
    return this.outbox.append(action);
  }

  /** A refusal means that the view in hand may be out of date. */
  run(work) {
    const refresh = (refusal) => {
      this.feed.refresh();
      throw refusal;
    };
    return this.tasks.run(() => work().catch(refresh), { version: this.view.version });
  }

  name(seat) {
    const holder = this.view.seats[seat];
    return holder.display_name ? holderName(holder) : t("seat", { n: seat + 1 });
  }

  names(seats) {
    return listed(seats.map((seat) => this.name(seat)));
  }

  /** Whether an event was the doing of its seat's present holder. */
  isByHolder(event) {
    return !this.#history.holders.has(event.id);
  }

  /** Who did what an event tells of: its seat's holder, or whoever was playing in their place. */
  actor(event) {
    const [holder, name] = [this.#history.holders.get(event.id), this.name(event.seat)];
    if (holder === "latecomer") return t("formerPlayer");
    return holder && !this.view.seats[event.seat].bot ? t("standIn", { name }) : name;
  }

  /** Null for a seat in play. Otherwise `resigned`, `removed`, `absent` or `timeout`. */
  reasonOut(seat) {
    if (!this.view.seats[seat].resigned) return null;
    const left = this.events.findIndex((event) => event.type === "resigned" && event.seat === seat);
    const cause = this.events[left - 1];
    return EXITS[cause?.type] ?? this.view.seats[seat].out ?? "resigned";
  }

  /** What is to be said in any game when the player has nothing to do. */
  get situation() {
    const { status, result, waiting_for, you } = this.view;
    if (result) {
      const { winners } = result;
      if (winners.length === 1 && winners[0] === you) return t("youWin");
      return t("wins", { n: winners.length, names: this.names(winners) });
    }
    if (status !== "active") return t(`status.${status}`);
    const absent = waiting_for.find((seat) => this.#history.absent.includes(seat));
    if (absent === you) return t("standIn.you");
    if (absent !== undefined) return t("standIn.other", { name: this.name(absent) });
    if (waiting_for.length > MOST_NAMED) return t("waitingForMany", { n: waiting_for.length });
    return t("waitingFor", { names: this.names(waiting_for) });
  }
}

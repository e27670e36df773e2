// One moment of a match, live or replayed, in the terms that the screens draw from.

import { isOver } from "../client/feed.js";
import { listed, t } from "../words/words.js";

const MOST_NAMED = 2;
const DEFAULT_BOT_NAME = /^(Easy|Medium|Hard) bot( \d+)?$/;

export class Table {
  constructor(feed, errands, past) {
    const view = past ?? feed.view;
    Object.assign(this, { feed, errands, view, state: view.state, now: feed.now() });
    this.live = !past && !isOver(view);
    this.events = feed.events.slice(0, view.version);
    this.yourTurn = this.live && view.waiting_for.includes(view.you);
  }

  /** The listed actions of a type that have these fields. No rule is known here but this list. */
  legal(type, fields = {}) {
    const wanted = Object.entries({ type, ...fields });
    const actions = this.live ? this.view.legal_actions : [];
    return actions.filter((action) => wanted.every(([name, value]) => action[name] === value));
  }

  act(action, version) {
    return this.run(() => this.feed.act(action, version));
  }

  /** A refusal means that the view in hand may be out of date. */
  run(work) {
    const refresh = (refusal) => {
      this.feed.refresh();
      throw refusal;
    };
    return this.errands.run(() => work().catch(refresh), { version: this.view.version });
  }

  name(seat) {
    const { display_name: name, bot } = this.view.seats[seat];
    // Only a bot's default name is translated.
    if (!bot || !DEFAULT_BOT_NAME.test(name)) return name ?? t("seat", { n: seat + 1 });
    const alike = this.view.seats.filter((other) => other.bot === bot).map((other) => other.seat);
    return t(`bot.${bot}`) + (alike.length > 1 ? ` ${alike.indexOf(seat) + 1}` : "");
  }

  names(seats) {
    return listed(seats.map((seat) => this.name(seat)));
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
    if (waiting_for.length > MOST_NAMED) return t("waitingForMany", { n: waiting_for.length });
    return t("waitingFor", { names: this.names(waiting_for) });
  }
}

// The word game's table: the players, the prompt, the phase in hand, and the score sheets.

import { h } from "../dom.js";
import { singleClick } from "../parts/controls.js";
import { countdown } from "../parts/countdown.js";
import { prompt } from "../parts/prompt.js";
import { avatar, nameplate } from "../parts/seats.js";
import { t } from "../words/words.js";
import { currentVote, nextStep } from "./agenda.js";
import { creativity, creativityBallots } from "./creativity.js";
import { deliberation, passButton } from "./deliberation.js";
import { Drafts } from "./drafts.js";
import { silentPlayers } from "./host.js";
import { Outcomes } from "./outcomes.js";
import { roundName } from "./phrases.js";
import { unsentRemark, unsentRemarks } from "./remarks.js";
import { finalRoles, latecomerWelcome, outOfPlay } from "./roles.js";
import { earlierSheets, freshSheet } from "./sheets.js";
import { missedAnswers, slate } from "./slate.js";

export class PlayingArea {
  #drafts;
  #outcomes;
  #vote;

  constructor(feed) {
    this.#drafts = new Drafts(feed);
    this.#outcomes = new Outcomes(feed.view.version);
  }

  changed() {
    this.#drafts.resume();
  }

  close() {
    this.#drafts.close();
  }

  draw(table, panel) {
    this.#vote = currentVote(table, this.#vote);
    return [
      players(table),
      prompt(table, instruction(table, this.#vote)),
      h(
        "div.stage",
        {},
        !table.isReplay && missedAnswers(table, this.#drafts),
        panel,
        outOfPlay(table),
        latecomerWelcome(table),
        finalRoles(table),
        silentPlayers(table),
        freshSheet(table),
        this.#phase(table),
        this.#dock(table),
        earlierSheets(table),
      ),
    ];
  }

  #phase(table) {
    const { phase, rounds } = table.state;
    if (phase === "ready") return !rounds.length && faceDown(table);
    if (phase === "inspiration") return slate(table, this.#drafts);
    if (phase === "deliberation") return deliberation(table, this.#vote);
    return phase === "creativity" && creativity(table);
  }

  /** The news, and the button that moves the table on. It gives way to a vote that is owed. */
  #dock(table) {
    const { phase, votes } = table.state;
    const isInVote = (remark) => votes.some((vote) => vote.entry === remark.entry);
    const unsent = unsentRemarks(table).filter((remark) => !isInVote(remark));
    const news = [this.#outcomes.draw(table), ...unsent.map((each) => unsentRemark(table, each))];
    const [[pass], [start]] = [table.legal("pass"), table.legal("start_round")];
    const buttons = [
      pass && passButton(table, pass, "button.primary.big"),
      start && startButton(table, start),
      ...creativityBallots(table),
    ];
    if (phase === "inspiration" || ![...news, ...buttons].some(Boolean)) return null;
    return h(
      "div.dock",
      { marks: { pinned: !this.#vote } },
      h("div.news", {}, news),
      h("div.buttons", {}, buttons),
    );
  }
}

function instruction(table, vote) {
  const { state, view } = table;
  if (state.phase === "over") return {};
  const { title, detail, timer, deadline } = nextStep(table, vote);
  const die = { key: state.letter, marks: { rolled: state.letter } };
  const clock = countdown(table, deadline, view.options[`${timer}_seconds`]);
  return { emblem: h("span.die", die, state.letter ?? "?"), title, detail, clock };
}

function startButton(table, action) {
  const isSending = table.isSending("start_round");
  const onclick = singleClick(() => table.act(action));
  const props = { "data-next": true, "aria-disabled": isSending, onclick };
  return h("button.primary.big", props, t(isSending ? "sending" : "startRound"));
}

function faceDown(table) {
  return h(
    "section.face-down",
    { reveal: true },
    h("h3", {}, roundName(table.state)),
    h("p", {}, t("keeper", { name: table.name(table.state.keeper) })),
  );
}

function players(table) {
  const { seats, waiting_for, result } = table.view;
  const { phase, final, locked, points, round_wins, writers, judges } = table.state;
  const player = ({ seat }) => {
    const marks = { awaited: waiting_for.includes(seat), winner: result?.winners.includes(seat) };
    const onlyJudges = final && !result && judges.includes(seat) && !writers.includes(seat);
    const figures = [
      h("span", {}, t("roundWins", { n: round_wins[seat] })),
      onlyJudges && h("strong", {}, t("final.judge")),
      phase === "deliberation" && !onlyJudges && h("strong", {}, t("points", { n: points[seat] })),
      phase === "inspiration" && locked.includes(seat) && h("strong", {}, t("slate.done")),
    ];
    const about = h("div", {}, nameplate(table, seat), h("div.figures", {}, figures));
    return h("li.player", { marks }, avatar(table, seat), about);
  };
  // On a phone a long list scrolls sideways, so the keyboard must reach it.
  return h("ul.players", { "aria-label": t("players"), tabindex: 0 }, seats.map(player));
}

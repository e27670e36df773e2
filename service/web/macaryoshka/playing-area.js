// Macaryoshka's table. On a phone all that a turn needs shares one screen, and the board gives way.

import { h } from "../dom.js";
import { countdown } from "../parts/countdown.js";
import { prompt } from "../parts/prompt.js";
import { board } from "./board.js";
import { instruction } from "./instruction.js";
import { puzzleStatus } from "./puzzle.js";
import { scoreboard, stockWarning } from "./scoreboard.js";
import { bag, tray } from "./tray.js";
import { Turn } from "./turn.js";

export class PlayingArea {
  #turn = new Turn();

  draw(table, panel, replay) {
    const { deadline, options, result } = table.view;
    const [turn, review] = [this.#turn, replay?.review];
    turn.see(table);
    const clock = countdown(table, deadline, options.turn_seconds);
    const suggested = review ? review.betterMove(table) : turn.hinted;
    const isEnded = !table.live && !replay;
    return [
      h(
        "div.play",
        { marks: { ended: isEnded, replaying: replay } },
        // The result and the replay each begin at the top, wherever the page was scrolled to.
        h("span.top", { key: replay ? "replay" : `live ${table.live}`, reveal: true }),
        scoreboard(table),
        prompt(table, { ...instruction(table, turn), clock }),
        puzzleStatus(table),
        stockWarning(table),
        isEnded && panel,
        h("div.felt", {}, board(table, turn, suggested)),
        table.live && tray(table, turn),
        replay && panel,
      ),
      h("div.panel", {}, review?.summary(table, replay), !result && bag(table.state)),
    ];
  }
}

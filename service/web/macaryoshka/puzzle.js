// A match that is an attempt at a puzzle: its goal, how it is going, and another try.

import { attemptPuzzle } from "../client/puzzles.js";
import { h } from "../dom.js";
import { appKey } from "../parts/app-key.js";
import { singleClick } from "../parts/controls.js";
import { t } from "../words/words.js";

export function puzzleStatus(table) {
  const { puzzle, you, seats } = table.view;
  if (!puzzle || table.isReplay) return null;
  const { id, status, turns } = puzzle;
  const again = singleClick(() => table.run(() => attemptPuzzle(id, seats[you].name, appKey())));
  const said = status === "failed" && table.live ? "puzzle.failed.playOn" : `puzzle.${status}`;
  return h(
    "div.callout.puzzle",
    { marks: { warning: status === "failed", solved: status === "solved" } },
    h("p", { role: "status" }, t(said, { n: turns })),
    status === "failed" && you !== null && h("button.primary", { onclick: again }, t("tryAgain")),
  );
}

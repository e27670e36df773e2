// The options that the page offers for Macaryoshka.

import { duration, t } from "../words/words.js";

const TURN_SECONDS = [30, 60, 300];

function settings({ game, seats, isPaired }) {
  const fitting = game.modes.filter((mode) => mode.min_seats <= seats && seats <= mode.max_seats);
  const mode = { name: "mode", usual: fitting[0].id, values: fitting.map(({ id }) => id) };
  if (isPaired) return [mode, { name: "turn_seconds", usual: 60, values: TURN_SECONDS }];
  return [
    mode,
    { name: "first", usual: 0, values: [0, "random"] },
    { name: "turn_seconds", usual: null, values: [null, ...TURN_SECONDS] },
    { name: "hints", usual: null, values: [null, true, false] },
  ];
}

const labels = {
  mode: (mode) => t(`mode.${mode}`),
  first: (first) => t(first === "random" ? "first.random" : "first.me"),
  turn_seconds: (seconds) => (seconds ? duration(seconds) : t("noLimit")),
  hints: (hints) => t(`hints.${hints}`),
};

const headline = ({ mode, turn_seconds }) => [
  labels.mode(mode),
  turn_seconds ? t("headline.turn", { time: duration(turn_seconds) }) : t("headline.noClock"),
];

export default { settings, labels, headline };

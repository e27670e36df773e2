// The graph of win chances: a band for each colour, as thick as its chance at each step.

import { h } from "../dom.js";

const [WIDTH, HEIGHT] = [1000, 100];

/** `chances` are by step and then by seat. `marked` and `cursor` are steps. */
export function chanceGraph({ chances, colours, marked, cursor, caption }) {
  const x = (step) => ((WIDTH * step) / Math.max(chances.length - 1, 1)).toFixed(1);
  // The first seat's band is at the foot, and each lower band is painted over those above it.
  const band = (_, seat) => {
    const top = (shares) => shares.slice(0, seat + 1).reduce((sum, share) => sum + share);
    const edge = chances.map((shares, n) => `${x(n)},${(HEIGHT * (1 - top(shares))).toFixed(1)}`);
    const d = `M0,${HEIGHT}L${edge.join("L")}L${WIDTH},${HEIGHT}z`;
    return h(`path.band.${colours[seat]}`, { d });
  };
  const upright = (name, step) => h(name, { d: `M${x(step)},0v${HEIGHT}` });
  return h(
    "figure.graph",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
      chances[0].map(band).toReversed(),
      marked.map((step) => upright("path.marked", step)),
      upright("path.cursor", cursor),
    ),
    h("figcaption", {}, caption),
  );
}

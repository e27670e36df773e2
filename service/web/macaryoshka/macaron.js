// A macaron. Each colour has an emblem piped on it, so that none depends on colour vision.

import { h } from "../dom.js";

const EMBLEMS = {
  pink: "M50 49C30 39 30 24 41 23c5 0 8 3 9 6 1-3 4-6 9-6 11 1 11 16-9 26z",
  mint: "M32 46c-2-17 14-25 37-22 0 17-14 27-31 22l16-12-19 9z",
  lemon: "M50 19l6 11 14 1-11 8 4 11-13-6-13 6 4-11-11-8 14-1z",
};

/** Points along the front of the macaron's rim, at this height. */
function rim(height, count, reach = 43, depth = 19) {
  return Array.from({ length: count + 1 }, (_, step) => {
    const angle = (Math.PI * step) / count;
    return [50 - reach * Math.cos(angle), height + depth * Math.sin(angle)];
  });
}

/** The ruffled foot that a shell rises on. */
function foot(height) {
  const [start, ...rest] = rim(height, 17).map((point) => point.map((n) => n.toFixed(1)));
  return `M${start}${rest.map((point) => `A4.4 4.4 0 0 0 ${point}`).join("")}v-5H7z`;
}

const [UPPER_FOOT, LOWER_FOOT] = [foot(48), foot(62)];
const PEARLS = rim(38, 10, 36, 19);

export function macaron(colour, size = "small") {
  return h(
    `svg.macaron.${colour}.${size}`,
    { viewBox: "0 4 100 96", "aria-hidden": true },
    h("ellipse.shadow", { cx: 50, cy: 80, rx: 45, ry: 17 }),
    h("path.shell", { d: "M6 63c-1 20 20 29 44 29s45-9 44-29z" }),
    h("path.foot", { d: LOWER_FOOT }),
    h("path.filling", { d: "M10 50q-4 5 0 10c6 22 74 22 80 0q4-5 0-10z" }),
    h("path.foot", { d: UPPER_FOOT }),
    h("path.shell", { d: "M5 42C5 22 26 12 50 12s45 10 45 30c0 14-21 22-45 22S5 56 5 42z" }),
    h("path.gloss", { d: "M14 36c2-8 9-14 19-16" }),
    size === "large" && PEARLS.map(([cx, cy]) => h("circle.pearl", { cx, cy, r: 2.2 })),
    h("path.emblem", { d: EMBLEMS[colour] }),
  );
}

/** A medium or a large, with the two pieces that it has swallowed. */
export function nested({ colour, holds }, size) {
  const inner = holds.map((piece) => (piece.holds ? nested(piece, "medium") : macaron(piece)));
  return h(`span.nested.${size}`, {}, macaron(colour, size), h("span.holds", {}, inner));
}

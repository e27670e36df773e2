// Macaryoshka's `duo` for boardgame.io: the same board, pieces and growth, in a state of the same
// shape. It takes the first pair for a nest, lists no legal moves, and ranks nobody.
const { INVALID_MOVE } = require("boardgame.io/core");

const COLOURS = ["pink", "mint", "lemon"];
const AREAS = [..."ABCD"].flatMap((middle) => [1, 2, 3, 4].map((n) => middle + n));

const isOpen = (G, area) => !G.mediums[area] && !G.larges[area[0]];
const openAreas = (G) => AREAS.filter((area) => isOpen(G, area));
const inBag = (G) => COLOURS.flatMap((colour) => Array(G.bag[colour]).fill(colour));

function growsInto(pieces, arrived) {
  if (pieces.length < 3) return null;
  const count = (colour) => pieces.filter((piece) => piece === colour).length;
  const leader = COLOURS.reduce((best, each) => (count(each) > count(best) ? each : best), arrived);
  return pieces.length === 4 || count(leader) === 3 ? leader : null;
}

function growMedium(G, area, arrived) {
  const smalls = G.smalls[area].filter(Boolean);
  const colour = growsInto(smalls, arrived);
  if (!colour) return;
  if (!G.hands[colour].medium) {
    G.phase = "over";
    return;
  }
  G.hands[colour].medium--;
  G.mediums[area] = { colour, holds: smalls.slice(0, 2) };
  for (const small of smalls.slice(2)) G.bag[small]++;
  delete G.smalls[area];
  growLarge(G, area[0], colour);
}

function growLarge(G, middle, arrived) {
  const covered = AREAS.filter((area) => area[0] === middle);
  const mediums = covered.map((area) => G.mediums[area]).filter(Boolean);
  const colour = growsInto(mediums.map((medium) => medium.colour), arrived);
  if (!colour) return;
  G.larges[middle] = { colour, holds: mediums.slice(0, 2) };
  for (const medium of mediums.slice(2)) {
    G.hands[medium.colour].medium++;
    for (const small of medium.holds) G.bag[small]++;
  }
  for (const area of covered) {
    for (const small of G.smalls[area] ?? []) if (small) G.bag[small]++;
    delete G.smalls[area];
    delete G.mediums[area];
  }
  if (--G.hands[colour].large === 0 || !openAreas(G).length) G.phase = "over";
}

const game = {
  name: "placement",
  // Parlour has no undo, and its stack would double the state.
  disableUndo: true,
  setup: () => ({
    phase: "place",
    colours: COLOURS,
    smalls: {},
    mediums: {},
    larges: {},
    hands: Object.fromEntries(
      COLOURS.map((colour, seat) => [colour, { small: seat < 2 ? 3 : 0, medium: 6, large: 2 }]),
    ),
    bag: Object.fromEntries(COLOURS.map((colour) => [colour, 12])),
    drawn: [],
  }),
  moves: {
    draw({ G, random }) {
      const bag = inBag(G);
      if (G.drawn.length || !bag.length) return INVALID_MOVE;
      const colour = bag[random.Die(bag.length) - 1];
      G.bag[colour]--;
      G.drawn.push(colour);
    },
    place({ G, playerID, events }, area) {
      const own = COLOURS[playerID];
      if (!AREAS.includes(area) || !isOpen(G, area)) return INVALID_MOVE;
      if (!G.drawn.length && !G.hands[own].small) return INVALID_MOVE;
      if (!G.drawn.length) G.hands[own].small--;
      const colour = G.drawn.pop() ?? own;
      const points = (G.smalls[area] ??= [null, null, null, null]);
      points[points.indexOf(null)] = colour;
      growMedium(G, area, colour);
      if (!inBag(G).length && !G.hands[COLOURS[1 - playerID]].small) G.phase = "over";
      events.endTurn();
    },
  },
  endIf: ({ G }) => G.phase === "over",
};

module.exports = { game, COLOURS, openAreas, inBag };

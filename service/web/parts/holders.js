// Who was playing a seat at each event. A seat changes hands when a latecomer takes it from a bot
// or leaves it, and a bot stands in for a person who has resigned or run out of time.

const MOVES = ["drew", "placed", "nested"];

/** A match's events since its start. A lobby's seats may since have been renumbered. */
export function sinceStart(events) {
  const start = events.findIndex((event) => event.type === "match_started");
  return start < 0 ? [] : events.slice(start);
}

/** The event by which a seat's present holder took it from a bot, if they came late. */
export function lateArrival(events, seat) {
  const taken = events.findLast((event) => event.type === "seat_taken" && event.seat === seat);
  return taken && !taken.bot ? taken : null;
}

/**
 * `holders` gives, by event id, `"bot"` or `"latecomer"` if the seat was not then played by its
 * present holder. `absent` has the seats that a bot would play if it were their turn now.
 */
export function seatHistory(events) {
  const holders = earlierHolders(events);
  const resigned = new Set();
  let timedOut = null;
  for (const { id, type, seat, then } of events) {
    if (type === "resigned") resigned.add(seat);
    if (type === "timed_out" && then === "bot") timedOut = seat;
    if (!MOVES.includes(type) || seat === null) continue;
    if (seat !== timedOut) timedOut = null;
    if (seat === timedOut || resigned.has(seat)) holders.set(id, "bot");
  }
  return { holders, absent: timedOut === null ? [...resigned] : [...resigned, timedOut] };
}

function earlierHolders(events) {
  const [bySeat, byEvent] = [new Map(), new Map()];
  for (const { id, type, seat, bot } of events.toReversed()) {
    if (bySeat.has(seat)) byEvent.set(id, bySeat.get(seat));
    if (type === "seat_taken") bySeat.set(seat, bot ? "latecomer" : "bot");
  }
  return byEvent;
}

"""Which trials each name runs, and in what order."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.service import (
    actions,
    boardgame_io,
    bots,
    deadlines,
    memory,
    neighbours,
    overload,
    stored,
    streams,
    trips,
    writers,
)
from benchmarks.service.players import GAMES, MACARYOSHKA


class Trial(NamedTuple):
    run: Callable
    arguments: tuple = ()
    most_rounds: int | None = None
    """Without a limit, a trial is also run once before the first round, to warm its servers."""

    def __str__(self):
        return " ".join((self.run.__name__, *map(str, self.arguments)))


def _ours(game):
    return Trial(actions.on_parlour, (game,))


def _floor(game, route):
    return Trial(actions.on_the_floor, (game, route))


NAMES = {
    "release": [
        trial
        for game in GAMES
        for trial in (
            Trial(actions.with_a_key, (game,)),
            *(Trial(actions.on_the_release, (game, how)) for how in ("keyed", "sticky", "action")),
            _ours(game),
            _floor(game, "floor"),
        )
    ],
    "floor": [t for game in GAMES for t in (_ours(game), _floor(game, "floor"))],
    "304": [t for game in GAMES for t in (_ours(game), Trial(actions.unchanged, (game,)))],
    "lean": [t for game in GAMES for t in (_ours(game), _floor(game, "lean"))],
    "peer": [
        Trial(boardgame_io.on_the_peer, ("memory",)),
        Trial(actions.followed, (MACARYOSHKA, "events")),
        Trial(actions.followed, (MACARYOSHKA, "views")),
        Trial(boardgame_io.on_the_peer, ("flatfile",)),
    ],
    "writers": [Trial(writers.writers)],
    "trips": [Trial(trips.trips, most_rounds=1)],
    "age": [Trial(actions.early_and_late, (game,), 3) for game in GAMES],
    "stored": [Trial(stored.stored, (size,)) for size in ("few", "many")],
    "idle": [Trial(stored.idle, most_rounds=3)],
    "memory": [Trial(memory.memory, most_rounds=1)],
    "streams": [Trial(streams.streams, most_rounds=3)],
    "deadlines": [Trial(deadlines.deadlines, most_rounds=3)],
    "overload": [Trial(overload.overload, most_rounds=3)],
    "sizing": [Trial(actions.followed, (game, "events")) for game in GAMES],
    "bots": [Trial(bots.bot_turns, (whose,), 3) for whose in ("release", "ours")],
    "neighbours": [Trial(neighbours.past_views, (), 3), Trial(neighbours.neighbours, (), 3)],
}
CPU = ("release", "floor", "304", "peer", "writers")


def schedule(names, rounds):
    """Pairs of a round and a trial. Round 0 is not counted. Even rounds run backwards."""
    wanted = {each for name in names for each in (CPU if name == "cpu" else (name,))}
    trials = [*dict.fromkeys(t for name, listed in NAMES.items() if name in wanted for t in listed)]
    planned = [(0, trial) for trial in trials if trial.most_rounds is None]
    for number in range(1, rounds + 1):
        due = [trial for trial in trials if number <= (trial.most_rounds or rounds)]
        planned += [(number, trial) for trial in (due if number % 2 else reversed(due))]
    return planned

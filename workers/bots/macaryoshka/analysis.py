"""The worth of each action of a match that has ended, for its review.

A position's chances depend on that position alone, and never on what came later. So each piece that
the bag might have given is judged as the one that it gave, and luck has a mean of zero.
"""

from collections.abc import Sequence
from math import fsum

import numpy as np

from service.games.macaryoshka import legality
from service.games.macaryoshka.board import ModeName
from service.games.macaryoshka.ending import result_of
from service.games.macaryoshka.turns import State
from service.games.shapes import Action, Resign
from service.reviews.arithmetic import Assessment, Chances
from workers.bots.macaryoshka.kernel.branches import chooser_of
from workers.bots.macaryoshka.kernel.forcing import NO_LIMIT, distinct_moves, winning_moves
from workers.bots.macaryoshka.kernel.moves import likeness, ways_to_draw
from workers.bots.macaryoshka.kernel.play import play
from workers.bots.macaryoshka.kernel.table import (
    DRAW,
    DRAWING,
    NOBODY,
    OVER,
    TABLE,
    Table,
    move_of,
    table_of,
)
from workers.bots.macaryoshka.kernel.tree import Tree
from workers.bots.macaryoshka.search import NETWORKS

SIMULATIONS = 500
# By mode: the most of its own turns in which a seat's forced win is looked for, and how many
# positions the proof of one move may take.
_FORCING = {"duo": (3, NO_LIMIT), "yami": (2, NO_LIMIT), "yume": (2, 3000)}


class Analysis:
    """One match's searches. No position is searched twice."""

    def __init__(self, mode: ModeName) -> None:
        self._mode = mode
        self._searched: dict[bytes, dict[int, Chances]] = {}

    def chances(self, state: State) -> Chances:
        position = state.position
        if state.ending:
            winner = result_of(position, state.ending, state.resigned).winners[0]
            return _certain(winner, position.seats)
        return self._worth(table_of(position, state.resigned))

    def assess(self, before: State, seat: int, action: Action, after: State) -> Assessment:
        """Set an action beside the best one that its seat had."""
        position, landed = before.position, self.chances(after)
        if seat != position.turn:
            return Assessment(action, self.chances(before), landed, landed)
        table = table_of(position, before.resigned)
        legal = legality.legal_actions(position, before.resigned)
        kinds = {likeness(table, move): move for move in distinct_moves(table)}
        options, wins = dict(self._options(table)), _forced_wins(table, position.mode)
        options |= dict.fromkeys(wins, _certain(seat, position.seats))
        had_a_win = any(chances[seat] == 1 for chances in options.values())
        played, expected = None, landed
        if not isinstance(action, Resign):
            played = kinds[likeness(table, move_of(position, action))]
            expected = self._worth(_after(table, played))
        kept_it = expected[seat] == 1 or (played is not None and options[played][seat] == 1)
        # What followed the action has had a search of its own, which is the better estimate.
        others = [move for move in options if move != played]
        rival = max(others, key=lambda move: options[move][seat], default=None)
        best, after_best = action, expected
        if rival is not None and options[rival][seat] > expected[seat] and not kept_it:
            best = next(each for each in legal if move_of(position, each) == rival)
            after_best = options[rival]
        worst = min(chances[seat] for chances in options.values())
        return Assessment(
            best,
            after_best,
            expected,
            landed,
            worst_loss=after_best[seat] - worst,
            forced=not others,
            missed_win=had_a_win and not kept_it,
        )

    def _worth(self, table: Table) -> Chances:
        if table["phase"] == OVER:
            return _certain(table["winner"], table["seats"])
        if table["phase"] == DRAWING:
            heaps = distinct_moves(table)
            worths = [self._worth(_after(table, heap)) for heap in heaps]
            return _mean(worths, [ways_to_draw(table, heap) for heap in heaps])
        options, chooser = list(self._options(table).values()), chooser_of(table)
        if chooser == NOBODY:
            return _mean(options, [1] * len(options))
        return max(options, key=lambda chances: chances[chooser])

    def _options(self, table: Table) -> dict[int, Chances]:
        """Return the chances after each distinct move."""
        if (found := self._searched.get(table.tobytes())) is None:
            found = self._searched[table.tobytes()] = {}
            moves = distinct_moves(table)
            if moves != [DRAW]:
                tree = Tree(NETWORKS[self._mode], table, SIMULATIONS)
                tree.grow(SIMULATIONS)
                chances = tree.branches["chances"][:, : table["seats"]].tolist()
                found |= zip(moves, map(tuple, chances), strict=True)
            if table["phase"] < DRAWING and DRAW in moves:
                found[DRAW] = self._worth(_after(table, DRAW))
        return found


def _forced_wins(table: Table, mode: ModeName) -> list[int]:
    """Return the moves with which the mover is sure to win soon, which a search may miss."""
    most, budget = _FORCING[mode]
    seat, seats = int(table["turn"]), int(table["seats"])
    horizons = (1, seats * most)  # The nearer first, as the further may run out of budget.
    return [move for turns in horizons for move in winning_moves(table, seat, turns, budget)]


def _after(table: Table, move: int) -> Table:
    after = np.array([table], TABLE)[0]
    play(after, move)
    return after


def _certain(winner: int, seats: int) -> Chances:
    return tuple(float(seat == winner) for seat in range(seats))


def _mean(chances: Sequence[Chances], weights: Sequence[int]) -> Chances:
    return tuple(
        fsum(chance * weight for chance, weight in zip(column, weights, strict=True)) / sum(weights)
        for column in zip(*chances, strict=True)
    )

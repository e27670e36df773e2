"""One move ahead: each move from a position, with the network's view of where it leads."""

from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.judgement import Chances, judge
from workers.bots.macaryoshka.kernel.moves import list_moves, ways_to_draw
from workers.bots.macaryoshka.kernel.network import Network
from workers.bots.macaryoshka.kernel.play import play
from workers.bots.macaryoshka.kernel.table import (
    DRAWING,
    MOST_MOVES,
    NESTING_MEDIUMS,
    NESTING_SMALLS,
    NOBODY,
    OVER,
    PLACING,
    Moves,
    Table,
)

BRANCH = np.dtype(
    [
        ("chances", "f4", 3),  # by seat
        ("visits", "f4"),
        ("node", "i4"),  # 0 until the search goes this way
        ("ways", "i2"),  # how likely this branch is, where nobody chooses it
        ("move", "i1"),
        ("proven", "i1"),  # the chances are exact
    ]
)
Branches = Annotated[Any, numba.from_dtype(BRANCH)[::1]]


def room_for_lists() -> Moves:
    """Two lists of moves: a position's own, and the nests that follow one of them."""
    return np.zeros(2 * MOST_MOVES, np.int64)


@compiled
def advance(table: Table, move: int) -> None:
    """Make a move. A player whose hand is empty must draw, and that deserves no node."""
    play(table, move)
    if table.phase == PLACING and not table.drawn and not table.smalls_in_hand[table.turn]:
        table.phase = DRAWING


@compiled
def chooser_of(table: Table) -> int:
    """NOBODY for the bag, and for a resigned seat, which favours no one."""
    return NOBODY if table.phase == DRAWING or table.resigned >> table.turn & 1 else int(table.turn)


@compiled
def _judge_best_nest(network: Network, table: Table, moves: Moves) -> Chances:
    best = (-1.0, -1.0, -1.0)
    for index in range(list_moves(table, moves)):
        after = copied(table)
        advance(after, moves[index])
        if after.phase == NESTING_MEDIUMS:  # The search weighs a second nest if it gets that far.
            list_moves(after, moves[3:])
            advance(after, moves[3])
        chances = judge(network, after)
        if chances[table.turn] > best[table.turn]:
            best = chances
    return best


@compiled
def branch_out(network: Network, table: Table, branches: Branches, lists: Moves) -> int:
    """Write the position's branches, and say how many there are."""
    count = list_moves(table, lists)
    for index in range(count):
        branch, move, after = branches[index], lists[index], copied(table)
        advance(after, move)
        if after.phase == NESTING_SMALLS or after.phase == NESTING_MEDIUMS:
            chances = _judge_best_nest(network, after, lists[MOST_MOVES:])
        else:
            chances = judge(network, after)
        branch.chances[0], branch.chances[1], branch.chances[2] = chances
        branch.move, branch.proven = move, after.phase == OVER
        branch.visits, branch.node = 1, 0
        branch.ways = ways_to_draw(table, move) if table.phase == DRAWING else 1
    return count

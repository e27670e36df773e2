"""The search tree: its nodes, and how one gets its children."""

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

NODE = np.dtype(
    [
        ("chances", "f4", 3),  # by seat
        ("visits", "i4"),
        ("first_child", "i4"),
        ("ways", "i2"),  # how likely this node is, where nobody chooses it
        ("children", "i1"),
        ("move", "i1"),
        ("chooser", "i2"),  # NOBODY for the bag, and for a resigned seat, which plays neutrally
        ("proven", "i2"),
    ]
)
Node = Annotated[Any, numba.from_dtype(NODE)]
Nodes = Annotated[Any, numba.from_dtype(NODE)[::1]]


def room_for_lists() -> Moves:
    """Two lists of moves: a node's own, and the nests that follow one of them."""
    return np.zeros(2 * MOST_MOVES, np.int64)


@compiled
def advance(table: Table, move: int) -> None:
    """Make a move. A player whose hand is empty must draw, and that deserves no node."""
    play(table, move)
    if table.phase == PLACING and not table.drawn and not table.smalls_in_hand[table.turn]:
        table.phase = DRAWING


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
def expand(
    network: Network, table: Table, node: Node, nodes: Nodes, free: int, lists: Moves
) -> int:
    """Give the node its children, from `nodes[free]` on, each one judged. Returns the next free."""
    count, drawing = list_moves(table, lists), table.phase == DRAWING
    node.first_child, node.children = free, count
    node.chooser = NOBODY if drawing or table.resigned >> table.turn & 1 else table.turn
    for index in range(count):
        child, move, after = nodes[free + index], lists[index], copied(table)
        advance(after, move)
        if after.phase == NESTING_SMALLS or after.phase == NESTING_MEDIUMS:  # noqa: SIM109
            chances = _judge_best_nest(network, after, lists[MOST_MOVES:])
        else:
            chances = judge(network, after)
        child.chances[0], child.chances[1], child.chances[2] = chances
        child.move, child.proven = move, after.phase == OVER
        child.visits, child.children = 1, 0
        child.ways = ways_to_draw(table, move) if drawing else 1
    return free + count

"""Games of the network against itself, one move ahead, and the lessons drawn from them."""

from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.judgement import rows_of, side_of
from workers.bots.macaryoshka.kernel.network import ROWS_A_POSITION, SIDES, Network
from workers.bots.macaryoshka.kernel.table import DRAWING, NOBODY, OVER, PLACING, TABLE, Moves
from workers.bots.macaryoshka.kernel.tree import Node, Nodes, advance, expand

LESSON = np.dtype(
    [
        ("rows", "i4", ROWS_A_POSITION),
        ("target", "f4", 3),  # from the mover's side, once the game is over
        ("can_win", "f4", 3),
        ("followed", "f4", 3),  # the network's view of the position that came next
        ("side", "i2"),
        ("usable", "i2"),
    ]
)
Lessons = Annotated[Any, numba.from_dtype(LESSON)[::1]]
Tables = Annotated[Any, numba.from_dtype(TABLE)[::1]]
Rolls = Annotated[Any, numba.float64[::1]]

LONGEST_GAME = 600
_LAMBDA = 0.7


@compiled
def _look_ahead(node: Node, nodes: Nodes, roll: float, slips: float) -> int:
    """Set the node's chances from its children, and pick the one to go on with."""
    best = total = 0
    for index in range(node.children):
        total += nodes[index].ways
        if nodes[index].chances[node.chooser] > nodes[best].chances[node.chooser]:
            best = index
    for seat in range(3):
        node.chances[seat] = 0 if node.chooser == NOBODY else nodes[best].chances[seat]
    if node.chooser != NOBODY:
        return int(roll / slips * node.children) if roll < slips else best
    left = roll * total
    for index in range(node.children):
        for seat in range(3):
            node.chances[seat] += nodes[index].chances[seat] * nodes[index].ways / total
        if left >= 0:
            best = index
        left -= nodes[index].ways
    return best


@compiled
def _look_back(lessons: Lessons) -> None:
    """TD(lambda). Each step was averaged over the bag, so the luck of the draw cancels out."""
    later = (0.0, 0.0, 0.0)
    for index in range(len(lessons) - 1, -1, -1):
        lesson = lessons[index]
        weight = _LAMBDA if index + 1 < len(lessons) else 0.0
        later = (
            lesson.target[0] + weight * (later[0] - lesson.followed[0]),
            lesson.target[1] + weight * (later[1] - lesson.followed[1]),
            lesson.target[2] + weight * (later[2] - lesson.followed[2]),
        )
        for seat in range(3):
            lesson.target[SIDES[lesson.side, seat]] = later[seat]


@compiled
def play_games(
    network: Network, openings: Tables, rolls: Rolls, lessons: Lessons, nodes: Nodes, lists: Moves
) -> int:
    """Fill `lessons` with whole games, and say how many lessons that made."""
    count, node = 0, nodes[len(nodes) - 1]
    for game in range(len(openings)):
        if count + LONGEST_GAME > len(lessons):
            break
        table, start = copied(openings[game]), count
        # Some games are careless, so that the network also knows positions that people reach.
        slips = 0.3 if game % 8 == 0 else 0.03
        while table.phase != OVER:
            lesson, side = lessons[count], side_of(table)
            lesson.side, lesson.usable = side, table.phase <= max(PLACING, DRAWING)
            rows = rows_of(network, table)
            for index in range(ROWS_A_POSITION):
                lesson.rows[index] = rows[index]
            expand(network, table, node, nodes, 0, lists)
            child = nodes[_look_ahead(node, nodes, rolls[count], slips)]
            for seat in range(3):
                lesson.target[seat], lesson.followed[seat] = node.chances[seat], child.chances[seat]
                seated = seat < table.seats and not table.resigned >> seat & 1
                lesson.can_win[SIDES[side, seat]] = seated
            advance(table, child.move)
            count += 1
        _look_back(lessons[start:count])
    return count

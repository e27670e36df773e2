"""The search. Lines of play that reach the same position share its node."""

from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.branches import (
    BRANCH,
    Branches,
    advance,
    branch_out,
    room_for_lists,
)
from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.moves import contents_of
from workers.bots.macaryoshka.kernel.network import Network
from workers.bots.macaryoshka.kernel.nodes import NODE, PROVEN, Nodes, weigh
from workers.bots.macaryoshka.kernel.table import (
    LONGEST_GAME,
    MOST_MOVES,
    NESTING_SMALLS,
    Moves,
    Table,
)

Indexes = Annotated[Any, numba.int32[::1]]

# Together about 110 MB, of which a search touches only what it fills.
MOST_NODES, _BRANCHES_A_NODE = 300_000, 12
_ODD = 0x2545F4914F6CDD1D


@compiled
def _stirred(number: int) -> int:
    # As unsigned numbers, since signed overflow is undefined.
    bits = np.uint64(number) * np.uint64(_ODD)
    bits = (bits ^ bits >> np.uint64(31)) * np.uint64(_ODD)
    return np.int64(bits ^ bits >> np.uint64(29))  # type: ignore[return-value]


@compiled
def key_of(table: Table) -> int:
    """A 64-bit hash that ignores the areas' names, and what stays the same for a whole search."""
    stock = table.drawn << 8 | table.phase << 4 | table.turn << 2 | table.growing_colour
    for colour in range(3):
        stock = stock << 10 | table.bag[colour] << 5
        stock |= table.smalls_in_hand[colour] << 3 | table.mediums_in_hand[colour]
    key = _stirred(~stock) >> 3
    for middle in range(4):
        growing = table.phase >= NESTING_SMALLS and table.growing_area >> 2 == middle
        marks = 4 + 2 * growing + (table.used >> middle & 1)
        key += _stirred(contents_of(table, 4 * middle) << 3 | marks) >> 3
    return key


@compiled
def _add(network: Network, nodes: Nodes, number: int, branches: Branches, lists: Moves) -> None:
    """Branch out from a node that has its table."""
    node, before = nodes[number], nodes[number - 1]
    node.first_branch = before.first_branch + before.branches if number else 0
    node.branches = branch_out(network, node.table, branches[node.first_branch :], lists)


@compiled
def _grow(
    network: Network,
    nodes: Nodes,
    count: int,
    branches: Branches,
    index: Indexes,
    path: Indexes,
    lists: Moves,
    simulations: int,
    tolerance: float,
) -> tuple[int, int]:
    """A simulation goes down to a position not yet reached that way, and weighs its way back up.

    Returns the new count of nodes, and how many simulations there were room and need for.
    """
    searcher = nodes[0].table.turn
    if count == 0:
        _add(network, nodes, 0, branches, lists)
        weigh(nodes[0], branches, searcher, tolerance)
        count = 1
    for done in range(simulations):
        full = nodes[count - 1].first_branch + 2 * MOST_MOVES > len(branches)
        if full or count == len(nodes) or nodes[0].next == PROVEN:
            return count, done
        depth = number = 0
        while nodes[number].next != PROVEN:
            node = nodes[number]
            path[depth] = number
            depth += 1
            branch = branches[node.first_branch + node.next]
            number = branch.node
            if number == 0:
                new = nodes[count]
                new.table = node.table
                advance(new.table, branch.move)
                new.key = key_of(new.table)
                slot = new.key & len(index) - 1
                while index[slot] and nodes[index[slot]].key != new.key:
                    slot = slot + 1 & len(index) - 1
                if not index[slot]:
                    index[slot] = count
                    _add(network, nodes, count, branches, lists)
                    count += 1
                number = branch.node = index[slot]
                break
        node = nodes[number]
        chances = weigh(node, branches, searcher, tolerance)
        for step in range(depth - 1, -1, -1):
            proven, node = node.next == PROVEN, nodes[path[step]]
            branch = branches[node.first_branch + node.next]
            branch.chances[0], branch.chances[1], branch.chances[2] = chances
            branch.proven = proven
            branch.visits += 1
            chances = weigh(node, branches, searcher, tolerance)
    return count, simulations


class Tree:
    """One decision's search, with room for so many simulations."""

    def __init__(self, network: Network, table: Table, room: int, tolerance: float = 0.0) -> None:
        size = min(room + 2, MOST_NODES)
        self._network, self._tolerance, self._count = network, tolerance, 0
        self._nodes = np.empty(size, NODE)
        self._nodes["table"][0] = table
        self._scratch = (
            np.empty(size * _BRANCHES_A_NODE + 4 * MOST_MOVES, BRANCH),
            np.zeros(2 << size.bit_length(), np.int32),
            np.empty(LONGEST_GAME, np.int32),
            room_for_lists(),
        )
        self.grow(0)

    def grow(self, simulations: int) -> int:
        """Says how many were made: fewer once the result is proven or the room is used up."""
        self._count, done = _grow(
            self._network, self._nodes, self._count, *self._scratch, simulations, self._tolerance
        )
        return done

    @property
    def branches(self) -> Branches:
        """The root's."""
        return self._scratch[0][: self._nodes["branches"][0]]

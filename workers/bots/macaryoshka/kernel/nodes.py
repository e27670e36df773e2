"""A position in the search: what it is worth, given its branches, and which to look at next."""

import math
from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.branches import Branches, chooser_of
from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.judgement import Chances
from workers.bots.macaryoshka.kernel.table import NOBODY, TABLE

NODE = np.dtype(
    [
        ("key", "i8"),
        ("table", TABLE),
        ("first_branch", "i4"),
        ("branches", "i2"),
        ("next", "i2"),  # the branch to look at, or PROVEN
    ]
)
Node = Annotated[Any, numba.from_dtype(NODE)]
Nodes = Annotated[Any, numba.from_dtype(NODE)[::1]]
PROVEN = -1

_CURIOSITY = 0.025


@compiled
def _average(node: Node, branches: Branches) -> Chances:
    """Every draw counts by its exact odds, and gets visits in proportion."""
    a = b = c = total = most_owed = 0.0
    node.next = PROVEN
    for index in range(len(branches)):
        branch = branches[index]
        ways = float(branch.ways)
        a += ways * branch.chances[0]
        b += ways * branch.chances[1]
        c += ways * branch.chances[2]
        total += ways
        owed = 0.0 if branch.proven else ways / branch.visits
        if owed > most_owed:
            most_owed, node.next = owed, index
    return a / total, b / total, c / total


@compiled
def likelihood(shortfall: float, tolerance: float) -> float:
    """How likely a player is to make a move that is so much worse than the best, which has 1.

    At a table of three, moves that are much the same to their maker can decide between the other
    two. To count on the one that the network happens to like best would be to count on noise.
    """
    if shortfall >= tolerance:
        return 1.0 * (shortfall == 0)
    nearness = 1 - shortfall / tolerance
    return nearness * nearness


@compiled
def _choose(node: Node, branches: Branches, seat: int, tolerance: float) -> Chances:
    """The seat takes what is best for itself, or within the tolerance. It favours neither rival."""
    best = visits = 0.0
    won = False
    for index in range(len(branches)):
        branch = branches[index]
        best = max(best, branch.chances[seat])
        visits += branch.visits
        won |= (branch.proven != 0) & (branch.chances[seat] == 1)
    # Roots and not a logarithm, since they are rounded the same way on every machine.
    curiosity = _CURIOSITY * math.sqrt(math.sqrt(visits))
    a = b = c = total = most_promise = 0.0
    node.next = PROVEN
    for index in range(len(branches)):
        branch = branches[index]
        if won and not branch.proven:
            continue
        weight = likelihood(best - branch.chances[seat], 0.0 if won else tolerance)
        a += weight * branch.chances[0]
        b += weight * branch.chances[1]
        c += weight * branch.chances[2]
        total += weight
        promise = branch.chances[seat] + curiosity / math.sqrt(branch.visits)
        if promise > most_promise and not branch.proven:
            most_promise, node.next = promise, index
    return a / total, b / total, c / total


@compiled
def weigh(node: Node, branches: Branches, searcher: int, tolerance: float) -> Chances:
    """Return the node's chances, and set the branch to look at next.

    The searcher's rivals are taken to make any move within the tolerance of their best.
    """
    own = branches[node.first_branch : node.first_branch + node.branches]
    chooser = chooser_of(node.table)
    if chooser == NOBODY:
        return _average(node, own)
    return _choose(node, own, chooser, 0.0 if chooser == searcher else tolerance)

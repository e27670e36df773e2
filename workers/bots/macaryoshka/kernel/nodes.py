"""A position in the search: what it is worth, given its branches, and which to look at next."""

import math
from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.branches import Branches
from workers.bots.macaryoshka.kernel.compiling import compiled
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
P = Annotated[Any, numba.float64[::1]]
Chances = tuple[float, float, float]
PROVEN = -1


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
def _choose(node: Node, branches: Branches, seat: int, p: P) -> Chances:
    best = visits = 0.0
    won = False
    for index in range(len(branches)):
        branch = branches[index]
        best = max(best, branch.chances[seat])
        visits += branch.visits
        won |= (branch.proven != 0) & (branch.chances[seat] == 1)
    spread = math.sqrt(best * (1 - best)) * 2 + 0.02 if p[3] else 1.0
    curiosity = (
        p[0]
        * spread
        * math.sqrt(
            math.sqrt(visits) if p[4] == 0 else visits if p[4] == 1 else math.log(visits + 1)
        )
    )
    most_promise, chosen = -1.0, PROVEN
    for index in range(0 if won else len(branches)):
        branch = branches[index]
        promise = branch.chances[seat] + curiosity / (
            math.sqrt(branch.visits) if p[4] != 1 else branch.visits
        )
        if promise > most_promise and not branch.proven:
            most_promise, chosen = promise, index
    node.next = chosen
    sharpness = 1e30 if chosen == PROVEN else 1 / (p[1] * spread + p[5])
    a = b = c = total = 0.0
    for index in range(len(branches)):
        branch = branches[index]
        weight = max(0.0, 1 - (best - branch.chances[seat]) * sharpness)
        if chosen != PROVEN:
            weight *= weight * (branch.visits if p[2] else 1.0)
        elif not branch.proven:
            weight = 0.0
        a += weight * branch.chances[0]
        b += weight * branch.chances[1]
        c += weight * branch.chances[2]
        total += weight
    return a / total, b / total, c / total


@compiled
def weigh(node: Node, branches: Branches, chooser: int, p: P) -> Chances:
    """The node's chances. Also sets the branch to look at next."""
    own = branches[node.first_branch : node.first_branch + node.branches]
    return _average(node, own) if chooser == NOBODY else _choose(node, own, chooser, p)

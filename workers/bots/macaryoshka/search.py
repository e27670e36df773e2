"""From a position to the worth of each legal action. Importing this compiles the kernel."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from service.games.macaryoshka.board import SEATS, Position
from service.games.shapes import Action
from workers.bots.macaryoshka.kernel.forcing import winning_moves
from workers.bots.macaryoshka.kernel.moves import likeness
from workers.bots.macaryoshka.kernel.network import load_network, response_path, weights_path
from workers.bots.macaryoshka.kernel.table import EVERY_SEAT, Table, move_of, table_of
from workers.bots.macaryoshka.kernel.tree import MOST_NODES, Tree
from workers.bots.macaryoshka.prospect import Prospect

NETWORKS = {mode: load_network(weights_path(mode)) for mode in SEATS}
_RESPONSES = {mode: load_network(response_path(mode)) for mode in SEATS if SEATS[mode] == 3}

# How far below its best a rival's move may be, and still be reckoned with. In `duo` the worst for
# us is the best for the rival, so there is nothing to guess.
_TOLERANCES = {"duo": 0.0, "yami": 0.03, "yume": 0.03}
_LONGEST_DEFENCE = 4  # in turns of either seat: a longer proof could take seconds
_BATCH = 128  # simulations between looks at the clock
_MOST_A_SECOND = 1_500_000  # only sizes the tree
# Kept back from a time limit: for the answer, and for handing a large tree's memory back.
_SPARE_SECONDS, _SPARE_SHARE = 0.0003, 0.02


class Deadline(NamedTuple):
    clock: Callable[[], float]
    at: float


def prospects(
    position: Position,
    actions: Sequence[Action],
    resigned: Collection[int],
    work: int | Deadline,
) -> list[Prospect]:
    """Search until the deadline, or for so many simulations. With 0, look one move ahead."""
    table = table_of(position, resigned)
    network, tolerance = NETWORKS[position.mode], _TOLERANCES[position.mode]
    if isinstance(work, Deadline):
        seconds = max(0.0, work.at - work.clock())
        room = _BATCH + int(min(seconds * _MOST_A_SECOND, MOST_NODES))
        tree = Tree(network, table, room, tolerance)
        _grow_until(tree, work.clock, work.at - _SPARE_SECONDS - _SPARE_SHARE * seconds)
    else:
        tree = Tree(network, table, work, tolerance)
        tree.grow(work if len(tree.branches) > 1 else min(work, _BATCH))
    return _found(tree, table, position, actions)


def responses(position: Position, actions: Sequence[Action]) -> list[Prospect]:
    """Look one move ahead, at a table of three, taking both rivals to play carelessly."""
    table = table_of(position)
    table["careless"] = EVERY_SEAT - (1 << position.turn)
    return _found(Tree(_RESPONSES[position.mode], table, 0), table, position, actions)


def _found(
    tree: Tree, table: Table, position: Position, actions: Sequence[Action]
) -> list[Prospect]:
    found = {
        likeness(table, move): (tuple(chances), bool(proven))
        for move, chances, proven in zip(
            *(tree.branches[field].tolist() for field in ("move", "chances", "proven")), strict=True
        )
    }
    return [
        Prospect(action, *found[likeness(table, move_of(position, action))]) for action in actions
    ]


def longest_defence(position: Position, actions: Sequence[Action]) -> Action:
    """Return the first of these actions that puts off a lost game of `duo` for longest."""
    table = table_of(position)
    for turns in range(1, _LONGEST_DEFENCE + 1):
        losing = winning_moves(table, position.next_seat, turns)
        kinds = {likeness(table, move) for move in losing}
        lasting = [a for a in actions if likeness(table, move_of(position, a)) not in kinds]
        if not lasting:
            break
        actions = lasting
    return actions[0]


def _grow_until(tree: Tree, clock: Callable[[], float], end: float) -> None:
    """Always makes one batch, so that even a decision that starts late is searched."""
    before = clock()
    while tree.grow(_BATCH) and len(tree.branches) > 1:
        now = clock()
        if now + (now - before) >= end:
            return
        before = now

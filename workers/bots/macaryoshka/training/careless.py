"""How careless seats play: the rivals that a response network learns to beat.

Each function sets the `ways` of a position's branches, which are then taken as the bag's are.
"""

from workers.bots.macaryoshka.kernel.branches import Branches, branch_out
from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.network import Network
from workers.bots.macaryoshka.kernel.nodes import likelihood
from workers.bots.macaryoshka.kernel.table import DRAW, PLACING, Moves, Table

_WAYS_OF_THE_BEST = 1000


@compiled
def play_at_random(table: Table, branches: Branches) -> None:
    """Any move is as likely as another, except that the seat draws nine times in ten."""
    last = branches[len(branches) - 1]
    if table.phase == PLACING and last.move == DRAW:
        last.ways = max(1, 9 * (len(branches) - 1))


@compiled
def play_by_model(
    model: Network, table: Table, tolerance: float, branches: Branches, room: Branches, lists: Moves
) -> None:
    """The seat makes any move that `model` puts within the tolerance of its best."""
    plain, seat, best = copied(table), table.turn, 0.0
    plain.careless = 0
    for index in range(branch_out(model, plain, room, lists)):
        best = max(best, room[index].chances[seat])
    for index in range(len(branches)):
        shortfall = best - room[index].chances[seat]
        branches[index].ways = int(_WAYS_OF_THE_BEST * likelihood(shortfall, tolerance))

"""The value network's shape and weights.

A position is described, from the mover's side, by a few *rows*: one for each middle area, and one
for each stock and fact of the turn. Their sum goes through a stack of layers to a score for
each seat. A middle area's row is itself the work of a layer, done for all of them at loading.
"""

from itertools import combinations_with_replacement, permutations
from pathlib import Path
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

import seeds
from service.games.macaryoshka.board import ModeName
from workers.bots.macaryoshka.kernel.table import COVER, HEAP, counts_in

Matrix = NDArray[np.floating[Any]]
Weights = dict[str, Matrix]

MIDDLE_WIDTH, WIDTH, LAYER_WIDTH = 128, 128, 32
FOLDER = Path(seeds.__file__).parent / "macaryoshka"
# Stored weights are whole multiples of this. Sums of their products are then exact in float64,
# so the rows do not depend on the order in which a machine's BLAS adds them.
STEP = 2.0**-11

# SIDES[side][colour] is 0 for the mover's colour, 1 for the next player's, and 2 for the other.
# The side is the mover's seat, except that the second seat of `duo` has side 3.
SIDES = np.array([[0, 1, 2], [2, 0, 1], [1, 2, 0], [1, 0, 2]], np.int8)

_LOOSE = [heap for heap in range(COVER) if sum(counts_in(heap)) < 4 and 3 not in counts_in(heap)]
_FIRST_MEDIUM, _FIRST_LARGE, KINDS = len(_LOOSE), len(_LOOSE) + 3, len(_LOOSE) + 6


def _seen(side: NDArray[np.int8], heap: int) -> int:
    return sum(count << 2 * int(side[colour]) for colour, count in enumerate(counts_in(heap)))


def _kind(side: NDArray[np.int8], area: int) -> int:
    """A small area, but for the smalls that a medium holds, which have rows of their own."""
    if area >= COVER:
        return (_FIRST_MEDIUM if area & HEAP else _FIRST_LARGE) + int(side[area // COVER - 1])
    return _LOOSE.index(_seen(side, area)) if area in _LOOSE else 0


SEEN_HEAP = np.array([[_seen(side, heap) for heap in range(COVER)] for side in SIDES], np.int8)
SEEN_KIND = np.array([[_kind(side, area) for area in range(4 * COVER)] for side in SIDES], np.int8)
# What a small area's medium holds, with a byte for each colour, so that areas can be added up.
HELD = np.array(
    [int.from_bytes(counts_in(area), "little") * (area >= COVER) for area in range(4 * COVER)],
    np.int32,
)

_MIDDLES = np.array(
    [
        *combinations_with_replacement(range(_FIRST_LARGE), 4),
        *((large,) * 4 for large in range(_FIRST_LARGE, KINDS)),
    ]
)
MIDDLES = len(_MIDDLES)

# Where each family of rows starts. A stock has a row for each colour and count.
BAG_COUNTS, SMALL_COUNTS, MEDIUM_COUNTS = 17, 4, 7
BAG_ROWS = 0
SMALL_ROWS = BAG_ROWS + 3 * BAG_COUNTS
MEDIUM_ROWS = SMALL_ROWS + 3 * SMALL_COUNTS
DRAWN_ROWS = MEDIUM_ROWS + 3 * MEDIUM_COUNTS
DRAWING_ROWS = DRAWN_ROWS + COVER
FIRST_ROWS = DRAWING_ROWS + 4
ODD_SEAT_ROWS = FIRST_ROWS + 3  # The seat that resigned or, in a response network, the bot's own.
HELD_ROWS = ODD_SEAT_ROWS + 4  # The smalls inside mediums, which a large may yet send to the bag.
MIDDLE_ROWS = HELD_ROWS + 3 * BAG_COUNTS
ROWS = MIDDLE_ROWS + 2 * MIDDLES  # The second lot is for middle areas used in this `yume` turn.
ROWS_A_POSITION = 19

# The layers come in five stacks: for no piece drawn, for one of each colour, and for several.
STACKS = 5
STACK_OF = np.zeros(MIDDLE_ROWS, np.int8)
STACK_OF[DRAWN_ROWS + 1 : DRAWING_ROWS] = 4
STACK_OF[DRAWN_ROWS + np.array([1, 4, 16])] = 1, 2, 3
PIECE_PLACE = 13  # Among a position's rows, the one that says what is drawn.

# A layer's last row is its bias.
SHAPES = {
    "kinds": (KINDS + 2, MIDDLE_WIDTH),
    "middles": (MIDDLE_WIDTH, WIDTH),
    "stocks": (MIDDLE_ROWS, WIDTH),
    "first": (STACKS, WIDTH + 1, LAYER_WIDTH),
    "second": (STACKS, LAYER_WIDTH + 1, LAYER_WIDTH),
    "scores": (STACKS, LAYER_WIDTH + 1, 4),
}
LAYERS = ("first", "second", "scores")
NETWORK = np.dtype(
    [
        ("rows", "f4", (ROWS, WIDTH)),
        *((layer, "f4", SHAPES[layer]) for layer in LAYERS),
        ("middle_of", "i2", (KINDS,) * 4),
    ]
)
Network = Annotated[Any, numba.from_dtype(NETWORK)]


def _middle_inputs() -> Matrix:
    """For each middle area: how many small areas of each kind, whether it is used, and a 1."""
    inputs = np.zeros((2, MIDDLES, KINDS + 2), np.float32)
    inputs[:, :, :KINDS] = np.eye(KINDS, dtype=np.float32)[_MIDDLES].sum(axis=1)
    inputs[:, -3:] /= 2
    inputs[1, :, KINDS] = inputs[:, :, KINDS + 1] = 1
    return inputs.reshape(2 * MIDDLES, -1)


def _stock_inputs() -> Matrix:
    """A count's row builds on that of the count below, so that rare counts are not guesswork."""
    inputs = np.eye(MIDDLE_ROWS, dtype=np.float32)
    for first, size in (
        (BAG_ROWS, BAG_COUNTS),
        (SMALL_ROWS, SMALL_COUNTS),
        (MEDIUM_ROWS, MEDIUM_COUNTS),
        (HELD_ROWS, BAG_COUNTS),
    ):
        block = np.tri(size)
        for start in range(first, first + 3 * size, size):
            inputs[start : start + size, start : start + size] = (block - block[size // 2]) / 2
    return inputs


MIDDLE_INPUTS, STOCK_INPUTS = _middle_inputs(), _stock_inputs()


def blank_network() -> Network:
    # Rows that start on a cache line load in half the time.
    memory = np.zeros(NETWORK.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    network: Network = memory[start : start + NETWORK.itemsize].view(NETWORK)[0]
    for order in permutations(range(4)):
        network["middle_of"][tuple(_MIDDLES[:, order].T)] = np.arange(MIDDLES)
    return network


def fill(network: Network, weights: Weights) -> None:
    network["rows"][:MIDDLE_ROWS] = STOCK_INPUTS @ weights["stocks"]
    for start in range(0, 2 * MIDDLES, 512):
        hidden = np.maximum(MIDDLE_INPUTS[start : start + 512] @ weights["kinds"], 0)
        network["rows"][MIDDLE_ROWS + start :][:512] = hidden @ weights["middles"]
    for layer in LAYERS:
        network[layer] = weights[layer]


def read_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        return {name: stored[name] * STEP for name in SHAPES}


def write_weights(path: Path, weights: Weights) -> None:
    steps: dict[str, Any] = {
        name: np.round(matrix / STEP).clip(-32767, 32767).astype(np.int16)
        for name, matrix in weights.items()
    }
    np.savez_compressed(path, **steps)


def weights_path(mode: ModeName) -> Path:
    return FOLDER / f"{mode}.npz"


def response_path(mode: ModeName) -> Path:
    """The weights of a mode's response network: the chances of one careful seat among careless."""
    return FOLDER / f"{mode}-response.npz"


def load_network(path: Path) -> Network:
    network = blank_network()
    fill(network, read_weights(path))
    return network

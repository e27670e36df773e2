"""A position as the kernel holds it: one flat record, in which colour i is seat i's.

A *heap* packs up to three pieces of each colour into six bits, two bits a colour. A small area is
the heap of its smalls, loose or nested, plus `COVER * (colour + 1)` under a medium or a large.
A large keeps no heap, since nothing in it ever comes out.

What a move's number means depends on the phase:

    PLACING          16 * colour + area, or DRAW
    DRAWING          the heap that comes out of the bag
    NESTING_SMALLS   the heap to nest
    NESTING_MEDIUMS  a bit for each of the two small areas, within their middle area
"""

from collections.abc import Collection, Iterable
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import (
    COLOURS,
    MIDDLE_AREAS,
    MIDDLE_OF,
    SMALL_AREAS,
    Colour,
    Position,
    SmallArea,
)
from service.games.shapes import Action

PLACING, DRAWING, NESTING_SMALLS, NESTING_MEDIUMS, OVER = range(5)
COVER = 64
HEAP = COVER - 1
DRAW = 48
MOST_MOVES = DRAW + 1
LONGEST_GAME = 600  # in moves, with room to spare
NOBODY = -1
EVERY_SEAT = 0b111

TABLE = np.dtype(
    [
        ("areas", "i2", 16),
        ("bag", "i1", 3),
        ("smalls_in_hand", "i1", 3),
        ("mediums_in_hand", "i1", 3),
        ("larges_on_board", "i1", 3),
        ("drawn", "i1"),  # a heap
        ("used", "i1"),  # a bit for each middle area
        ("resigned", "i1"),  # a bit for each seat
        ("growing_area", "i1"),  # for a large, the first small area of its middle area
        ("growing_colour", "i1"),
        ("phase", "i1"),
        ("turn", "i1"),
        ("first", "i1"),
        ("seats", "i1"),
        ("yume", "i1"),
        ("winner", "i1"),
        ("careless", "i1"),  # a bit for each seat that is taken to play poorly
    ]
)
Table = Annotated[Any, numba.from_dtype(TABLE)]
Tables = Annotated[Any, numba.from_dtype(TABLE)[::1]]
Moves = Annotated[NDArray[np.int64], numba.int64[::1]]


def room_for_moves() -> Moves:
    return np.zeros(MOST_MOVES, np.int64)


def heap_of(position: Position, pieces: Iterable[Colour]) -> int:
    return sum(1 << 2 * position.colours.index(piece) for piece in pieces)


def table_of(position: Position, resigned: Collection[int] = ()) -> Table:
    """The kernel's form of a position in which a seat is to move."""
    table = np.zeros(1, TABLE)[0]
    hands = [position.hands[colour] for colour in position.colours]
    table["areas"] = [_area(position, area) for area in SMALL_AREAS]
    table["bag"] = [position.bag[colour] for colour in position.colours]
    table["smalls_in_hand"] = [hand.small for hand in hands]
    table["mediums_in_hand"] = [hand.medium for hand in hands]
    table["larges_on_board"] = [position.larges_of(colour) for colour in position.colours]
    table["drawn"] = heap_of(position, position.drawn)
    table["used"] = sum(1 << MIDDLE_AREAS.index(middle) for middle in position.used)
    table["resigned"] = sum(1 << seat for seat in set(resigned))
    table["turn"], table["first"], table["seats"] = position.turn, position.first, position.seats
    table["yume"] = position.mode == "yume"
    if growing := position.growing:
        table["phase"] = NESTING_MEDIUMS if growing.area in MIDDLE_AREAS else NESTING_SMALLS
        table["growing_area"] = [area.startswith(growing.area) for area in SMALL_AREAS].index(True)
        table["growing_colour"] = position.colours.index(growing.colour)
    return table


def _area(position: Position, area: SmallArea) -> int:
    if large := position.larges.get(MIDDLE_OF[area]):
        return COVER * (position.colours.index(large.colour) + 1)
    if medium := position.mediums.get(area):
        return COVER * (position.colours.index(medium.colour) + 1) + heap_of(position, medium.holds)
    return heap_of(position, position.smalls_in(area))


def move_of(position: Position, action: Action) -> int:
    if isinstance(action, Place):
        return 16 * position.colours.index(action.colour) + SMALL_AREAS.index(action.area)
    if not isinstance(action, Nest):
        return DRAW
    if action.areas:
        return sum(1 << SMALL_AREAS.index(area) % 4 for area in action.areas)
    return heap_of(position, action.colours or ())


def counts_in(heap: int) -> list[int]:
    return [heap >> 2 * colour & 3 for colour in range(len(COLOURS))]

"""Making a move: the readable rules' placement, growth and endings, on the kernel's table."""

import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.table import (
    COVER,
    DRAW,
    DRAWING,
    HEAP,
    NESTING_MEDIUMS,
    NESTING_SMALLS,
    NOBODY,
    OVER,
    PLACING,
    Table,
    counts_in,
)


def _grows_into(heap: int, arrived: int) -> int:
    counts = counts_in(heap)
    leader = max(range(3), key=lambda colour: (counts[colour], colour == arrived))
    return leader if sum(counts) == 4 or counts[leader] == 3 else NOBODY


def _first_nest(heap: int) -> int:
    present = [1 << 2 * colour for colour, count in enumerate(counts_in(heap)) if count]
    return sum((present * 2)[:2])


GROWS_INTO = np.array([[_grows_into(heap, c) for c in range(3)] for heap in range(COVER)], np.int8)
SIZE = np.array([sum(counts_in(heap)) for heap in range(COVER)], np.int8)
_FIRST_NEST = np.array([_first_nest(heap) for heap in range(COVER)], np.int8)
_ALL_COLOURS = 0b010101
PAIRS = np.array([0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100], np.int8)


@compiled
def mediums_in(table: Table, corner: int) -> int:
    """The heap of mediums in the middle area whose first small area is `corner`."""
    heap = 0
    for area in range(corner, corner + 4):
        heap += (1 << 2 * (table.areas[area] >> 6)) >> 2
    return heap


@compiled
def locked_by(table: Table, pair: int) -> int:
    """What the growing large would lock away with this pair, or 0 if it may not take it (R8)."""
    mediums = smalls = 0
    for place in range(4):
        if pair >> place & 1:
            area = table.areas[table.growing_area + place]
            if area < COVER:
                return 0
            mediums += (1 << 2 * (area >> 6)) >> 2
            smalls += (area & 3) + ((area & 12) << 2) + ((area & 48) << 4)
    one_colour = not mediums & _ALL_COLOURS
    if one_colour and mediums_in(table, table.growing_area) != mediums + mediums // 2:
        return 0
    return smalls * COVER + mediums


@compiled
def merit(table: Table, seat: int) -> int:
    """The ranking, as one number (R13)."""
    total: int = (table.larges_on_board[seat] << 16) + (seat - table.first) % table.seats
    for place in range(16):
        area = table.areas[place]
        if area < COVER:
            total += (area >> 2 * seat & 3) << 2
        elif area & HEAP and area >> 6 == seat + 1:
            total += 1 << 10
    return total


@compiled
def ends_the_game(table: Table, move: int) -> bool:
    """Whether this placement would. No nest choice can change that."""
    colour, area = move >> 4, move & 15
    medium = GROWS_INTO[table.areas[area] + (1 << 2 * colour), colour]
    if medium == NOBODY:
        return bool(
            table.bag[0] + table.bag[1] + table.bag[2] == 0
            and SIZE[table.drawn] <= 1
            and table.smalls_in_hand[(table.turn + 1) % table.seats] == 0
        )
    if table.mediums_in_hand[medium] == 0:  # R9
        return True
    large = GROWS_INTO[mediums_in(table, area & 12) + (1 << 2 * medium), medium]
    return bool(large != NOBODY and table.larges_on_board[large] > 0)


@compiled
def _end(table: Table, barred: int) -> None:
    """Two larges head the ranking anyway, so the ranking settles all three endings."""
    best = -1
    for seat in range(table.seats):
        eligible = seat != barred and not table.resigned >> seat & 1
        standing = (eligible << 20) + merit(table, seat)
        if standing > best:
            best, table.winner = standing, seat
    table.phase = OVER


@compiled
def _carry_on(table: Table) -> None:
    table.phase, table.growing_area, table.growing_colour = PLACING, 0, 0
    if not table.drawn:
        table.turn = table.turn + 1 if table.turn + 1 < table.seats else 0
        table.used = 0
        if table.yume:
            table.phase = DRAWING


@compiled
def _into_bag(table: Table, heap: int) -> None:
    for colour in range(3):
        table.bag[colour] += heap >> 2 * colour & 3


@compiled
def _grow_large(table: Table, pair: int) -> None:
    colour, corner = table.growing_colour, table.growing_area
    for place in range(4):
        area = table.areas[corner + place]
        if not pair >> place & 1:
            _into_bag(table, area & HEAP)
            if area >= COVER:
                table.mediums_in_hand[(area >> 6) - 1] += 1
        table.areas[corner + place] = COVER * (colour + 1)
    table.larges_on_board[colour] += 1
    if table.larges_on_board[colour] == 2:
        _end(table, NOBODY)
    else:
        _carry_on(table)


@compiled
def _grow_medium(table: Table, nested: int) -> None:
    colour, area = table.growing_colour, table.growing_area
    _into_bag(table, table.areas[area] - nested)
    table.areas[area] = COVER * (colour + 1) + nested
    table.mediums_in_hand[colour] -= 1
    large = GROWS_INTO[mediums_in(table, area & 12), colour]
    if large == NOBODY:
        _carry_on(table)
        return
    table.growing_area, table.growing_colour = area & 12, large
    first_pair = first_locked = 0
    for index in range(len(PAIRS)):
        locked = locked_by(table, PAIRS[index])
        if locked and not first_locked:
            first_pair, first_locked = PAIRS[index], locked
        elif locked and locked != first_locked and not table.larges_on_board[large]:
            table.phase = NESTING_MEDIUMS
            return
    _grow_large(table, first_pair)


@compiled
def _place(table: Table, move: int) -> None:
    colour, area = move >> 4, move & 15
    ending = ends_the_game(table, move)
    if table.drawn:
        table.drawn -= 1 << 2 * colour
    else:
        table.smalls_in_hand[colour] -= 1
    table.used |= table.yume << (area >> 2)
    heap = table.areas[area] + (1 << 2 * colour)
    table.areas[area] = heap
    medium = GROWS_INTO[heap, colour]
    if medium != NOBODY and table.mediums_in_hand[medium]:
        table.growing_area, table.growing_colour = area, medium
        if (heap | heap >> 1) & _ALL_COLOURS == _ALL_COLOURS and not ending:
            table.phase = NESTING_SMALLS
        else:
            _grow_medium(table, _FIRST_NEST[heap])
    elif ending:
        _end(table, medium)  # R12
    else:
        _carry_on(table)


@compiled
def play(table: Table, move: int) -> None:
    """Make a legal move, in place."""
    if table.phase == NESTING_SMALLS:
        _grow_medium(table, move)
    elif table.phase == NESTING_MEDIUMS:
        _grow_large(table, move)
    elif table.phase == DRAWING:
        for colour in range(3):
            table.bag[colour] -= move >> 2 * colour & 3
        table.drawn, table.phase = move, PLACING
    elif move == DRAW:
        table.phase = DRAWING
    else:
        _place(table, move)

"""The moves open on the kernel's table, with those that are alike listed once."""

import math

import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.play import PAIRS, ends_the_game, locked_by, merit, play
from workers.bots.macaryoshka.kernel.table import (
    COVER,
    DRAW,
    DRAWING,
    NESTING_MEDIUMS,
    NESTING_SMALLS,
    PLACING,
    Moves,
    Table,
)

_CHOOSE = np.array([[math.comb(held, drawn) for drawn in range(4)] for held in range(17)], np.int16)


@compiled
def contents_of(table: Table, corner: int) -> int:
    """A middle area's four small areas, in an order that ignores which is which."""
    a, b = table.areas[corner], table.areas[corner + 1]
    c, d = table.areas[corner + 2], table.areas[corner + 3]
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return int(a << 24 | min(b, c) << 16 | max(b, c) << 8 | d)


@compiled
def likeness(table: Table, move: int) -> int:
    """A number that two legal moves share only if they come to the same thing."""
    if table.phase == NESTING_MEDIUMS:
        return locked_by(table, move)
    if table.phase != PLACING or move == DRAW:
        return -move
    return int(contents_of(table, move & 12) << 10 | table.areas[move & 15] << 2 | move >> 4)


@compiled
def pieces_to_draw(table: Table) -> int:
    count = 1
    if table.yume and not (
        table.larges_on_board[0] or table.larges_on_board[1] or table.larges_on_board[2]
    ):
        covers = 0
        for area in range(16):
            covers |= table.areas[area]
        count = 2 if covers >= COVER else 3
    return int(min(count, table.bag[0] + table.bag[1] + table.bag[2]))  # R4


@compiled
def ways_to_draw(table: Table, heap: int) -> int:
    ways = 1
    for colour in range(3):
        ways *= _CHOOSE[table.bag[colour], heap >> 2 * colour & 3]
    return ways


@compiled
def _draws(table: Table, moves: Moves) -> int:
    count, pieces = 0, pieces_to_draw(table)
    for one in range(pieces + 1):
        for other in range(pieces + 1 - one):
            moves[count] = one + 4 * other + 16 * (pieces - one - other)
            count += ways_to_draw(table, moves[count]) > 0
    return count


@compiled
def _medium_nests(table: Table, moves: Moves) -> int:
    count = 0
    for index in range(len(PAIRS)):
        locked = locked_by(table, PAIRS[index])
        new = locked != 0
        for earlier in range(count):
            new &= locked_by(table, moves[earlier]) != locked
        moves[count] = PAIRS[index]
        count += new
    return count


@compiled
def _distinct_areas(table: Table) -> int:
    """A bit for each open small area that is like no earlier one."""
    found = 0
    contents = (
        contents_of(table, 0),
        contents_of(table, 4),
        contents_of(table, 8),
        contents_of(table, 12),
    )
    for middle in range(4):
        wanted = not table.used >> middle & 1
        for earlier in range(middle):
            wanted &= contents[earlier] != contents[middle] or table.used >> earlier & 1 != 0
        corner = 4 * middle
        a, b = table.areas[corner], table.areas[corner + 1]
        c, d = table.areas[corner + 2], table.areas[corner + 3]
        new = (
            (a < COVER)
            | ((b < COVER) & (b != a)) << 1
            | ((c < COVER) & (c != a) & (c != b)) << 2
            | ((d < COVER) & (d != a) & (d != b) & (d != c)) << 3
        )
        found |= wanted * new << corner
    return found


@compiled
def _winner_after(table: Table, move: int) -> int:
    after = copied(table)
    play(after, move)
    return int(after.winner)


@compiled
def _without_kingmaking(table: Table, moves: Moves, count: int) -> int:
    """R14."""
    for index in range(count):
        if not ends_the_game(table, moves[index]):
            return count
    leader = best = -1
    for index in range(count):
        winner = _winner_after(table, moves[index])
        if winner == table.turn:
            return count
        if merit(table, winner) > best:
            leader, best = winner, merit(table, winner)
    kept = 0
    for index in range(count):
        moves[kept] = moves[index]
        kept += _winner_after(table, moves[index]) == leader
    return kept


@compiled
def list_moves(table: Table, moves: Moves) -> int:
    """Write the distinct legal moves, or the bag's possible draws, and say how many there are."""
    if table.phase == DRAWING:
        return _draws(table, moves)
    if table.phase == NESTING_MEDIUMS:
        return _medium_nests(table, moves)
    if table.phase == NESTING_SMALLS:
        moves[0], moves[1], moves[2] = 0b000101, 0b010001, 0b010100
        return 3
    count, areas = 0, _distinct_areas(table)
    placeable = table.drawn or (table.smalls_in_hand[table.turn] > 0) << 2 * table.turn
    for colour in range(3):
        if placeable >> 2 * colour & 3:
            for area in range(16):
                moves[count] = 16 * colour + area
                count += areas >> area & 1
    count = _without_kingmaking(table, moves, count)
    moves[count] = DRAW
    return int(count + (not table.drawn and table.bag[0] + table.bag[1] + table.bag[2] > 0))

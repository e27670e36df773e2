"""Forced wins: those that no draw and no reply can stop. The network has no part in them."""

import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.moves import list_moves
from workers.bots.macaryoshka.kernel.play import SIZE, mediums_in, play
from workers.bots.macaryoshka.kernel.table import (
    COVER,
    DRAWING,
    HEAP,
    MOST_MOVES,
    OVER,
    TABLE,
    Moves,
    Table,
    Tables,
    room_for_moves,
)

NO_LIMIT = 2**62
_DEEPEST = 128  # Nine turns of `yume`, with every nest.
_UNLISTED = -1


@compiled
def _most_mediums(table: Table, placements: int) -> int:
    """Return how many mediums so many placements could make. Each takes three smalls or more."""
    pairs = singles = 0
    for area in range(16):
        size = SIZE[table.areas[area] & HEAP] * (table.areas[area] < COVER)
        pairs, singles = pairs + (size >= 2), singles + (size == 1)
    pairs = min(pairs, placements)
    singles = min(singles, (placements - pairs) // 2)
    return pairs + singles + (placements - pairs - 2 * singles) // 3


@compiled
def _may_end(table: Table, turns: int) -> bool:
    """Return False only if no play at all could end the game within so many turns."""
    placements = turns * (3 if table.yume else 1)
    if table.phase > DRAWING or table.bag[0] + table.bag[1] + table.bag[2] <= placements:
        return turns > 0
    fewest = next_fewest = 9  # mediums that a middle area lacks for a large
    for corner in range(0, 16, 4):
        if table.areas[corner] < COVER or table.areas[corner] & HEAP:  # It has no large.
            lacks = max(1, 3 - SIZE[mediums_in(table, corner)])
            fewest, next_fewest = min(fewest, lacks), min(next_fewest, max(fewest, lacks))
    needed = fewest + next_fewest
    for colour in range(3):
        needed = min(needed, table.mediums_in_hand[colour] + 1)
        needed = min(needed, fewest) if table.larges_on_board[colour] else needed
    return _most_mediums(table, placements) >= needed


@compiled
def _is_forced(
    tables: Tables, lists: Moves, untried: Moves, turns: Moves, seat: int, budget: int
) -> bool:
    """Search depth first from `tables[0]`. Each array has an entry for each depth."""
    depth, won = 0, False
    untried[0] = _UNLISTED
    while depth >= 0:
        table = tables[depth]
        chooses = table.turn == seat and table.phase != DRAWING
        if untried[depth] == _UNLISTED:
            if table.phase == OVER or not _may_end(table, turns[depth]):
                won = table.phase == OVER and table.winner == seat
                depth -= 1
                continue
            untried[depth] = list_moves(table, lists[depth * MOST_MOVES :])
        elif won == chooses or untried[depth] == 0:
            depth -= 1
            continue
        budget -= 1
        if budget < 0:
            return False
        untried[depth] -= 1
        tables[depth + 1] = table
        play(tables[depth + 1], lists[depth * MOST_MOVES + untried[depth]])
        turns[depth + 1] = turns[depth] - (tables[depth + 1].turn != table.turn)
        depth += 1
        untried[depth] = _UNLISTED
    return won


def distinct_moves(table: Table) -> list[int]:
    room = room_for_moves()
    moves: list[int] = room[: list_moves(table, room)].tolist()
    return moves


def winning_moves(table: Table, seat: int, turns: int, budget: int = NO_LIMIT) -> list[int]:
    """Return the distinct moves after which a seat is sure to win in time.

    `turns` counts everybody's, from 1 for the present one. A move whose proof would take more than
    `budget` positions is left out.
    """
    tables, lists = np.empty(_DEEPEST, TABLE), np.empty(_DEEPEST * MOST_MOVES, np.int64)
    untried, turns_left = np.empty((2, _DEEPEST), np.int64)
    found = []
    for move in distinct_moves(table):
        tables[0] = table
        play(tables[0], move)
        turns_left[0] = turns - (tables[0]["turn"] != table["turn"])
        if _is_forced(tables, lists, untried, turns_left, seat, budget):
            found.append(move)
    return found

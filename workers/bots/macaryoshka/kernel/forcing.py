"""Forced wins: those that no draw and no reply can stop. The network has no part in them."""

import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.moves import list_moves
from workers.bots.macaryoshka.kernel.play import play
from workers.bots.macaryoshka.kernel.table import (
    DRAWING,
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
            if table.phase == OVER or turns[depth] == 0:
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

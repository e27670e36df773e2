"""Each seat's chance of winning from a position, as the network sees it without searching."""

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.layers import scores
from workers.bots.macaryoshka.kernel.moves import pieces_to_draw
from workers.bots.macaryoshka.kernel.network import (
    BAG_COUNTS,
    BAG_ROWS,
    DRAWING_ROWS,
    DRAWN_ROWS,
    FIRST_ROWS,
    HELD,
    HELD_ROWS,
    MEDIUM_COUNTS,
    MEDIUM_ROWS,
    MIDDLE_ROWS,
    MIDDLES,
    ODD_SEAT_ROWS,
    PIECE_PLACE,
    SEEN_HEAP,
    SEEN_KIND,
    SIDES,
    SMALL_COUNTS,
    SMALL_ROWS,
    STACK_OF,
    Network,
)
from workers.bots.macaryoshka.kernel.table import DRAWING, EVERY_SEAT, OVER, Table

Chances = tuple[float, float, float]

# Keeps every estimate strictly between a proven loss and a proven win, even in float32.
_LOWEST_SCORE = -12.0


@compiled
def side_of(table: Table) -> int:
    return int(table.turn * 3 if table.seats == 2 else table.turn)


@compiled
def _middle_row(network: Network, table: Table, side: int, middle: int) -> int:
    # The masks change nothing, but they spare the checks for a negative index.
    a = SEEN_KIND[side & 3, table.areas[4 * middle] & 255] & 31
    b = SEEN_KIND[side & 3, table.areas[4 * middle + 1] & 255] & 31
    c = SEEN_KIND[side & 3, table.areas[4 * middle + 2] & 255] & 31
    d = SEEN_KIND[side & 3, table.areas[4 * middle + 3] & 255] & 31
    return int(MIDDLE_ROWS + MIDDLES * (table.used >> middle & 1) + network.middle_of[a, b, c, d])


@compiled
def rows_of(network: Network, table: Table) -> tuple[int, ...]:
    side = side_of(table)
    a, b, c = SIDES[side, 0], SIDES[side, 1], SIDES[side, 2]
    if table.phase == DRAWING:
        piece_row = DRAWING_ROWS + pieces_to_draw(table)
    else:
        piece_row = DRAWN_ROWS + SEEN_HEAP[side, table.drawn]
    # At most one seat has resigned, or the game would be over. Where none has, one may be careful.
    odd = EVERY_SEAT - table.careless if table.careless else table.resigned
    held = 0
    for area in range(16):
        held += HELD[table.areas[area] & 255]
    return (
        _middle_row(network, table, side, 0),
        _middle_row(network, table, side, 1),
        _middle_row(network, table, side, 2),
        _middle_row(network, table, side, 3),
        BAG_ROWS + a * BAG_COUNTS + table.bag[0],
        BAG_ROWS + b * BAG_COUNTS + table.bag[1],
        BAG_ROWS + c * BAG_COUNTS + table.bag[2],
        SMALL_ROWS + a * SMALL_COUNTS + table.smalls_in_hand[0],
        SMALL_ROWS + b * SMALL_COUNTS + table.smalls_in_hand[1],
        SMALL_ROWS + c * SMALL_COUNTS + table.smalls_in_hand[2],
        MEDIUM_ROWS + a * MEDIUM_COUNTS + table.mediums_in_hand[0],
        MEDIUM_ROWS + b * MEDIUM_COUNTS + table.mediums_in_hand[1],
        MEDIUM_ROWS + c * MEDIUM_COUNTS + table.mediums_in_hand[2],
        piece_row,
        FIRST_ROWS + SIDES[side, table.first],
        ODD_SEAT_ROWS + (1 + SIDES[side, odd >> 1] if odd else 0),
        HELD_ROWS + a * BAG_COUNTS + (held & 255),
        HELD_ROWS + b * BAG_COUNTS + (held >> 8 & 255),
        HELD_ROWS + c * BAG_COUNTS + (held >> 16),
    )


@compiled
def _exp(score: float) -> float:
    """Close to e ** score for a score up to 0, and unlike libm's the same on every machine."""
    step = max(score, _LOWEST_SCORE) / 32
    power = 1 + step + step * step / 2
    for _ in range(5):
        power *= power
    return power


@compiled
def judge(network: Network, table: Table) -> Chances:
    """The chances by seat. The table must not be waiting for a nest."""
    if table.phase == OVER:
        return 1.0 * (table.winner == 0), 1.0 * (table.winner == 1), 1.0 * (table.winner == 2)
    rows, side = rows_of(network, table), side_of(table)
    seen = scores(network, rows, STACK_OF[rows[PIECE_PLACE]])
    out = table.resigned | (table.seats == 2) << 2
    a = -1e9 if out & 1 else seen[SIDES[side, 0]]
    b = -1e9 if out & 2 else seen[SIDES[side, 1]]
    c = -1e9 if out & 4 else seen[SIDES[side, 2]]
    top = max(a, b, c)
    a = 0.0 if out & 1 else _exp(a - top)
    b = 0.0 if out & 2 else _exp(b - top)
    c = 0.0 if out & 4 else _exp(c - top)
    scale = 1 / (a + b + c)
    return a * scale, b * scale, c * scale

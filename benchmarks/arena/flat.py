"""Flat Monte Carlo on the compiled rules: the move that wins the most random games."""

from typing import Annotated, Any

import numba
import numpy as np

from benchmarks.arena.games import CLOCK
from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.forcing import distinct_moves
from workers.bots.macaryoshka.kernel.moves import list_moves, pieces_to_draw
from workers.bots.macaryoshka.kernel.play import ends_the_game, play
from workers.bots.macaryoshka.kernel.table import (
    COVER,
    DRAW,
    DRAWING,
    OVER,
    PLACING,
    Moves,
    Table,
    move_of,
    room_for_moves,
    table_of,
)

Dice = Annotated[Any, numba.uint64[::1]]


@compiled
def _below(dice: Dice, limit: int) -> int:
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1)
    return np.int64(dice[0] >> np.uint64(33)) * limit >> 31


@compiled
def _from_bag(table: Table, dice: Dice) -> int:
    heap = 0
    for _ in range(pieces_to_draw(table)):
        a, b = table.bag[0] - (heap & 3), table.bag[1] - (heap >> 2 & 3)
        piece = _below(dice, a + b + table.bag[2] - (heap >> 4))
        heap += 1 << 2 * ((piece >= a) + (piece >= a + b))
    return heap


@compiled
def _random_move(table: Table, dice: Dice, room: Moves) -> int:
    """Draws nine times in ten. Lists the moves only for a nest, or where R14 might apply."""
    if table.phase == DRAWING:
        return _from_bag(table, dice)
    if table.phase == PLACING:
        colour = table.turn
        if table.drawn:
            colour = _below(dice, 3)
            while not table.drawn >> 2 * colour & 3:
                colour = colour + 1 if colour < 2 else 0
        elif table.bag[0] + table.bag[1] + table.bag[2] and (
            not table.smalls_in_hand[colour] or _below(dice, 10)
        ):
            return DRAW
        area = _below(dice, 16)
        while table.areas[area] >= COVER or table.used >> (area >> 2) & 1:
            area = _below(dice, 16)
        if not ends_the_game(table, 16 * colour + area):
            return 16 * colour + area
    return room[_below(dice, list_moves(table, room))]


@compiled
def _play_out(table: Table, moves: Moves, won: Moves, rounds: int, dice: Dice, room: Moves) -> None:
    for index in range(len(moves)):
        for _ in range(rounds):
            game = copied(table)
            play(game, moves[index])
            while game.phase != OVER:
                play(game, _random_move(game, dice, room))
            won[index] += game.winner == table.turn


def action_for(sight, move):
    return next(action for action in sight.legal_actions if move_of(sight.state, action) == move)


class FlatMonteCarlo:
    def __init__(self, seconds):
        self._seconds, self._playouts, self._searches = seconds, 0, 0

    def __call__(self, sight, dice):
        end, table = CLOCK() + self._seconds, table_of(sight.state)
        moves, room = np.array(distinct_moves(table)), room_for_moves()
        won, rounds = np.zeros_like(moves), 1 + 64 // len(moves)
        state = np.array([dice + self._searches], np.uint64)
        self._searches += len(moves) > 1
        while len(moves) > 1 and CLOCK() < end:
            _play_out(table, moves, won, rounds, state, room)
            self._playouts += rounds * len(moves)
        return action_for(sight, moves[won.argmax()])

    def __str__(self):
        return f"flat Monte Carlo ({self._playouts / self._searches:,.0f} playouts)"

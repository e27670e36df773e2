"""The network's games, played one move ahead, and the lessons drawn from them."""

from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.branches import (
    BRANCH,
    Branches,
    advance,
    branch_out,
    chooser_of,
    room_for_lists,
)
from workers.bots.macaryoshka.kernel.compiling import compiled, copied
from workers.bots.macaryoshka.kernel.judgement import rows_of, side_of
from workers.bots.macaryoshka.kernel.network import ROWS_A_POSITION, SIDES, Network
from workers.bots.macaryoshka.kernel.table import (
    DRAWING,
    EVERY_SEAT,
    LONGEST_GAME,
    MOST_MOVES,
    NOBODY,
    OVER,
    PLACING,
    Moves,
    Tables,
)
from workers.bots.macaryoshka.training.careless import play_at_random, play_by_model

LESSON = np.dtype(
    [
        ("rows", "i4", ROWS_A_POSITION),
        ("target", "f4", 3),  # from the mover's side, once the game is over
        ("can_win", "f4", 3),
        ("followed", "f4", 3),  # the network's view of the position that came next
        ("side", "i2"),
        ("usable", "i2"),
    ]
)
Lesson = Annotated[Any, numba.from_dtype(LESSON)]
Lessons = Annotated[Any, numba.from_dtype(LESSON)[::1]]
Rolls = Annotated[Any, numba.float64[::1]]

_LAMBDA = 0.7


@compiled
def _look_ahead(lesson: Lesson, branches: Branches, chooser: int, roll: float, slips: float) -> int:
    """Set the lesson's target from the branches, and pick the one to go on with."""
    best = total = 0
    for index in range(len(branches)):
        total += branches[index].ways
        if branches[index].chances[chooser] > branches[best].chances[chooser]:
            best = index
    for seat in range(3):
        lesson.target[seat] = 0 if chooser == NOBODY else branches[best].chances[seat]
    if chooser != NOBODY:
        return int(roll / slips * len(branches)) if roll < slips else best
    left = roll * total
    for index in range(len(branches)):
        for seat in range(3):
            lesson.target[seat] += branches[index].chances[seat] * branches[index].ways / total
        if left >= 0:
            best = index
        left -= branches[index].ways
    return best


@compiled
def _look_back(lessons: Lessons) -> None:
    """TD(lambda). Each step was averaged over the bag, so the luck of the draw cancels out."""
    later = (0.0, 0.0, 0.0)
    for index in range(len(lessons) - 1, -1, -1):
        lesson = lessons[index]
        weight = _LAMBDA if index + 1 < len(lessons) else 0.0
        later = (
            lesson.target[0] + weight * (later[0] - lesson.followed[0]),
            lesson.target[1] + weight * (later[1] - lesson.followed[1]),
            lesson.target[2] + weight * (later[2] - lesson.followed[2]),
        )
        for seat in range(3):
            lesson.target[SIDES[lesson.side, seat]] = later[seat]


@compiled
def _play_games(
    network: Network,
    model: Network,
    openings: Tables,
    rolls: Rolls,
    lessons: Lessons,
    room: Branches,
    lists: Moves,
) -> int:
    count = 0
    for game in range(len(openings)):
        if count + LONGEST_GAME > len(lessons):
            break
        table, start = copied(openings[game]), count
        # Some games are full of slips, so that the network also knows positions that people reach.
        slips = 0.3 if game % 8 == 0 and not table.careless else 0.03
        tolerance = 0.018 + 0.012 * (game % 8)
        while table.phase != OVER:
            lesson, side = lessons[count], side_of(table)
            lesson.side, lesson.usable = side, table.phase <= max(PLACING, DRAWING)
            rows = rows_of(network, table)
            for index in range(ROWS_A_POSITION):
                lesson.rows[index] = rows[index]
            branches = room[: branch_out(network, table, room, lists)]
            chooser = chooser_of(table)
            if chooser != NOBODY and table.careless >> chooser & 1:
                chooser = NOBODY
                if table.careless == EVERY_SEAT:
                    play_at_random(table, branches)
                else:
                    play_by_model(model, table, tolerance, branches, room[MOST_MOVES:], lists)
            taken = branches[_look_ahead(lesson, branches, chooser, rolls[count], slips)]
            for seat in range(3):
                lesson.followed[seat] = taken.chances[seat]
                seated = seat < table.seats and not table.resigned >> seat & 1
                lesson.can_win[SIDES[side, seat]] = seated
            advance(table, taken.move)
            count += 1
        _look_back(lessons[start:count])
    return count


def play_games(
    network: Network, model: Network, openings: Tables, dice: np.random.Generator, room: int
) -> Lessons:
    """Return the lessons of as many whole games as fit in `room`. Careless seats use `model`."""
    lessons, branches = np.zeros(room, LESSON), np.zeros(2 * MOST_MOVES, BRANCH)
    rolls, lists = dice.random(room), room_for_lists()
    return lessons[: _play_games(network, model, openings, rolls, lessons, branches, lists)]

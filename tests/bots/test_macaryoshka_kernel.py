"""The compiled rules against the readable ones, move for move.

PARLOUR_KERNEL_GAMES=3000 plays that many games of each kind, in place of the default.
"""

import itertools
import math
import os
import random
from collections import Counter

import msgspec
import pytest

from service.games.macaryoshka import legality
from service.games.macaryoshka.actions import Draw, Place
from service.games.macaryoshka.board import COLOURS, SEATS
from service.games.macaryoshka.ending import ending_of, result_of
from service.games.macaryoshka.game import Macaryoshka
from service.games.macaryoshka.growth import grows_into
from tests.support.engine import Table
from tests.support.vectors import CASES, seat_count
from workers.bots.macaryoshka.kernel import moves, table
from workers.bots.macaryoshka.kernel.play import play

GAMES = int(os.environ.get("PARLOUR_KERNEL_GAMES", "150"))
GAME = Macaryoshka()
ACTION = GAME.shapes.actions[0] | GAME.shapes.actions[1] | GAME.shapes.actions[2]


def listed(compiled):
    room = table.room_for_moves()
    return room[: moves.list_moves(compiled, room)].tolist()


def step(readable, action, seen):
    """Make one move on both sets of rules, comparing the choices before and the tables after."""
    position, resigned = readable.state.position, readable.state.resigned
    compiled = table.table_of(position, resigned)
    legal = GAME.legal_actions(readable.state, position.turn)
    legal_moves = [table.move_of(position, each) for each in legal]
    distinct = listed(compiled)
    assert set(distinct) <= set(legal_moves)
    assert sorted(moves.likeness(compiled, move) for move in distinct) == sorted(
        {moves.likeness(compiled, move) for move in legal_moves}
    )
    seen[
        f"nest of {'mediums' if len(position.growing.area) == 1 else 'smalls'}"
        if position.growing
        else "place"
    ] += 1
    seen["kingmaker"] += is_restricted(position, legal)

    play(compiled, table.move_of(position, action))
    readable.state = GAME.apply(readable.state, position.turn, action, readable.chance).state
    after, ending = readable.state.position, readable.state.ending
    if ending:
        seen[ending.reason] += 1
        assert compiled["phase"] == table.OVER
        assert (compiled["winner"],) == result_of(after, ending, resigned).winners
        return
    if compiled["phase"] == table.DRAWING:
        drawn = table.heap_of(after, after.drawn)
        assert drawn in listed(compiled)
        ways = sum(moves.ways_to_draw(compiled, heap) for heap in listed(compiled))
        assert ways == math.comb(compiled["bag"].sum(), len(after.drawn))
        play(compiled, drawn)
    assert compiled.tobytes() == table.table_of(after, resigned).tobytes()


def is_restricted(position, legal):
    places = [action for action in legal if isinstance(action, Place)]
    if not places or not all(ending_of(position, p.colour, p.area) for p in places):
        return False
    open_areas = 4 * (4 - len({*position.larges, *position.used})) - sum(
        area[0] not in position.used for area in position.mediums
    )
    return len(places) < open_areas * max(1, len(set(position.drawn)))


def stalling(position, legal, dice):
    """Put off the end, to reach the positions that chance rarely does."""
    going_on = [
        action
        for action in legal
        if not (isinstance(action, Place) and ending_of(position, action.colour, action.area))
    ]
    return dice.choice(going_on or legal)


def spreading(position, legal, dice):
    """Grow nothing for as long as possible, so that the bag runs dry."""
    quiet = [
        action
        for action in legal
        if isinstance(action, Place)
        and not grows_into([*position.smalls_in(action.area), action.colour], action.colour)
    ]
    return dice.choice(quiet or legal)


def drawing(position, legal, dice):
    return Draw() if Draw() in legal and dice.random() < 0.9 else dice.choice(legal)


@pytest.mark.parametrize(("mode", "mediums"), [("duo", 6), ("duo", 5), ("yami", 6), ("yume", 6)])
def test_the_kernel_follows_the_readable_rules_through_whole_games(mode, mediums):
    seen, seats = Counter(), SEATS[mode]
    for number in range(GAMES):
        dice = random.Random(number)
        options = {"mode": mode, "mediums": mediums, "first": dice.randrange(seats)}
        options["colours"] = dice.sample(COLOURS, 3)
        readable = Table(GAME, seats, options, seed=str(number))
        style = (stalling, stalling, spreading, drawing)[number % 4]
        resigns_at = dice.randrange(50) if seats == 3 and number % 3 == 0 else None
        for count in itertools.count():
            if readable.state.ending:
                break
            if count == resigns_at:
                readable.act(dice.randrange(seats), "resign")
            position = readable.state.position
            legal = legality.legal_actions(position, readable.state.resigned)
            step(readable, style(position, legal, dice), seen)
    wanted = {"nest of smalls", "nest of mediums", "two_larges", "no_medium"}
    # It takes three players to have a kingmaker.
    assert set(+seen) >= wanted | {"no_small" if mode == "duo" else "kingmaker"}


def test_the_kernel_follows_the_independent_referee():
    seen = Counter()
    for case in CASES:
        readable = Table(GAME, seat_count(case), case["options"], case["sandbox"])
        for each in case["steps"]:
            step(readable, msgspec.convert(each["action"], ACTION), seen)
    assert set(+seen) >= {"kingmaker", "two_larges", "no_medium", "no_small"}


def test_an_empty_board_has_one_placement_and_the_draw():
    position = Table(GAME, 2).state.position
    assert listed(table.table_of(position)) == [0, table.DRAW]


def shape_of(compiled):
    """A table with its areas' names forgotten, and what a pending nest is about."""
    if compiled["phase"] == table.OVER:
        return int(compiled["winner"])
    middles = [
        (sorted(areas), int(compiled["used"]) >> middle & 1)
        for middle, areas in enumerate(compiled["areas"].reshape(4, 4).tolist())
    ]
    rest = [compiled[name].tolist() for name in table.TABLE.names if name not in PLACED]
    return repr((sorted(middles), rest))


PLACED = ("areas", "used", "growing_area")


@pytest.mark.parametrize("mode", SEATS)
def test_moves_that_count_as_alike_lead_to_the_same_position(mode):
    merged = 0
    for number in range(8):
        dice, readable = random.Random(number), Table(GAME, SEATS[mode], {"mode": mode})
        while not readable.state.ending:
            position = readable.state.position
            legal, outcomes = legality.legal_actions(position), {}
            before = table.table_of(position)
            for move in (table.move_of(position, action) for action in legal):
                after = before.copy()
                play(after, move)
                shape = shape_of(after)
                assert outcomes.setdefault(moves.likeness(before, move), shape) == shape
            merged += len(legal) - len(outcomes)
            step(readable, stalling(position, legal, dice), Counter())
    assert merged

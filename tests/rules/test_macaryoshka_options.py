import pytest
from msgspec.structs import replace

from tests.rules.boards import GAME
from tests.support.engine import Table, bad_setup


@pytest.mark.parametrize(("seats", "mode"), [(2, "duo"), (3, "yume")])
def test_the_mode_follows_from_the_number_of_seats(seats, mode):
    assert Table(GAME, seats).view()["mode"] == mode


def test_the_colour_that_nobody_chose_is_neutral_and_has_no_smalls_in_hand():
    view = Table(GAME, 2, {"colours": ["lemon", "pink"], "mediums": 5}).view()
    assert view["colours"] == ["lemon", "pink", "mint"]
    assert view["hands"]["mint"] == {"small": 0, "medium": 5, "large": 2}
    assert view["hands"]["lemon"] == {"small": 3, "medium": 5, "large": 2}


def test_any_seat_may_start_by_chance():
    tables = (Table(GAME, 3, {"first": "random"}, seed=str(seed)) for seed in range(20))
    assert {table.view()["turn"] for table in tables} == {0, 1, 2}


@pytest.mark.parametrize(
    ("seats", "options", "field"),
    [
        (1, {}, "seats"),
        (4, {}, "seats"),
        (2, {"mode": "yami"}, "options.mode"),
        (3, {"mode": "duo"}, "options.mode"),
        (3, {"mediums": 5}, "options.mediums"),
        (2, {"first": 2}, "options.first"),
        (2, {"colours": ["pink", "pink"]}, "options.colours"),
        (3, {"colours": ["pink", "mint"]}, "options.colours"),
    ],
)
def test_options_that_cannot_be_played_are_refused_by_name(seats, options, field):
    assert bad_setup(Table, GAME, seats, options).field == field


@pytest.mark.parametrize(
    ("setup", "hints"),
    [
        ({}, False),
        ({"bots": (1,)}, True),
        ({"sandbox": {}}, True),
        ({"options": {"hints": True}}, True),
        ({"options": {"hints": False}, "bots": (1,)}, False),
    ],
)
def test_hints_are_off_between_people_unless_asked_for(setup, hints):
    assert GAME.gives_hints(Table(GAME, 2, **setup).setup.options) is hints


def test_a_table_of_three_that_starts_with_two_plays_duo_in_their_colours():
    setup = Table(GAME, 3, {"first": 1}).setup
    options = GAME.settle(replace(setup, seats=2, options=GAME.reseat(setup.options, [0, 2])))
    assert (options.mode, options.colours, options.first) == ("duo", ("pink", "lemon", "mint"), 1)


def test_a_full_table_keeps_its_options():
    options = Table(GAME, 3, {"mode": "yami", "first": 2}).setup.options
    assert GAME.reseat(options, [0, 1, 2]) == options


def test_the_next_seat_starts_a_rematch():
    table = Table(GAME, 3, {"first": 2})
    assert GAME.rotate(table.setup.options, table.state).first == 0

"""The shipped puzzles, held to the readable rules."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import msgspec
import pytest

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Draw
from service.games.macaryoshka.board import AREAS_IN
from service.games.macaryoshka.possibility import check_position
from service.puzzles import forcing, repository, service
from workers.bots.macaryoshka.kernel.forcing import winning_moves
from workers.bots.macaryoshka.kernel.table import move_of, table_of

PUZZLES = list(repository.by_id().values())


def sample(turns, count):
    return Random(turns).sample([each for each in PUZZLES if each.puzzle.turns == turns], count)


def unnamed(position):
    """A position, with its colours as seats, and its areas and points in no order."""
    seat = position.colours.index

    def small_area(area):
        if medium := position.mediums.get(area):
            return (seat(medium.colour), *sorted(map(seat, medium.holds)))
        return (-1, *sorted(map(seat, position.smalls_in(area))))

    def middle_area(middle):
        if large := position.larges.get(middle):
            return ((9, seat(large.colour)),)
        return tuple(sorted(map(small_area, AREAS_IN[middle])))

    stocks = tuple((position.hands[colour], position.bag[colour]) for colour in position.colours)
    growing = position.growing and seat(position.growing.colour)
    return *sorted(map(middle_area, AREAS_IN)), stocks, tuple(map(seat, position.drawn)), growing


def test_there_are_five_hundred_of_every_length_and_grade_and_no_two_alike():
    assert len({unnamed(each.puzzle.position) for each in PUZZLES}) == len(PUZZLES) >= 500
    assert min(Counter(each.puzzle.turns for each in PUZZLES)[n] for n in (1, 2, 3)) >= 100
    grades = Counter(each.puzzle.difficulty for each in PUZZLES)
    assert min(grades[grade] for grade in ("easy", "medium", "hard")) >= 50
    assert list(repository.by_id()) == sorted(repository.by_id())


def test_each_could_arise_has_six_choices_and_is_proved_by_the_search():
    for puzzle, solution in map(msgspec.structs.astuple, PUZZLES):
        position, table = puzzle.position, table_of(puzzle.position)
        check_position(position, mediums=6)
        outcomes = {
            "draw" if action == Draw() else unnamed(placement.place(position, action, [])[0])
            for action in legality.legal_actions(position)
        }
        assert len(outcomes) >= 6 and len(solution) in (1, 2)
        proved = winning_moves(table, 0, 2 * puzzle.turns)
        assert proved and set(proved) <= {move_of(position, action) for action in solution}
        assert puzzle.turns == 1 or not winning_moves(table, 0, 2 * puzzle.turns - 2)


@pytest.mark.parametrize(("turns", "count"), [(1, 60), (2, 30), (3, 3)])
def test_on_the_readable_rules_the_solution_wins_in_time_and_nothing_else_does(turns, count):
    for puzzle, solution in map(msgspec.structs.astuple, sample(turns, count)):
        position = puzzle.position
        legal = legality.legal_actions(position)
        assert all(forcing.wins_with(position, each, 0, 2 * turns - 1) for each in solution)
        assert not any(
            forcing.wins_with(position, a, 0, 2 * turns) for a in set(legal) - {*solution}
        )
        assert not forcing.is_forced(position, 0, 2 * turns - 2)


def test_no_daily_puzzle_comes_twice_in_ten_months():
    days = [date(2027, 1, 1) + timedelta(number) for number in range(300)]
    assert len({service.daily(day).id for day in days}) == len(days)
    assert service.daily(days[0]).date == "2027-01-01"


@pytest.mark.slow
def test_the_miner_finds_the_shipped_puzzles_again():
    from workers.bots.macaryoshka.mining import mined

    found = list(mined(2, [1, 2, 3]))
    assert len(found) == 6
    assert any(repository.by_id().get(each.puzzle.id) == each for each in found)
    for each in found:
        assert forcing.wins_with(each.puzzle.position, each.solution[0], 0, 2 * each.puzzle.turns)

"""Pairing and standings, with no server."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from service.tournaments.pairing import round_robin, round_robin_length, swiss
from service.tournaments.scoring import POINT, Played, Standing, scores, standings


def rounds(count, seats, number, seed):
    """Yield each round's entrants, history and tables. Some withdraw, and some come late."""
    dice, entrants, played = Random(seed), list(range(count)), []
    for _ in range(number):
        tables = swiss(entrants, played, seats)
        assert sorted(each for table in tables for each in table) == sorted(entrants)
        assert Counter(map(len, tables)) == Counter(
            [seats] * (len(entrants) // seats) + [1] * (len(entrants) % seats)
        )
        yield entrants, played, tables
        for table in tables:
            ranks = tuple(dice.randint(1, seats + 1) for _ in table)
            played = [*played, Played(table, () if dice.random() < 0.05 else ranks)]
        if seed % 2 and len(entrants) > seats:
            entrants = dice.sample(entrants, len(entrants) - 1)
            entrants += [1000 + len(played)] * dice.randint(0, 1)


def faults(tables, entrants, played):
    """Second meetings, second byes, gaps of score and imbalance, counted apart from the pairing."""
    points = scores(played)
    lowest = min(points[each] for each in entrants)
    met = Counter(frozenset(pair) for table, _ in played for pair in combinations(table, 2))
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    byes = [table[0] for table in tables if len(table) == 1]
    lead = Counter()
    for table in [*(table for table, _ in played), *tables]:
        lead.update({each: len(table) * (each == table[0]) - 1 for each in table})
    return (
        sum(met[frozenset(pair)] for pair in pairs),
        sum(table == (each,) for each in byes for table, _ in played),
        sum((points[a] - points[b]) ** 2 for a, b in pairs)
        + sum((points[each] - lowest) ** 2 for each in byes),
        sum(each**2 for each in lead.values()),
    )


def every_pairing(left, seats):
    if not left:
        yield []
    for size in {seats, 1 if len(left) % seats else seats} if left else ():
        for others in combinations(left[1:], size - 1):
            for rest in every_pairing([each for each in left[1:] if each not in others], seats):
                yield [(left[0], *others), *rest]


def with_the_best_first(table, played):
    def lead(entrant):
        return sum(len(t) * (t[0] == entrant) - 1 for t, _ in played if entrant in t)

    return tuple(sorted(table, key=lead))


@pytest.mark.parametrize(
    ("count", "seats"), [*((count, 2) for count in range(2, 11)), (5, 3), (7, 3), (9, 4)]
)
@pytest.mark.parametrize("seed", [1, 2])
def test_no_pairing_of_up_to_ten_is_better(count, seats, seed):
    for entrants, played, tables in rounds(count, seats, 6 if count < 9 else 4, seed):
        every = (
            [with_the_best_first(table, played) for table in each]
            for each in every_pairing(entrants, seats)
        )
        best = min(faults(each, entrants, played) for each in every)
        assert faults(tables, entrants, played) == best


@pytest.mark.parametrize("count", [*range(11, 200, 13), 63, 64, 65, 127, 128, 129, 200])
def test_like_scores_meet_nobody_twice_and_going_first_is_balanced(count):
    for entrants, played, tables in rounds(count, 2, 5 if count < 20 else 8, count):
        meetings, byes, gaps, _ = faults(tables, entrants, played)
        assert (meetings, byes) == (0, 0)
        assert gaps / len(tables) <= POINT**2 * (1.5 if count < 30 else 0.3)
    games = [table for table, _ in played if len(table) == 2]
    leads = [sum((t[0] == each) - (t[1] == each) for t in games) for each in entrants]
    assert max(map(abs, leads)) <= 3
    assert sum(abs(lead) <= 1 for lead in leads) >= 0.7 * len(leads)


def test_the_longest_swiss_still_has_no_second_meeting():
    for entrants, played, tables in rounds(129, 2, 20, 2):
        assert faults(tables, entrants, played)[:2] == (0, 0)


@pytest.mark.parametrize(("count", "seats"), [(20, 3), (50, 3), (50, 4), (200, 6), (200, 12)])
def test_larger_tables_have_no_second_meeting_or_bye_while_there_is_room(count, seats):
    for entrants, played, tables in rounds(count, seats, 2 if seats == 12 else 4, seats):
        assert faults(tables, entrants, played)[:2] == (0, 0)


@pytest.mark.parametrize("count", range(2, 33))
def test_a_round_robin_has_each_pair_once_and_each_goes_first_half_the_time(count):
    found = [round_robin(range(count), number) for number in range(round_robin_length(count))]
    assert all(sorted(sum(tables, ())) == [*range(count)] for tables in found)
    games = [table for tables in found for table in tables if len(table) == 2]
    assert sorted(map(sorted, games)) == [*map(list, combinations(range(count), 2))]
    firsts = Counter(first for first, _ in games)
    assert all(abs(2 * firsts[each] - (count - 1)) <= 1 for each in range(count))


@pytest.mark.parametrize(
    ("ranks", "points"),
    [((1, 2), [1, 0]), ((1, 1), [0.5, 0.5]), ((2, 1, 2), [0.25, 1, 0.25]), ((), [0, 0, 0])],
)
def test_a_table_gives_each_the_share_of_the_others_that_they_beat(ranks, points):
    table = Played(tuple(range(len(points))), ranks)
    assert [table.gains[each] / POINT for each in table.entrants] == points


def test_ties_go_to_buchholz_and_then_to_the_games_between_the_tied():
    def won(*games):
        return [Played(game, (1, 2)) for game in games]

    assert standings([1, 2, 3, 4, 5, 6], [*won((1, 2), (3, 4), (2, 5)), Played((6,), ())]) == {
        1: Standing(1, 1, 1),
        2: Standing(2, 1, 1),
        3: Standing(3, 1, 0),
        6: Standing(3, 1, 0),
        4: Standing(5, 0, 1),
        5: Standing(5, 0, 1),
    }

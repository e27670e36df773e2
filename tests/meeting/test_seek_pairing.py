"""Which seeks sit together, with no server."""

from itertools import combinations
from random import Random

import pytest

from service.matchmaking.pairing import Seeker, tables


def seeker(name, waited=0, rating=None, avoid="", last="", bots_in=None):
    bots_at = None if bots_in is None else 1000 * bots_in
    return Seeker(name, name, -1000 * waited, rating, frozenset(avoid), frozenset(last), bots_at)


def paired(*seekers, seats=2):
    return ["".join(each.id for each in table) for table in tables(seekers, seats, 0)]


def test_casual_seeks_are_paired_in_the_order_that_they_came():
    assert paired(*(seeker(name, waited) for waited, name in enumerate("edcba"))) == ["ab", "cd"]


@pytest.mark.parametrize(("waited", "expected"), [(0, []), (14, []), (15, ["ab"])])
def test_the_window_widens_with_the_wait(waited, expected):
    assert paired(seeker("a", waited, 1500), seeker("b", 0, 1700)) == expected


def test_the_longest_waiter_chooses_first_and_takes_the_nearest():
    others = seeker("b", 2, 1545), seeker("c", 1, 1540), seeker("d", 0, 1440)
    assert paired(*others, seeker("a", 3, 1500)) == ["ac"]


def test_the_last_opponent_is_taken_only_if_nobody_else_is_near():
    two = seeker("a", 2, 1500, last="b"), seeker("b", 1, 1500)
    assert paired(*two, seeker("c", 0, 1540)) == ["ac"]
    assert paired(*two, seeker("c", 0, 1900)) == ["ab"]


def test_either_side_may_avoid_the_other_even_at_a_table_with_bots():
    assert paired(seeker("a", 999), seeker("b", avoid="a")) == []
    shy = seeker("a", 1, avoid="b", bots_in=0), seeker("b", bots_in=0)
    assert paired(*shy, seats=3) == ["a", "b"]


def test_bots_fill_a_table_only_for_those_who_asked_for_them():
    casual = seeker("a", 3, bots_in=0), seeker("b", 2), seeker("c", 1, bots_in=9)
    assert paired(*casual, seats=4) == ["ac"]
    assert paired(seeker("a", 1, 1500, bots_in=0), seeker("b", 0, 1500, bots_in=9), seats=3) == [
        "a"
    ]
    assert paired(seeker("a", bots_in=1)) == []


@pytest.mark.parametrize("seats", range(2, 13))
def test_each_seek_is_at_one_full_table_at_most_and_never_with_somebody_avoided(seats):
    dice, names = Random(seats), [chr(0x100 + number) for number in range(300)]
    seekers = [
        seeker(name, dice.randrange(60), round(dice.gauss(1500, 250)), dice.sample(names, 8))
        for name in names
    ]
    found = list(tables(seekers, seats, 0))
    seated = [each.id for table in found for each in table]
    assert len(seated) == len(set(seated)) > 200
    for table in found:
        assert len(table) == seats
        assert all(a.id not in b.avoid and b.id not in a.avoid for a, b in combinations(table, 2))
        window = 50 - min(each.created for each in table) / 100
        assert all(abs(each.rating - table[0].rating) <= window for each in table)

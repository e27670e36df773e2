"""Two tables that differ only in a secret look the same to those who may not know it."""

import pytest

from tests.rules.slates import (
    GAME,
    deck,
    deliberating,
    final_between,
    pass_category,
    play_round,
    start,
    vote,
    writing,
)
from tests.support.engine import Table


def sight(table, seat):
    legal = None if seat is None else table.legal(seat)
    return table.view(seat), table.told(seat), legal, table.status


def who_can_tell(one, other):
    """None is a spectator."""
    return {seat for seat in (*range(one.seats), None) if sight(one, seat) != sight(other, seat)}


def test_nobody_knows_the_card_or_the_letter_until_the_round_starts():
    one, other = (Table(GAME, 2, deck=deck(), seed=seed) for seed in "ab")
    assert [one.view(0)[field] for field in ("card", "letter", "categories")] == [None] * 3
    assert who_can_tell(one, other) == set()
    assert who_can_tell(start(one), start(other)) == {0, 1, None}


def test_a_slate_is_its_writers_alone():
    one, other = writing(), writing()
    one.act(1, "write", answers={"1": "Marker"}, sequence=7)
    other.act(1, "write", answers={})
    assert who_can_tell(one, other) == {1}


def test_later_categories_stay_secret_until_they_open():
    one, other = deliberating("Mango|Map|Marker", "Moth"), deliberating("Mango|Map|Map", "Moth")
    for _ in range(2):
        assert who_can_tell(one, other) == {0}
        pass_category(one)
        pass_category(other)
    assert who_can_tell(one, other) == {0, 1, None}


@pytest.mark.parametrize("entry", ["r1c2e1", "r1c2e2"])
def test_a_refusal_does_not_tell_what_a_later_category_holds(entry):
    tables = deliberating("Mango|Marker", "Moth"), deliberating("Mango", "Moth")
    one, other = (str(table.refusal(1, "challenge", entry=entry)) for table in tables)
    assert one == other


def test_a_ballot_is_secret_until_its_vote_closes():
    one, other = (deliberating("Mango", "Moth", "Milk") for _ in range(2))
    for table, accept in ((one, True), (other, False)):
        table.act(1, "challenge", entry="r1c1e1")
        table.act(2, "vote", entry="r1c1e1", accept=accept)
    assert who_can_tell(one, other) == {2}
    assert [one.view(seat)["votes"][0]["your_ballot"] for seat in (1, 2)] == [None, True]
    for table in (one, other):
        vote(table, "r1c1e1", ayes=[1])
    assert who_can_tell(one, other) == {0, 1, 2, None}


def test_a_creativity_ballot_is_secret():
    one, other = (play_round(final_between([0, 1], 4), "", "") for _ in range(2))
    one.act(2, "vote_creative", seat=0)
    other.act(2, "vote_creative", seat=1)
    assert who_can_tell(one, other) == {2}


def test_a_match_cut_short_does_not_show_what_was_still_secret():
    one, other = deliberating("Mango|Marker", "Moth"), deliberating("Mango", "Moth")
    for table in (one, other):
        table.act(1, "resign")
    assert who_can_tell(one, other) == {0}

"""No match can be made to grow without end."""

import msgspec
import pytest

from service.games.mamie.revisions import MAX_CHARACTERS, MAX_REVISIONS
from tests.rules.slates import (
    deliberating,
    entries,
    final_between,
    legal_types,
    pass_round,
    play_round,
    start,
    vote,
    writing,
)

FIRST = "r1c1e1"


def repeat(table, times, seat, /, **action):
    for _ in range(times):
        table.act(seat, **action)


def test_a_seat_out_of_revisions_keeps_its_slate_and_can_still_play_the_round():
    table = writing()
    repeat(table, MAX_REVISIONS, 0, type="write", answers={"1": "Mango"})
    assert table.refusal(0, "write", answers={"1": "Moth"}).code == "limit_reached"
    assert legal_types(table, 0) == {"lock"}
    table.act(1, "write", answers={"1": "Moth"})
    table.expire()
    assert entries(table, "text") == ["Mango", "Moth"]
    table.act(0, "challenge", entry="r1c1e2")
    vote(table, "r1c1e2", ayes=[0])
    assert "vote" not in legal_types(table, 0)
    assert table.refusal(0, "vote", entry="r1c1e2", accept=False).code == "limit_reached"
    table.expire("r1c1v1")
    assert legal_types(start(pass_round(table)), 0) == {"lock", "write"}


def test_drafts_are_limited_in_characters_and_a_write_that_would_be_refused_is_not_listed():
    table, longest = writing(), ["M" * 200] * 8
    repeat(table, MAX_CHARACTERS // 1600, 0, type="write", answers=longest)
    assert table.refusal(0, "write", answers=longest).code == "limit_reached"
    assert legal_types(table, 0) == {"lock"}


def test_rewritten_defences_are_limited():
    table = deliberating("", "Mango")
    table.act(0, "challenge", entry=FIRST)
    defence = {"type": "defend", "entry": FIRST, "text": "x" * 500}
    repeat(table, MAX_CHARACTERS // 500, 1, **defence)
    assert table.refusal(1, **defence).code == "limit_reached"


def test_changed_creativity_ballots_are_limited():
    table = play_round(final_between([0, 1], 4), "", "")
    repeat(table, 1 + MAX_REVISIONS, 2, type="vote_creative", seat=0)
    assert table.refusal(2, "vote_creative", seat=1).code == "limit_reached"
    assert table.legal(2) == []


@pytest.mark.parametrize("kind", ["challenge", "defend", "appeal"])
@pytest.mark.parametrize("text", ["x" * 501, "\0"])
def test_a_remark_is_short_text(kind, text):
    with pytest.raises(msgspec.ValidationError, match="text"):
        deliberating("Mango", "Moth").act(1, kind, entry=FIRST, text=text)

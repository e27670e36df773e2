import pytest

from tests.rules.boards import GAME, place, table_at
from tests.support.engine import Table


def test_there_is_no_timer_unless_one_is_asked_for():
    assert Table(GAME, 2).timers == {}


def test_a_bots_turn_is_not_timed():
    table = Table(GAME, 2, {"turn_seconds": 60}, bots=(1,))
    assert list(table.timers.values()) == [60]
    place(table, "A1", "pink")
    assert (table.waiting_for, table.timers) == ([1], {})


def test_one_timer_covers_the_draw_the_placement_and_the_nest():
    table = table_at("A pml.", {"turn_seconds": 60}, draws=["pink"])
    timers = table.timers
    table.act(0, "draw")
    place(table, "A1")
    assert table.timers == timers
    table.act(0, "nest", colours=["pink", "mint"])
    assert len(table.timers | timers) == 2


def test_on_a_timeout_a_bot_plays_that_turn_and_no_other():
    table = Table(GAME, 2, {"turn_seconds": 60})
    table.expire()
    assert table.told() == [{"type": "timed_out", "seat": 0, "then": "bot"}]
    table.act(0, "draw")
    assert (table.status.stand_ins, table.timers) == ((0,), {})
    place(table, "A1")
    place(table, "B1", "mint")
    assert (table.waiting_for, table.status.stand_ins, len(table.timers)) == ([0], (), 1)


def test_a_forfeit_loses_a_match_of_two():
    table = Table(GAME, 2, {"turn_seconds": 60, "on_timeout": "forfeit"})
    table.expire()
    assert (table.result["winners"], table.result["reason"]) == ([1], "timeout")
    assert [event["type"] for event in table.told()] == ["timed_out", "resigned"]


def test_a_forfeit_among_three_hands_the_seat_to_a_bot():
    table = Table(GAME, 3, {"turn_seconds": 60, "on_timeout": "forfeit"})
    table.expire()
    assert (table.status.stand_ins, table.timers) == ((0,), {})


@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_loses_a_match_of_two_whoever_is_to_move(seat):
    table = Table(GAME, 2)
    table.act(seat, "resign")
    assert table.view()["phase"] == "over"
    assert (table.result["winners"], table.result["reason"]) == ([1 - seat], "resignation")


def test_a_player_may_resign_in_the_middle_of_a_nest():
    table = table_at("A pml.", mode="duo", drawn="p")
    place(table, "A1")
    table.act(0, "resign")
    assert (table.result["winners"], table.view()["growing"]) == ([1], None)


def test_a_bot_plays_on_for_one_of_three_who_can_no_longer_win():
    table = table_at("A MINT M(mm) M(mm)\nB M(mp) M(ml) mm..\nC p...", in_hand=1)
    table.act(1, "resign")
    assert table.status.stand_ins == ()
    place(table, "D1", "pink")
    assert table.status.stand_ins == (1,)
    place(table, "B3", "mint")
    table.resolve()
    assert (table.result["winners"], table.result["decided_by"]) == ([0], "smalls")


def test_the_last_of_three_wins():
    table = Table(GAME, 3)
    table.act(2, "resign")
    table.act(0, "resign")
    assert (table.result["winners"], table.result["decided_by"]) == ([1], "last_player_left")


def test_nobody_resigns_twice():
    table = Table(GAME, 3)
    table.act(1, "resign")
    assert "left this match already" in str(table.refusal(1, "resign"))

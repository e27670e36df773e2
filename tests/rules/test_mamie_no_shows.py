"""R19: a person who does nothing forfeits."""

from service.games.contract import Abandoned
from tests.rules.slates import final_between, pass_round, ready, slate


def play(table, *present):
    """A round in which only these seats do anything."""
    number = table.view()["round"]
    table.expire("ready")
    for seat in present:
        table.act(seat, "write", answers=slate(f"M{'a' * (seat + 1)}p"))
    while table.timers and len(table.view()["rounds"]) < number:
        table.expire()
    return table


def test_a_no_show_resigns_after_that_many_rounds_and_the_other_wins():
    table = play(ready(2, forfeit_after=2), 0)
    assert table.state.resigned == ()
    play(table, 0)
    assert [e["type"] for e in table.told()[-3:]] == ["round_closed", "forfeited", "resigned"]
    assert (table.result["winners"], table.result["reason"]) == ([0], "resignation")


def test_the_rounds_must_be_in_a_row():
    table = ready(2, forfeit_after=2)
    for present in ([0], [0, 1], [0], [0, 1]):
        play(table, *present)
    assert table.state.resigned == ()


def test_a_larger_table_plays_on_without_them():
    table = play(ready(4, forfeit_after=1), 0, 3)
    assert (table.state.resigned, table.view()["writers"], table.view()["keeper"]) == (
        (1, 2),
        [0, 3],
        3,
    )


def test_of_two_no_shows_neither_wins():
    assert play(ready(2, forfeit_after=1)).status == Abandoned()


def test_it_comes_before_r14_so_a_bot_wins_and_is_never_a_no_show():
    table = play(play(ready(2, bots=(1,), forfeit_after=2)))
    assert table.result["winners"] == [1]


def test_without_the_option_nobody_forfeits():
    table = ready(2)
    for _ in range(4):
        play(table, 0)
    assert table.state.resigned == ()


def test_a_finalist_who_is_absent_loses_and_a_silent_judge_stays():
    table = play(pass_round(final_between([0, 1], 3, forfeit_after=1)), 1)
    assert (table.state.resigned, table.result["winners"]) == ((0,), [1])

"""Silence and resignation."""

import pytest

from service.games.contract import Abandoned, Resolving, Waiting
from tests.rules.slates import (
    deliberating,
    entries,
    final_between,
    hand_in,
    pass_round,
    play_round,
    ready,
    start,
    vote,
    writing,
)

FIRST = "r1c1e1"


def sit_out(table, rounds):
    for _ in range(rounds):
        table.expire("ready")
        table.expire("inspiration")
    return table


def outcome(table):
    return table.result["winners"], table.result["reason"]


def test_every_phase_has_its_own_time_and_moves_on_in_silence():
    seconds = {"ready_seconds": 1, "write_seconds": 2, "challenge_seconds": 3, "vote_seconds": 4}
    table = final_between([0, 1], 3, **seconds)

    def run_out():
        length = next(iter(table.timers.values()))
        table.expire()
        return length

    assert run_out() == 1
    assert table.told(type="round_started")[-1]["seat"] is None
    table.act(0, "write", answers={"1": "Mango"})
    table.act(1, "write", answers={"1": "Moth"})
    assert run_out() == 2
    assert entries(table, "text") == ["Moth", "Mango"]
    table.act(2, "challenge", entry="r2c1e1")
    assert [run_out(), run_out()] == [4, 3]
    assert (table.view()["phase"], run_out()) == ("creativity", 4)
    assert isinstance(table.status, Resolving)


def test_two_rounds_running_in_which_no_person_acts_abandon_the_match():
    table = sit_out(ready(), 1)
    assert isinstance(table.status, Waiting)
    assert isinstance(sit_out(table, 1).status, Abandoned)
    assert (table.view()["phase"], table.legal(0)) == ("over", [])


def test_one_action_by_one_person_starts_the_count_again():
    table = start(sit_out(ready(), 1))
    table.expire()
    assert sit_out(table, 1).view()["round"] == 4
    assert isinstance(table.status, Waiting)


def test_a_bots_actions_do_not_keep_a_match_alive():
    table = ready(2, bots=(1,))
    for _ in range(2):
        table.expire()
        table.act(1, "lock")
        table.expire()
    assert isinstance(table.status, Abandoned)


def test_a_match_with_no_person_in_it_or_left_in_it_plays_on():
    deserted = ready(bots=(0, 1))
    deserted.act(2, "resign")
    for table in (ready(2, bots=(0, 1)), deserted):
        assert sit_out(table, 4).view()["round"] == 5


@pytest.mark.parametrize("table", [ready, writing, lambda _: deliberating("Mango", "Moth")])
def test_resigning_loses_a_match_of_two_in_any_phase(table):
    table = table(2)
    table.act(0, "resign")
    assert (table.view()["phase"], outcome(table)) == ("over", ([1], "resignation"))


def test_a_keeper_who_resigns_hands_over_and_is_skipped_from_then_on():
    table = ready()
    table.act(0, "resign")
    assert table.waiting_for == [1]
    play_round(play_round(table, "", ""), "", "")
    assert (table.view()["keeper"], table.view()["writers"]) == (1, [1, 2])


def test_what_a_player_saved_before_resigning_is_heard_but_wins_nothing():
    table = writing()
    table.act(0, "write", answers={"1": "Mango", "2": "Moth"})
    table.act(1, "write", answers={"1": "Mango"})
    table.act(1, "lock")
    table.act(2, "lock")
    table.act(0, "resign")
    (played,) = pass_round(table).view()["rounds"]
    assert (played["points"], played["winners"]) == ([3, 1, 0], [1])


def test_an_open_vote_stops_waiting_for_a_judge_who_resigns():
    table = deliberating("Mango", "Moth", "Milk")
    table.act(1, "challenge", entry=FIRST)
    vote(table, FIRST, ayes=[1])
    table.act(2, "resign")
    assert (entries(table, "status")[0], table.waiting_for) == ("accepted", [0, 1])


def test_the_ballot_of_a_judge_who_resigns_is_not_counted():
    table = deliberating("Mango", "Moth", "Milk")
    table.act(1, "challenge", entry=FIRST)
    vote(table, FIRST, noes=[2])
    table.act(2, "resign")
    table.expire("r1c1v1")
    assert entries(table, "status")[0] == "accepted"


def test_an_open_vote_stops_waiting_for_the_defence_of_an_author_who_resigns():
    table = deliberating("Mango", "Moth", "Milk")
    table.act(1, "challenge", entry=FIRST)
    vote(table, FIRST, noes=[1, 2])
    table.act(0, "resign")
    assert entries(table, "status")[0] == "rejected"


@pytest.mark.parametrize(
    "action", [{"type": "appeal", "entry": FIRST}, {"type": "pass"}, {"type": "resign"}]
)
def test_a_player_who_has_resigned_can_do_nothing_more(action):
    table = deliberating("My car", "Moth", "Milk")
    table.act(0, "resign")
    assert table.legal(0) == []
    assert "You have left" in str(table.refusal(0, **action))


def test_a_leader_who_resigns_cannot_win():
    table = play_round(play_round(ready(rounds=3), "Mango", "", ""), "Mango", "", "")
    table.act(0, "resign")
    assert outcome(play_round(table, "", "Mango")) == ([2], "most_rounds")
    assert table.result["standings"][-1].items() >= {"seat": 0, "resigned": True}.items()


def test_a_tie_that_a_resignation_breaks_needs_no_final():
    table = play_round(ready(rounds=1), "Mango", "Moth", "")
    table.act(0, "resign")
    table.resolve()
    assert outcome(table) == ([1], "most_rounds")


def test_the_last_finalist_or_candidate_left_wins():
    final = final_between([0, 1], 3)
    for table in (final, play_round(final_between([0, 1], 3), "", "")):
        table.act(1, "resign")
        assert outcome(table) == ([0], "resignation")


def test_finalists_judge_one_another_once_their_last_judge_resigns():
    table = hand_in(final_between([0, 1], 3), "Mango", "Moth")
    table.act(2, "challenge", entry="r2c1e1")
    table.act(2, "resign")
    assert table.view()["votes"][0]["eligible"] == [0]


def test_the_creativity_vote_neither_waits_for_nor_counts_a_voter_who_resigns():
    table = play_round(final_between([0, 1], 5), "", "")
    table.act(2, "vote_creative", seat=0)
    table.act(3, "vote_creative", seat=1)
    table.act(2, "resign")
    assert table.view()["creativity"]["voted"] == [3]
    table.act(4, "resign")
    table.resolve()
    assert outcome(table) == ([1], "creativity")

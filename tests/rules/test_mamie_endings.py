"""The most rounds, the final, and the vote on creativity."""

import pytest

from service.games.contract import Resolving
from tests.rules.slates import (
    final_between,
    hand_in,
    legal_types,
    pass_round,
    play_round,
    ready,
    start,
    vote,
)


def outcome(table):
    return table.result["winners"], table.result["reason"]


def tied_final(seats=5):
    """Seats 0 and 1 tie the final, and beat seat 2."""
    return play_round(final_between([0, 1, 2], seats), "Mango", "Moth", "")


def test_the_most_rounds_win_the_match_not_the_most_points():
    table = ready(2, rounds=3)
    play_round(table, "Mango|Moth|Milk|Mud", "")
    play_round(table, "", "Mango")
    play_round(table, "", "Mango")
    assert (table.view()["phase"], outcome(table)) == ("over", ([1], "most_rounds"))
    standings = [(each["round_wins"], each["points"]) for each in table.result["standings"]]
    assert standings == [(2, 4), (1, 8)]


def test_a_tie_waits_for_a_worker_to_open_the_final():
    table = play_round(ready(rounds=1), "Mango", "", "Moth")
    assert (table.status, table.legal(0)) == (Resolving(for_good=False), [])
    table.resolve()
    view = table.view()
    assert (view["round"], view["final"], view["phase"]) == (2, True, "ready")
    assert (view["writers"], view["judges"], view["keeper"]) == ([0, 2], [1], 1)


def test_only_the_finalists_write():
    table = start(final_between([0, 1], 3))
    assert (table.waiting_for, table.legal(2), table.view(2)["slate"]) == ([0, 1], [], None)
    assert "Only the finalists" in str(table.refusal(2, "write", answers={"1": "Mango"}))


def test_only_the_others_judge_the_final():
    table = hand_in(final_between([0, 1], 3), "Mango", "Moth")
    assert table.waiting_for == [2]
    assert "do not judge" in str(table.refusal(0, "challenge", entry="r2c1e1"))
    assert "do not judge" in str(table.refusal(0, "merge", entry="r2c1e2", into="r2c1e1"))
    table.act(2, "challenge", entry="r2c1e1")
    assert "do not judge" in str(table.refusal(0, "vote", entry="r2c1e1", accept=False))
    table.act(1, "defend", entry="r2c1e1")
    vote(table, "r2c1e1", noes=[2])
    assert outcome(pass_round(table)) == ([0], "final")


def test_a_finalist_who_could_appeal_is_waited_for():
    table = hand_in(final_between([0, 1], 3), "Mango", "My car")
    table.act(2, "pass")
    assert (table.waiting_for, legal_types(table, 1)) == ([1], {"appeal", "pass"})


def test_where_everybody_is_a_finalist_they_judge_one_another():
    table = hand_in(final_between([0, 1], 2), "Mango", "Moth")
    assert table.view()["judges"] == [0, 1]
    assert {"type": "challenge", "entry": "r2c1e1"} in table.legal(0)


def test_the_final_is_listed_with_the_rounds_but_is_not_a_round_win():
    table = play_round(final_between([0, 1], 3), "", "Mango")
    view = table.view()
    assert [played["final"] for played in view["rounds"]] == [False, True]
    assert (view["round_wins"], view["rounds"][1]["slates"][2]) == ([1, 1, 0], None)
    standings = [(each["seat"], each["final_points"]) for each in table.result["standings"]]
    assert standings == [(1, 2), (0, 0), (2, None)]


def test_everybody_but_the_candidates_votes_on_creativity_beaten_finalists_too():
    table = tied_final()
    assert (table.view()["phase"], table.waiting_for) == ("creativity", [2, 3, 4])
    assert table.legal(2) == [{"type": "vote_creative", "seat": seat} for seat in (0, 1)]
    assert "Candidates do not vote" in str(table.refusal(0, "vote_creative", seat=0))
    assert "seats [0, 1]" in str(table.refusal(3, "vote_creative", seat=2))


def test_a_worker_tallies_the_creativity_vote_from_each_voters_last_ballot():
    table = tied_final()
    for seat, candidate in ((2, 0), (3, 0), (2, 1), (4, 1)):
        table.act(seat, "vote_creative", seat=candidate)
    assert table.status == Resolving(for_good=True)
    table.resolve()
    assert outcome(table) == ([1], "creativity")
    assert [each["creativity_votes"] for each in table.result["standings"][:3]] == [2, 1, None]


@pytest.mark.parametrize(
    ("ballots", "expected"),
    [({}, ([0, 1], "shared")), ({2: 0, 3: 1}, ([0, 1], "shared")), ({4: 0}, ([0], "creativity"))],
)
def test_at_the_deadline_the_ballots_cast_decide_and_a_tie_is_shared(ballots, expected):
    table = tied_final()
    for seat, candidate in ballots.items():
        table.act(seat, "vote_creative", seat=candidate)
    table.expire()
    assert table.legal(4) == []
    assert table.refusal(4, "vote_creative", seat=1).code == "stale_action"
    table.resolve()
    assert outcome(table) == expected


def test_a_tied_creativity_vote_is_shared_by_its_leaders_alone():
    table = play_round(final_between([0, 1, 2], 5), "", "", "")
    table.act(3, "vote_creative", seat=0)
    table.act(4, "vote_creative", seat=2)
    table.resolve()
    assert outcome(table) == ([0, 2], "shared")


def test_with_nobody_to_vote_the_win_is_shared():
    table = play_round(final_between([0, 1], 2), "", "")
    table.resolve()
    assert outcome(table) == ([0, 1], "shared")


def test_there_is_no_creativity_vote_before_a_tied_final():
    assert "only after a tied final" in str(ready().refusal(0, "vote_creative", seat=1))

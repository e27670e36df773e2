"""An action that comes late is stale, and never lands on the next round or category."""

import pytest

from tests.rules.slates import (
    deliberating,
    final_between,
    hand_in,
    pass_category,
    pass_round,
    play_round,
    ready,
    start,
    writing,
)

WRITE = {"type": "write", "answers": {"1": "Mango"}}
ON_AN_ENTRY = [
    {"type": "challenge", "entry": "r1c1e1"},
    {"type": "appeal", "entry": "r1c1e1"},
    {"type": "defend", "entry": "r1c1e1"},
    {"type": "merge", "entry": "r1c1e1", "into": "r1c1e2"},
    {"type": "vote", "entry": "r1c1e1", "accept": False},
]
IN_A_ROUND = [{"type": "start_round"}, WRITE, {"type": "lock"}, {"type": "pass"}]


def test_a_keeper_who_starts_just_after_the_server_is_late():
    table = ready()
    table.expire()
    assert table.refusal(0, "start_round").code == "stale_action"


@pytest.mark.parametrize("action", [WRITE, {"type": "lock"}])
def test_nothing_is_written_after_time(action):
    table = writing()
    table.act(1, **WRITE)
    table.expire()
    assert table.refusal(0, **action).code == "stale_action"


@pytest.mark.parametrize("action", IN_A_ROUND)
def test_an_action_that_names_its_round_never_lands_on_the_next(action):
    table = play_round(ready(2), "", "")
    codes = [table.refusal(1, **action, round=1).code]
    codes.append(start(table).refusal(1, **action, round=1).code)
    table.act(0, **WRITE)
    table.expire()
    codes.append(table.refusal(1, **action, round=1).code)
    assert codes == ["stale_action"] * 3


@pytest.mark.parametrize("action", [*ON_AN_ENTRY, {"type": "pass", "category": 1}])
def test_an_action_for_a_closed_category_never_lands_on_the_next(action):
    table = deliberating("Mango|Map", "Moth|Milk")
    pass_category(table)
    assert table.refusal(1, **action).code == "stale_action"


@pytest.mark.parametrize("action", ON_AN_ENTRY)
def test_an_entry_of_the_last_round_is_stale_in_the_next(action):
    table = hand_in(play_round(ready(2), "Mango", "Moth"), "Mango", "Moth")
    assert table.refusal(1, **action).code == "stale_action"


@pytest.mark.parametrize("action", IN_A_ROUND + ON_AN_ENTRY)
def test_a_rounds_actions_are_stale_once_the_rounds_are_over(action):
    tied = play_round(ready(rounds=1), "", "", "")
    voting = play_round(final_between([0, 1], 3), "", "")
    won = play_round(ready(2, rounds=1), "Mango", "")
    assert {table.refusal(1, **action).code for table in (tied, voting, won)} == {"stale_action"}


@pytest.mark.parametrize(
    "action",
    [
        WRITE | {"round": 2},
        {"type": "pass", "category": 2},
        {"type": "challenge", "entry": "r1c2e1"},
        {"type": "challenge", "entry": "r1c0e1"},
        {"type": "challenge", "entry": "r0c1e1"},
        {"type": "challenge", "entry": "mango"},
    ],
)
def test_an_action_that_is_early_or_names_nothing_is_illegal_not_stale(action):
    assert deliberating("Mango|Map", "Moth").refusal(1, **action).code == "illegal_action"


def test_listed_actions_name_their_round_and_category():
    assert writing().legal(0)[0] == {"type": "lock", "round": 1}
    assert deliberating("|Map", "").legal(1)[0] == {"type": "pass", "round": 1, "category": 2}


def test_no_timer_of_one_round_has_the_name_of_one_in_the_next():
    table, names = ready(2), []
    for _ in range(2):
        names += table.timers
        names += start(table).timers
        table.act(0, "write", answers={"1": "Mango", "2": "Moth"})
        table.expire()
        names += table.timers
        pass_category(table)
        names += table.timers
        pass_round(table)
    assert len(set(names)) == len(names) == 8

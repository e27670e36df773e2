"""When categories open and close, one at a time or all at once."""

import pytest

from tests.rules.slates import (
    deliberating,
    entries,
    legal_types,
    pass_category,
    pass_round,
    verdicts,
    vote,
)

SLATES = ("Mango|Map|Mud", "Moth|Milk|Mud", "Mint||Maze")


def open_categories(table):
    return [each["category"] for each in table.view()["open_categories"]]


def together(*slates):
    return deliberating(*(slates or SLATES), deliberation="all_at_once")


def test_a_category_closes_once_everybody_has_passed_and_the_next_opens():
    table = deliberating(*SLATES)
    table.act(0, "pass")
    table.act(1, "pass")
    assert (table.view()["category"], table.waiting_for) == (1, [2])
    table.act(2, "pass")
    assert (table.view()["category"], table.view()["points"]) == (2, [2, 2, 2])
    assert (entries(table, "text"), table.waiting_for) == (["Map", "Milk"], [0, 1, 2])


def test_only_those_who_could_object_are_waited_for():
    table = deliberating("Mango|My car", "")
    assert table.waiting_for == [1]
    table.act(1, "pass")
    assert (table.view()["category"], table.waiting_for) == (2, [0])


@pytest.mark.parametrize(
    ("slates", "revision"),
    [(("", ""), 2), (("Apple", "Pear"), 2), (("Map", "MAP"), 2), (("Map", "Maps"), 1)],
)
def test_where_nobody_can_object_a_category_closes_at_once(slates, revision):
    table = deliberating(*slates, rules_revision=revision)
    assert (table.view()["round"], len(table.told(type="category_closed"))) == (2, 8)


def test_passing_gives_up_objections_but_not_a_vote_or_a_defence():
    table = deliberating(*SLATES)
    table.act(0, "pass")
    table.act(1, "pass")
    assert "You have passed" in str(table.refusal(1, "challenge", entry="r1c1e1"))
    assert "passed already" in str(table.refusal(1, "pass"))
    table.act(2, "challenge", entry="r1c1e1")
    assert (legal_types(table, 0), legal_types(table, 1)) == ({"defend"}, {"vote"})


def test_an_open_vote_keeps_the_category_open():
    table = deliberating(*SLATES)
    table.act(2, "challenge", entry="r1c1e1")
    pass_category(table)
    assert table.view()["category"] == 1
    vote(table, "r1c1e1", ayes=[1, 2])
    assert table.view()["category"] == 2


def test_votes_do_not_extend_the_time_for_objections():
    table = deliberating(*SLATES)
    (timer,) = table.timers
    table.act(2, "challenge", entry="r1c1e1")
    table.expire(timer)
    assert table.view()["open_categories"][0]["objections_deadline"] is None
    assert table.refusal(0, "challenge", entry="r1c1e2").code == "stale_action"
    assert table.refusal(0, "pass").code == "stale_action"
    vote(table, "r1c1e1", ayes=[1, 2])
    assert table.view()["category"] == 2
    assert len(table.timers.keys() - {timer}) == 1


def test_all_at_once_opens_every_category_under_one_timer():
    table = together()
    assert len(table.told(type="category_opened")) == 8
    assert (table.view()["category"], open_categories(table)) == (None, [1, 2, 3])
    assert entries(table, "category") == [1, 1, 1, 2, 2, 3, 3]
    table.expire()
    assert table.view()["round"] == 2


def test_all_at_once_one_pass_a_player_ends_the_round():
    table = together()
    assert table.legal(0)[0] == {"type": "pass", "round": 1}
    pass_category(table)
    assert table.view()["round"] == 2
    assert [event["categories"] for event in table.told(type="passed")] == [[1, 2, 3]] * 3


def test_all_at_once_categories_close_one_by_one_in_any_order():
    table = together()
    for seat in range(3):
        table.act(seat, "pass", category=3)
    assert (open_categories(table), table.view()["points"]) == ([1, 2], [1, 1, 2])
    assert table.refusal(0, "challenge", entry="r1c3e2").code == "stale_action"
    table.act(2, "challenge", entry="r1c1e1")
    table.expire("objections")
    assert open_categories(table) == [1]
    table.expire("r1c1v1")
    listed = [verdict["category"] for verdict in table.view()["rounds"][0]["verdicts"]]
    assert listed == [1, 1, 1, 2, 2, 3, 3]


def test_both_paces_give_the_same_verdicts():
    outcomes = []
    for table in (deliberating(*SLATES), together()):
        table.act(2, "challenge", entry="r1c1e1")
        table.act(0, "defend", entry="r1c1e1")
        vote(table, "r1c1e1", noes=[1, 2])
        outcomes.append(sorted(verdicts(pass_round(table), "entry", "reason", "points")))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][0] == ("r1c1e1", "challenge_upheld", 0)

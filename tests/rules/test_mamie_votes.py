"""Challenges and appeals."""

import pytest

from tests.rules.slates import deliberating, entries, legal_types, pass_category, vote

FIRST = "r1c1e1"


def challenged(*slates):
    table = deliberating(*(slates or ("Mango", "Moth", "Milk", "Mud")))
    table.act(table.seats - 1, "challenge", entry=FIRST, text="Not a tool")
    return table


def status(table):
    return entries(table, "status")[0]


def test_a_challenge_opens_a_vote_in_which_the_challenger_has_yet_to_vote():
    table = challenged()
    (shown,) = table.view()["votes"]
    assert status(table) == "voting"
    fixed = {"id": "r1c1v1", "kind": "challenge", "entry": FIRST, "into": None, "voted": []}
    assert shown.items() >= (fixed | {"text": "Not a tool", "eligible": [1, 2, 3]}).items()


@pytest.mark.parametrize(
    ("ayes", "noes", "outcome"),
    [([1, 2], [3], "accepted"), ([1], [2, 3], "rejected"), ([1, 2], [3, 4], "accepted")],
)
def test_the_majority_decides_and_a_tie_accepts(ayes, noes, outcome):
    table = challenged("Mango", *["Moth"] * len(ayes + noes))
    table.act(0, "defend", entry=FIRST, text="It opens doors")
    vote(table, FIRST, ayes, noes)
    assert status(table) == outcome
    (closed,) = table.told(type="vote_closed")
    assert (closed["ayes"], closed["noes"]) == (ayes, noes)


def test_no_author_challenges_or_votes_on_an_entry_and_they_fall_together():
    table = deliberating("Map", "maps", "Moth")
    assert "their own answer" in str(table.refusal(1, "challenge", entry=FIRST))
    table.act(2, "challenge", entry=FIRST)
    assert "vote" not in legal_types(table, 1)
    assert "their own answer" in str(table.refusal(1, "vote", entry=FIRST, accept=True))
    table.act(1, "defend", entry=FIRST)
    vote(table, FIRST, noes=[2])
    pass_category(table)
    assert table.view()["rounds"][0]["points"] == [0, 0, 2]


def test_a_ballot_may_be_changed_until_the_vote_closes():
    table = challenged("Mango", "Moth", "Milk")
    vote(table, FIRST, noes=[1, 2])
    vote(table, FIRST, ayes=[2])
    assert status(table) == "accepted"
    assert table.refusal(2, "vote", entry=FIRST, accept=False).code == "stale_action"


@pytest.mark.parametrize("defence", [{"text": "It opens doors"}, {"text": ""}, {}])
def test_a_vote_does_not_close_early_against_an_entry_before_its_author_has_spoken(defence):
    table = challenged()
    vote(table, FIRST, noes=[1, 2, 3])
    assert status(table) == "voting"
    assert [each.seats for each in table.questions if each.wanted == "defend"] == [(0,)]
    table.act(0, "defend", entry=FIRST, **defence)
    assert status(table) == "rejected"


def test_a_vote_in_favour_waits_for_no_defence():
    table = challenged()
    vote(table, FIRST, ayes=[1, 2], noes=[3])
    assert status(table) == "accepted"


def test_only_an_author_defends_and_the_latest_defence_is_shown():
    table = challenged()
    assert "Only its author" in str(table.refusal(1, "defend", entry=FIRST, text="Yes"))
    table.act(0, "defend", entry=FIRST, text="Er")
    table.act(0, "defend", entry=FIRST, text="It opens doors")
    assert table.view()["votes"][0]["defences"] == [{"seat": 0, "text": "It opens doors"}]


@pytest.mark.parametrize(("noes", "outcome"), [([], "accepted"), ([3], "rejected")])
@pytest.mark.parametrize("timer", ["r1c1v1", "defence"])
def test_at_its_deadline_only_the_ballots_cast_count(noes, outcome, timer):
    table = challenged()
    vote(table, FIRST, noes=noes)
    table.expire(timer)
    assert (status(table), table.view()["votes"]) == (outcome, [])


def test_an_entry_is_challenged_once():
    table = challenged()
    assert "frozen until vote r1c1v1" in str(table.refusal(1, "challenge", entry=FIRST))
    vote(table, FIRST, ayes=[1, 2, 3])
    assert "already accepted" in str(table.refusal(1, "challenge", entry=FIRST))


def test_several_votes_are_open_at_once_each_with_its_own_deadline():
    table = challenged()
    table.act(0, "challenge", entry="r1c1e2")
    table.expire("r1c1v1")
    assert entries(table, "status") == ["accepted", "voting", "standing", "standing"]
    assert "r1c1v2" in table.timers


@pytest.mark.parametrize("action", [{"type": "vote", "accept": True}, {"type": "defend"}])
def test_there_is_no_ballot_or_defence_without_a_vote(action):
    refusal = deliberating("Mango", "Moth").refusal(0, entry=FIRST, **action)
    assert (refusal.code, "No such vote" in str(refusal)) == ("illegal_action", True)


@pytest.mark.parametrize(
    ("ayes", "noes", "outcome"), [([1], [2], "accepted"), ([], [1, 2], "rejected")]
)
def test_an_appeal_is_its_authors_say_and_is_heard_once(ayes, noes, outcome):
    table = deliberating("My car", "Moth", "Milk")
    table.act(0, "appeal", entry=FIRST, text="A make of car")
    vote(table, FIRST, ayes, noes)
    assert status(table) == outcome
    assert "has had its vote" in str(table.refusal(0, "appeal", entry=FIRST))
    assert f"already {outcome}" in str(table.refusal(1, "challenge", entry=FIRST))


def test_a_vote_with_no_eligible_judge_is_a_tie():
    table = deliberating("My car", "my car")
    table.act(1, "appeal", entry=FIRST)
    assert table.view()["rounds"][0]["points"] == [1, 1]


@pytest.mark.parametrize(
    ("slate", "seat", "entry", "message"),
    [
        ("My car", 1, FIRST, "Only its author"),
        ("Apple", 0, FIRST, "no word has the letter"),
        ("Map|Map", 0, "r1c2e1", "only if it is spelt differently"),
        ("Mango", 0, FIRST, "needs no appeal"),
        ("Mango", 0, "r1c1e7", "not an entry of category 1"),
    ],
)
def test_a_refused_appeal_says_why(slate, seat, entry, message):
    table = deliberating(slate, "Moth|Milk", deliberation="all_at_once")
    assert message in str(table.refusal(seat, "appeal", entry=entry))

"""R15 and R20: the umpire, and the hearing of a defence."""

import pytest

from service.games.contract import IllegalAction, Referral
from tests.rules.slates import (
    deliberating,
    entries,
    final_between,
    hand_in,
    legal_types,
    pass_category,
    verdicts,
    vote,
)

MOTH = "r1c1e2"


def challenged(*others, **options):
    table = deliberating("Mango", "Moth", *others, **options)
    table.act(0, "challenge", entry=MOTH, text="No fruit")
    return table


def test_with_no_umpire_the_challenger_of_two_decides():
    table = challenged()
    assert table.status.referrals == ()
    assert table.view()["votes"][0]["eligible"] == [0]


@pytest.mark.parametrize("umpire", ["server", "app"])
def test_at_a_table_of_two_the_umpire_decides_and_nobody_votes(umpire):
    table = challenged(umpire=umpire)
    assert table.status.referrals == (Referral("r1c1v1", MOTH, umpire),)
    (shown,) = table.view()["votes"]
    assert (shown["umpire"], shown["eligible"]) == (umpire, [])
    assert "vote" not in legal_types(table, 0)
    assert "umpire" in str(table.refusal(0, "vote", entry=MOTH, accept=False))
    table.rule(MOTH, True)
    assert entries(table, "status", "explanation")[1] == (
        "accepted",
        "Challenged, and accepted by the umpire.",
    )
    assert table.status.referrals == ()


def test_two_impartial_judges_keep_their_vote_until_one_resigns():
    table = challenged("Mule", umpire="app")
    assert table.view()["votes"][0]["eligible"] == [0, 2]
    with pytest.raises(IllegalAction, match="not for the app"):
        table.rule(MOTH, False)
    vote(table, MOTH, noes=[0])
    table.act(2, "resign")
    assert [each.entry for each in table.status.referrals] == [MOTH]


def test_a_shared_entry_or_a_merge_that_leaves_one_judge_is_the_umpires():
    table = challenged("Moth", umpire="app")
    assert table.view()["votes"][0]["umpire"] == "app"
    table = deliberating("Mango", "Mangue", "Mule", umpire="app")
    table.act(2, "merge", entry="r1c1e2", into="r1c1e1")
    table.rule("r1c1e2", True)
    assert entries(table, "authors") == [[0, 1], [2]]


def test_a_final_with_a_judge_of_its_own_is_left_to_that_judge():
    table = hand_in(final_between([0, 1], 3, umpire="server"), "Mango", "Moth")
    table.act(2, "challenge", entry="r2c1e1")
    assert (table.view()["votes"][0]["eligible"], table.status.referrals) == ([2], ())


def test_a_final_of_the_whole_table_has_the_umpire():
    table = hand_in(final_between([0, 1], 2, umpire="server"), "Mango", "Moth")
    table.act(0, "challenge", entry="r2c1e1")
    assert len(table.status.referrals) == 1


def test_a_ruling_against_waits_for_the_authors_say():
    table = challenged(umpire="app")
    table.rule(MOTH, False, text="An insect")
    assert (entries(table, "status")[1], table.status.referrals) == ("voting", ())
    with pytest.raises(IllegalAction, match="has had its ruling"):
        table.rule(MOTH, True)
    table.act(1, "defend", entry=MOTH, text="It is tasty")
    (closed,) = table.view()["entries"][1]["closed_votes"]
    assert (closed["accepted"], closed["umpire"], closed["umpire_text"]) == (
        False,
        "app",
        "An insect",
    )


def test_a_ruling_against_takes_effect_at_the_deadline():
    table = challenged(umpire="app")
    table.rule(MOTH, False)
    table.expire("v1")
    assert entries(table, "status")[1] == "rejected"


def test_an_app_that_has_not_ruled_by_the_deadline_leaves_a_tie():
    table = challenged(umpire="app")
    table.act(1, "defend", entry=MOTH)
    table.expire("v1")
    assert entries(table, "status", "explanation")[1] == (
        "accepted",
        "Challenged, but nobody voted, so it stands.",
    )


def test_the_server_is_waited_for_past_the_deadline_but_a_defence_is_not():
    table = challenged(umpire="server")
    table.expire("v1")
    assert entries(table, "status")[1] == "voting"
    assert "defend" not in legal_types(table, 1)
    assert table.refusal(1, "defend", entry=MOTH).code == "stale_action"
    table.rule(MOTH, False)
    assert entries(table, "status")[1] == "rejected"


@pytest.mark.parametrize("options", [{"umpire": "server"}, {"umpire": "app", "hearing": True}])
def test_a_defence_with_text_is_put_to_the_umpire_again(options):
    table = challenged(**options)
    table.rule(MOTH, False)
    table.act(1, "defend", entry=MOTH, text="A moth bean is a pulse")
    assert [each.asking for each in table.status.referrals] == [2]
    table.rule(MOTH, True)
    assert entries(table, "status")[1] == "accepted"


def test_an_empty_defence_asks_the_server_nothing_more():
    table = challenged(umpire="server")
    table.rule(MOTH, False)
    table.act(1, "defend", entry=MOTH, text=" ")
    assert entries(table, "status")[1] == "rejected"


def test_a_ruling_that_names_a_closed_vote_is_stale():
    table = challenged(umpire="app")
    table.rule(MOTH, True)
    table.act(0, "merge", entry=MOTH, into="r1c1e1")
    with pytest.raises(IllegalAction, match="has closed"):
        table.rule(MOTH, True, question="r1c1v1")


def test_a_hearing_asks_those_who_voted_either_way_to_vote_again():
    table = challenged("Mule", "Mint", hearing=True)
    vote(table, MOTH, ayes=[3], noes=[0, 2])
    table.act(1, "defend", entry=MOTH, text="A moth bean is a pulse")
    (shown,) = table.view()["votes"]
    assert (shown["voted"], shown["asked_again"]) == ([0, 2, 3], [0, 2, 3])
    assert table.questions[0][:3] == ("r1c1v1", "vote", (0, 2, 3))
    assert table.legal(2)[0] == {"type": "vote", "entry": MOTH, "accept": True, "vote": "r1c1v1"}
    vote(table, MOTH, ayes=[2, 3])
    table.act(1, "defend", entry=MOTH, text="Only the first defence asks again")
    assert table.view()["votes"][0]["asked_again"] == [0]
    vote(table, MOTH, noes=[0])
    assert entries(table, "status")[1] == "accepted"


def test_ballots_that_are_not_cast_again_stand_at_the_deadline():
    table = challenged("Mule", hearing=True)
    vote(table, MOTH, noes=[0, 2])
    table.act(1, "defend", entry=MOTH, text="Please")
    table.expire("v1")
    assert table.told(type="vote_closed")[0]["noes"] == [0, 2]


@pytest.mark.parametrize(("hearing", "text"), [(False, "Please"), (True, "")])
def test_with_no_hearing_or_no_text_a_defence_closes_the_vote(hearing, text):
    table = challenged("Mule", hearing=hearing)
    vote(table, MOTH, noes=[0, 2])
    table.act(1, "defend", entry=MOTH, text=text)
    assert entries(table, "status")[1] == "rejected"


def test_a_closed_vote_stays_in_the_view_and_on_the_sheet():
    table = challenged("Mule")
    table.act(1, "defend", entry=MOTH, text="It is tasty")
    vote(table, MOTH, ayes=[2], noes=[0])
    closed = {
        "id": "r1c1v1", "kind": "challenge", "entry": MOTH, "into": None, "opened_by": 0,
        "text": "No fruit", "defences": [{"seat": 1, "text": "It is tasty"}], "accepted": True,
        "ayes": [2], "noes": [0], "umpire": None, "umpire_text": None,
    }  # fmt: skip
    assert entries(table, "closed_votes") == [[], [closed], []]
    pass_category(table)
    assert table.view()["rounds"][0]["verdicts"][1]["closed_votes"] == [closed]


def test_revision_1_keeps_its_wording_and_its_shapes():
    table = challenged(rules_revision=1)
    table.expire("v1")
    assert "closed_votes" not in table.view()["entries"][1]
    pass_category(table)
    assert verdicts(table, "explanation")[1] == (
        "Challenged, and accepted by vote. Unique: 2 points.",
    )
    assert not {"texts", "closed_votes"} & set(table.view()["rounds"][0]["verdicts"][1])

import pytest

from tests.rules.slates import deliberating, entries, pass_round, vote

INTO, SLIP, OTHER = "r1c1e1", "r1c1e2", "r1c1e3"


def moved(*others):
    table = deliberating("Motorbike", "Motorbkie", *others)
    table.act(0, "merge", entry=SLIP, into=INTO)
    return table


def test_merged_entries_are_one_answer_and_score_as_shared():
    table = moved("Moth")
    vote(table, SLIP, ayes=[2])
    assert entries(table, "id", "text", "authors", "texts", "status")[0] == (
        INTO, "Motorbike", [0, 1], ["Motorbike", "Motorbkie"], "standing",
    )  # fmt: skip
    assert pass_round(table).view()["rounds"][0]["points"] == [1, 1, 2]


def test_a_merge_takes_more_for_than_against():
    table = moved("Moth", "Milk")
    vote(table, SLIP, ayes=[2], noes=[3])
    assert entries(table, "status") == ["standing"] * 4


def test_a_merge_on_which_nobody_votes_fails():
    table = moved("Moth")
    table.expire("r1c1v1")
    assert entries(table, "id") == [INTO, SLIP, OTHER]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_authors_of_neither_entry_vote(seat):
    assert "their own answer" in str(moved("Moth").refusal(seat, "vote", entry=SLIP, accept=True))


def test_where_that_leaves_nobody_every_judge_votes_and_may_name_either_entry():
    table = moved()
    assert table.view()["votes"][0]["eligible"] == [0, 1]
    vote(table, SLIP, ayes=[0])
    vote(table, INTO, ayes=[1])
    assert table.view()["rounds"][0]["points"] == [1, 1]


@pytest.mark.parametrize("entry", [INTO, SLIP])
def test_both_entries_are_frozen_until_the_vote_closes(entry):
    table = moved("Moth")
    assert entries(table, "status") == ["voting", "voting", "standing"]
    assert "frozen" in str(table.refusal(2, "challenge", entry=entry))
    assert "frozen" in str(table.refusal(2, "merge", entry=OTHER, into=entry))


@pytest.mark.parametrize(("entry", "into"), [(SLIP, INTO), (INTO, SLIP)])
def test_a_pair_is_moved_once_in_either_direction(entry, into):
    table = moved("Moth")
    vote(table, SLIP, noes=[2])
    assert {"type": "merge", "entry": entry, "into": into} not in table.legal(2)
    assert "moved once" in str(table.refusal(2, "merge", entry=entry, into=into))


@pytest.mark.parametrize(
    ("entry", "into", "status"), [(SLIP, INTO, "accepted"), (INTO, SLIP, "standing")]
)
def test_the_result_keeps_the_id_and_status_of_the_entry_merged_into(entry, into, status):
    table = deliberating("Motorbike", "Motorbkie", "Moth")
    table.act(2, "challenge", entry=INTO)
    vote(table, INTO, ayes=[1, 2])
    table.act(2, "merge", entry=entry, into=into)
    vote(table, entry, ayes=[2])
    assert entries(table, "id", "status") == [(into, status), (OTHER, "standing")]


@pytest.mark.parametrize(
    ("entry", "into", "message"),
    [
        (INTO, INTO, "two different entries"),
        (SLIP, INTO, "Only standing or accepted"),
        (INTO, SLIP, "Only standing or accepted"),
        (INTO, "r1c2e1", "not an entry of category 1"),
    ],
)
def test_a_refused_merge_says_why(entry, into, message):
    table = deliberating("Mango|Moth", "Apple", deliberation="all_at_once")
    assert message in str(table.refusal(0, "merge", entry=entry, into=into))


def test_a_ballot_that_names_its_vote_never_lands_on_the_next():
    table = moved("Moth")
    table.expire("r1c1v1")
    table.act(0, "challenge", entry=SLIP)
    late = table.refusal(2, "vote", entry=SLIP, accept=True, vote="r1c1v1")
    assert (late.code, table.view()["votes"][0]["voted"]) == ("stale_action", [])

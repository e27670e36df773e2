"""R16: splitting an entry."""

import pytest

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

ENTRY = "r1c1e1"


def moved(*slates, **options):
    table = deliberating(*slates, language="fr", **options)
    table.act(0, "split", entry=ENTRY)
    return table


def test_each_spelling_becomes_an_entry_and_they_are_not_shared():
    table = moved("Marché", "marche", "MARCHE", "Mule")
    assert table.view()["votes"][0]["eligible"] == [3]
    vote(table, ENTRY, ayes=[3])
    assert entries(table, "id", "text", "authors") == [
        ("r1c1e1", "Marché", [0]),
        ("r1c1e2", "Mule", [3]),
        ("r1c1e3", "marche", [1, 2]),
    ]
    assert [each["id"] for each in table.told(type="entry_split")[0]["entries"]] == [
        ENTRY,
        "r1c1e3",
    ]
    pass_category(table)
    assert verdicts(table, "text", "points") == [("Marché", 2), ("Mule", 2), ("marche", 1)]


def test_it_takes_more_for_than_against_and_is_moved_once():
    table = moved("Marché", "Marche", "Mule", "Moto")
    vote(table, ENTRY, ayes=[2], noes=[3])
    assert entries(table, "authors")[0] == [0, 1]
    assert "split" not in legal_types(table, 1)
    assert "once" in str(table.refusal(1, "split", entry=ENTRY))


def test_where_only_its_authors_judge_they_all_vote():
    table = moved("Marché", "Marche")
    vote(table, ENTRY, ayes=[0, 1])
    assert entries(table, "authors") == [[0], [1]]


def test_the_umpire_decides_a_split_between_two():
    table = moved("Marché", "Marche", umpire="app")
    table.rule(ENTRY, False)
    assert verdicts(table, "points") == [(1,)]


@pytest.mark.parametrize(
    ("slates", "seat", "options", "why"),
    [
        (("Marche", "MARCHE!", "Mule"), 0, {}, "no more than case"),
        (("Marché", "Marche", "Mule"), 2, {}, "Only its author"),
        (("Bateau", "Bateaux", "Mule"), 0, {}, "standing or accepted"),
        (("Marché", "Marche", "Mule"), 0, {"rules_revision": 1}, "revision 1"),
    ],
)
def test_what_cannot_be_split(slates, seat, options, why):
    table = deliberating(*slates, language="fr", **options)
    assert "split" not in legal_types(table, seat)
    assert why in str(table.refusal(seat, "split", entry=ENTRY))


def test_it_is_an_objection_which_passing_gives_up():
    table = deliberating("Marché", "Marche", language="fr")
    assert table.waiting_for == [0, 1]
    table.act(0, "pass")
    assert "passed" in str(table.refusal(0, "split", entry=ENTRY))


def test_a_finalist_may_move_it():
    table = hand_in(final_between([0, 1], 3), "Mask", "Masks")
    table.act(1, "split", entry="r2c1e1")
    assert table.view()["votes"][0]["eligible"] == [2]


def test_a_piece_can_be_challenged_and_never_takes_the_id_of_a_merged_entry():
    table = deliberating("Marché", "Marche", "Mule", "Mulet", language="fr")
    table.act(0, "merge", entry="r1c1e3", into="r1c1e2")
    vote(table, "r1c1e3", ayes=[0, 1])
    table.act(0, "split", entry=ENTRY)
    vote(table, ENTRY, ayes=[2, 3])
    assert entries(table, "id") == ["r1c1e1", "r1c1e2", "r1c1e4"]
    assert {"type": "challenge", "entry": "r1c1e4"} in table.legal(0)
    pass_category(table)
    assert verdicts(table, "texts")[1] == (["Mule", "Mulet"],)


def test_an_entry_keeps_only_its_latest_motions_to_merge():
    table = deliberating("Mango", "Moth", "Mule", "Mint", "Mop", "Map")
    for into in range(2, 7):
        table.act(0, "merge", entry=ENTRY, into=f"r1c1e{into}")
        table.expire(f"v{into - 1}")
    kept = entries(table, "closed_votes")[0]
    assert [each["into"] for each in kept] == ["r1c1e4", "r1c1e5", "r1c1e6"]

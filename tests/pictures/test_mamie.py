"""What the score sheet of Mamie Moule Maki shows, and what it keeps back."""

import pytest

from tests.pictures import scenes
from tests.rules import slates


def pictures(table, seat=None):
    return scenes.text(table, seat), scenes.svg(table, seat)


def test_a_card_is_not_shown_while_it_lies_face_down():
    table = slates.ready()
    assert not any("Card " in picture for picture in pictures(table, 0))
    assert all("line 8" in picture for picture in pictures(slates.start(table)))


def test_an_answer_is_shown_to_its_author_alone_until_its_category_opens():
    table = slates.deliberating("Mango|Marzipan", "Melon|Mustard")
    for seat, seen in {0: {"Marzipan"}, 1: {"Mustard"}, None: set()}.items():
        for picture in pictures(table, seat):
            assert "Mango" in picture and "Melon" in picture
            assert {word for word in ("Marzipan", "Mustard") if word in picture} == seen


def test_a_ballot_is_shown_to_its_voter_alone():
    def after(accept):
        table = slates.deliberating("Mango", "Melon", "Moth")
        table.act(1, "challenge", entry="r1c1e1", text="Too sweet")
        table.act(0, "defend", entry="r1c1e1", text="Not mine")
        table.act(2, "vote", entry="r1c1e1", accept=accept)
        return table

    assert pictures(after(True), 1) == pictures(after(False), 1)
    for words in scenes.both(after(False), 2):
        assert "Challenge by Basile on “Mango”: “Too sweet”" in words
        assert "Defence by Ada: “Not mine”" in words
        assert "Ballots in: 1 of 2. Yours: reject." in words


def test_the_last_round_stays_on_the_sheet_until_the_next_card_is_turned():
    table = slates.play_round(slates.ready(), "Mango|Moth", "mangoes|Bat", "")
    text, drawn = scenes.both(table)
    assert "0 Ada 1 3* > 1 Basile 0 1 keeper" in text
    assert "+1 “Mango” / “mangoes” by Ada and Basile" in text
    assert "x “Bat” by Basile. No word begins with M." in text
    assert "Bat Basile · wrong letter" in drawn
    assert not any("Mango" in picture for picture in pictures(slates.start(table)))


def test_a_category_that_is_settled_early_is_scored_among_the_open_ones():
    table = slates.deliberating("Mango|Moth", "Melon|Mole", deliberation="all_at_once")
    for seat in (0, 1):
        table.act(seat, "pass", category=2)
    text, _ = scenes.both(table, 0)
    assert "r1c1e1 standing “Mango”" in text and "+2 “Moth”" in text
    assert text.count("(no answers)") == 6


@pytest.mark.parametrize("draft", ["", "Mango||Moth", "|".join(["M" * 200] * 8)])
def test_the_offered_write_can_be_posted_and_loses_no_answer(draft):
    table = slates.writing()
    table.act(0, "write", answers=slates.slate(draft))
    write = next(each for each in scenes.offered(scenes.text(table, 0)) if each["type"] == "write")
    table.act(0, **write)
    assert table.view(0)["slate"] == slates.slate(draft)


def test_a_thousand_merges_take_a_few_lines():
    rows = [
        "|".join(f"M{vowel}{last}{c}a" for c in "bcdfgjkl") for vowel in "aeio" for last in "rnp"
    ]
    table = slates.deliberating(*rows, deliberation="all_at_once")
    table.act(0, "merge", entry="r1c1e2", into="r1c1e11")
    table.expire("r1c1v1")
    text, legal = scenes.text(table, 0), table.legal(0)
    assert len(legal) > 1000
    assert sorted(map(str, scenes.offered(text))) == sorted(map(str, legal))
    assert text.partition("Actions")[2].count("\n") < 45


def test_twelve_seats_ten_rounds_and_awkward_text_fit():
    table = slates.ready(12, rounds=10, deliberation="all_at_once")
    for seat in slates.start(table).view()["writers"]:
        table.act(seat, "write", answers=[scenes.AWKWARD[seat]] + [None] * 7)
    table.expire()
    for words in scenes.both(table, 3, scenes.AWKWARD):
        assert "Seat 9" in words and "Seat 11" in words and "<script>" in words
    table = slates.ready(12, rounds=10, deliberation="all_at_once")
    for _ in range(10):
        slates.play_round(table, "Mango", "Melon", *[""] * 10)
    table.resolve()
    slates.play_round(table, "Map", "Mop").act(3, "vote_creative", seat=1)
    for words in scenes.both(table, 3, scenes.AWKWARD):
        assert "R10" in words and "your vote" in words and "The final is tied" in words


@pytest.mark.parametrize(
    ("final", "ballots", "caption"),
    [
        (("Map", ""), {}, "Won by Ada, in the final."),
        (("Map", "Mop"), {2: 1, 3: 1}, "Won by Basile, voted the most creative"),
        (("Map", "Mop"), {2: 0, 3: 1}, "Shared by Ada and Basile"),
    ],
)
def test_a_final_is_told_with_its_reason(final, ballots, caption):
    table = slates.play_round(slates.final_between((0, 1), 4), *final)
    for seat, candidate in ballots.items():
        table.act(seat, "vote_creative", seat=candidate)
    if ballots:
        assert all("settles the ranking" in words for words in scenes.both(table))
        table.resolve()
    assert all(caption in words for words in scenes.both(table))


def test_the_other_endings_are_told_with_their_reasons():
    won = slates.play_round(slates.ready(2, rounds=1), "", "Map")
    left = slates.writing(2)
    left.act(0, "resign")
    quiet = slates.ready(2)
    while quiet.timers:
        quiet.expire()
    for table, caption in (
        (won, "Won by Basile, with the most rounds."),
        (left, "Won by Basile, whose rivals resigned."),
        (quiet, "Aborted: the players had all gone quiet."),
    ):
        assert all(caption in words for words in scenes.both(table, 1))


def test_a_closed_vote_and_a_merged_answer_stay_on_the_sheet():
    table = slates.deliberating("Mango", "Moth", "Mangue")
    table.act(0, "challenge", entry="r1c1e2", text="No fruit")
    table.act(1, "defend", entry="r1c1e2", text="It is tasty")
    slates.vote(table, "r1c1e2", noes=[0, 2])
    table.act(1, "merge", entry="r1c1e3", into="r1c1e1")
    slates.vote(table, "r1c1e3", ayes=[1])
    for picture in scenes.both(slates.pass_round(table)):
        assert "Challenge by Ada on “Moth”: “No fruit” Defence by Basile: “It is tasty”" in picture
        assert "Answer rejected: 0 for, 2 against." in picture
        assert "to merge “Mango” / “Mangue”. Carried: 1 for, 0 against." in picture

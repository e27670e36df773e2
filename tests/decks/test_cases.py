"""The files in `cases`, each of which gives what the README there says."""

from pathlib import Path

import pytest

from service.games.decks.reader import read_deck
from tests.decks.samples import PLAIN, texts_of, told

CASES = Path(__file__).parent / "cases"


def read(name):
    return read_deck((CASES / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "count", "cards", "notice"),
    [
        ("count-19-lines.txt", 19, 3, "filled up with 5"),
        ("count-cards-of-12.csv", 24, 3, "dealt again"),
        ("json-bare-list.json", 16, 2, "1 round"),
        ("json-numbered-cards.json", 16, 2, "headings"),
        ("header-carte-question.csv", 16, 2, '"Question"'),
        ("quoted-trailing-comma.csv", 16, 2, "quotes"),
        ("quoted-with-header.csv", 16, 2, "quotes"),
        ("list-headings.txt", 14, 2, "heading"),
        ("markdown.md", 14, 2, '"Indoors", "Outdoors"'),
    ],
)
def test_a_case_gives_its_categories_in_order_and_nothing_else(name, count, cards, notice):
    reading = read(name)
    assert texts_of(reading) == PLAIN[:count]
    assert [len({*card}) for card in reading.deck.cards] == [8] * cards
    assert reading.deck.language == "en"
    assert told(reading, notice)


def test_r18_separated_letters_give_a_die_of_three_faces():
    assert read("digraph-letters.json").deck.die == ("A", "B", "IJ")


def test_german_is_not_taken_for_english():
    assert read("language-german.txt").deck.language == "de"

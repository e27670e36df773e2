"""Encodings, files that are not decks, and limits."""

import gzip
import unicodedata

import pytest

from service.games.decks.deck import MAX_CARDS, MAX_DECK_BYTES
from service.games.decks.findings import MAX_ERRORS, MAX_NOTICES
from service.games.decks.reader import BadDeck
from tests.decks.samples import TEXTS, deck_of, document, errors, lines, read, table, told
from tests.decks.workbooks import archive

RUSSIAN = [f"Любимое блюдо номер {number}" for number in range(16)]


@pytest.mark.parametrize("encoding", ["Windows-1252", "Mac-Roman", "UTF-16-LE", "UTF-32-BE"])
def test_an_encoding_that_had_to_be_guessed_is_named(encoding):
    reading = read(lines().encode(encoding))
    assert reading.deck == deck_of(answers=())
    assert told(reading, encoding)


def test_a_dos_file_keeps_its_accents():
    texts = [text.replace("œ", "oe").replace("’", "'") for text in TEXTS]
    assert read(lines(texts).encode("cp850")).deck == deck_of(texts, ())


def test_decomposed_accents_are_composed():
    assert read(unicodedata.normalize("NFD", lines())).deck == deck_of(answers=())


def test_another_scripts_code_page_needs_its_language():
    data = lines(RUSSIAN).encode("cp1251")
    assert read(data, language="ru").deck.cards == deck_of(RUSSIAN, ()).cards
    assert "cannot be told" in errors(data, language=None)["row 1"]


@pytest.mark.parametrize(
    "data",
    [
        lines(TEXTS[:15]).encode() + TEXTS[15].encode("cp1252"),
        lines(TEXTS[:15]).encode() + b"\xed\xa0\x80",
        (lines(TEXTS[:15]) + "\ud800!").encode("utf-16", "surrogatepass"),
        lines().encode("utf-16")[:-5],
    ],
    ids=["two encodings", "surrogate in UTF-8", "surrogate in UTF-16", "cut short"],
)
def test_a_broken_character_is_refused_by_row(data):
    assert "a character here is not" in errors(data)["row 16"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (archive({"word/document.xml": "<a/>"}), ".docx, .odt, .numbers, .zip), and no workbook"),
        (archive({"xl/workbook.xml": "<workbook/>"}), 'Save it again, or as "CSV UTF-8"'),
        (gzip.compress(lines().encode()), "compressed"),
        (bytes(range(256)) * 4, "binary"),
        (b"{\\rtf1\\ansi Fruit}", "rich text"),
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b" " * (MAX_DECK_BYTES + 1), "limit of 2 MiB"),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_a_file_that_is_no_deck_is_refused_for_what_it_is(data, cause):
    assert cause in errors(data)["file"]


def test_the_limit_on_cards_is_exact():
    assert len(read("Fruit\n" * 8 * MAX_CARDS).deck.cards) == MAX_CARDS
    assert "the limit is 1000" in errors("Fruit\n" * 8 * (MAX_CARDS + 1))["cards"]


@pytest.mark.parametrize("header", ["", "card,category\n"])
def test_reading_stops_at_a_row_that_no_deck_could_reach(header):
    assert "too long" in errors(header + "a\n" * 1_000_000)["row 12001"]


def test_a_pile_of_accents_is_refused_without_being_composed():
    pile = "e" + "\u0301\u0316" * 5000
    assert "has 10001 characters" in errors(lines([pile, *TEXTS[1:]]))["row 1"]


def test_errors_and_notices_are_bounded():
    assert len(errors(document(cards=[[]] * 5000))) == MAX_ERRORS + 1
    extras = [f"extra {number}" for number in range(200)]
    rows = [["category", *extras], *([text, *extras] for text in TEXTS)]
    assert len(read(table(rows)).notices) == MAX_NOTICES + 1


def test_a_refusal_reads_as_one_sentence():
    with pytest.raises(BadDeck) as refusal:
        read(document(cards=[["", *TEXTS[1:8]], ["", *TEXTS[9:]]]))
    assert str(refusal.value) == (
        "The deck was refused: cards.0.0: The category is empty (and 1 more)."
    )

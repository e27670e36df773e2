import pytest

from tests.decks.samples import TEXTS, deck_of, lines, read, table, texts_of, told

FIRST, SECOND = lines(TEXTS[:8]), lines(TEXTS[8:])
TYPED = {
    "clean": lines(),
    "double spaced": lines().replace("\n", "\n\n"),
    "a paragraph a card": f"{FIRST}\n{SECOND}",
    "ruled": f"{FIRST}-----\n{SECOND}",
    "indented": lines([f"\t{text}  " for text in TEXTS]),
    "bullets": lines([f"- {text}" for text in TEXTS]),
    "numbers": lines([f"{i % 8 + 1}.\t{text}" for i, text in enumerate(TEXTS)]),
    "card headings": f"## Carte 2\n{SECOND}Card 1:\n{FIRST}",
    "one column of a sheet": table([[text] for text in TEXTS]),
    "with empty columns": table([["", text, "", ""] for text in TEXTS], ";"),
}


@pytest.mark.parametrize("form", TYPED)
def test_lines_as_people_type_them_give_the_same_deck(form):
    assert read(TYPED[form]).deck == deck_of(answers=())


@pytest.mark.parametrize(
    "pattern",
    [
        "Red, round thing {}",
        "Pick a category, any of {}",
        "[Blank] is hero {}",
        '"Quoted" start {}',
        "Category {}",
        "{},000 things",
        "<b>{}</b> & co",
        "=1+{}",
        "# of legs: {}",
    ],
)
def test_a_line_is_kept_whole_whatever_it_resembles(pattern):
    texts = [pattern.format(number) for number in range(16)]
    assert read(lines(texts)).deck == deck_of(texts, ())


@pytest.mark.parametrize(
    "content",
    [
        f"Our deck\n\n{lines()}",
        f"Our deck\n====\n{lines()}",
        f"# Our deck\n{lines()}",
        f"Our deck\n{TYPED['bullets']}",
        f"Our deck\n{TYPED['card headings']}",
    ],
    ids=["gap", "underline", "hash", "list", "headings"],
)
def test_a_title_set_apart_is_skipped_with_a_notice(content):
    reading = read(content)
    assert reading.deck == deck_of(answers=())
    assert told(reading, "row 1", "Our deck", "title")


def test_a_title_not_set_apart_is_not_guessed():
    reading = read(f"Our deck\n{lines()}")
    assert texts_of(reading) == ["Our deck", *TEXTS]
    assert told(reading, "row 1", "Our deck", "If it is a title")


def test_a_title_that_fills_a_gap_is_pointed_out():
    assert told(read(f"Our deck\n\n{lines(TEXTS[1:])}"), "row 1", "If it is a title")


def test_the_short_paragraph_is_the_one_named():
    assert told(read(f"{lines(TEXTS[1:8])}\n{SECOND}"), "row 1:", "blank lines")


def test_paragraphs_that_are_not_the_cards_are_pointed_out():
    reading = read(f"{lines(TEXTS[:7])}\n{lines(TEXTS[7:])}")
    assert reading.deck == deck_of(answers=())
    assert told(reading, "row 1, row 9", "blank lines")

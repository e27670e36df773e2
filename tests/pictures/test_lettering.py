"""Users' text stays text, and fits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.pictures.lettering import cells, clipped, harmless, wrapped
from tests.pictures import scenes
from tests.rules import slates

LRM = "\u200e"
FAMILY = "👩‍👩‍👧‍👦"
_TRICKY = st.sampled_from(" \u200d\u200c\ufe0f\u0301\u093e\u0600🇫🏽❤1Mא抹😀\n{")
ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0") | _TRICKY, max_size=100)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("red\x1b[31m\x9b0m", "red [31m 0m"),
        ("one\r\ntwo\u2028three\x85four", "one two three four"),
        ("\u202eabc\u202c \u2067def\u2069", "abc def"),
        ("a\ud800b\uffff", "a\ufffdb\ufffd"),
        ("e" + "\u0301" * 50, "e" + "\u0301" * 4),
        ("Crème brûlée, 抹茶, हिन्दी", "Crème brûlée, 抹茶, हिन्दी"),
        ("ශ්\u200dරී", "ශ්\u200dරී"),
        (f"{FAMILY} می\u200cروم", f"{FAMILY} می\u200cروم"),
    ],
)
def test_controls_go_and_writing_stays(written, shown):
    assert harmless(written) == shown


def test_joiners_cannot_hide_a_long_text_from_the_measure():
    assert cells(harmless("\u200d".join("MWMWMWMW"))) == 8
    assert cells(harmless("\u200d".join("😀" * 40))) == 20


def test_clipping_counts_cells_and_splits_no_character():
    assert clipped("抹茶のマカロン", 8) == "抹茶の…"
    assert clipped(FAMILY * 3, 5) == FAMILY * 2 + "…"
    assert clipped("Exactly", 7) == "Exactly"


def test_wrapping_loses_nothing_unless_lines_are_limited():
    assert wrapped("a mouthful of macarons", 5) == ["a", "mouth", "ful", "of", "macar", "ons"]
    assert wrapped("one two three four five", 9, most=2) == ["one two", "three fo…"]


@pytest.mark.parametrize(
    "word", ["🏽" * 200, "🇫" * 200, "\u1100\u1161" * 100, "क्" * 100, "ᄀ" * 200]
)
def test_no_run_of_characters_is_too_long_to_cut(word):
    assert max(map(cells, [*wrapped(word, 20), clipped(word, 20)])) <= 20


def test_right_to_left_text_is_fenced_on_each_line():
    assert wrapped("שלום עולם ok", 5) == [f"{LRM}שלום{LRM}", f"{LRM}עולם{LRM}", "ok"]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(name=ANY_TEXT, answer=ANY_TEXT, remark=ANY_TEXT)
def test_any_text_leaves_both_pictures_well_formed(name, answer, remark):
    table = slates.writing(3)
    table.act(1, "write", answers=[f"Mango {answer}", answer, *[None] * 6])
    table.expire()
    table.act(0, "challenge", entry="r1c1e1", text=remark)
    table.act(1, "defend", entry="r1c1e1", text=remark)
    for words in scenes.both(table, 1, [name] * 3):
        assert "Challenge by" in words

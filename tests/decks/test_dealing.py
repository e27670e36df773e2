"""Lists of any length become cards of 8."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.decks.samples import HEADER, TEXTS, body, errors, lines, read, table, texts_of, told


def cards_of(reading):
    return [[category.text for category in card] for card in reading.deck.cards]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(1, 20), min_size=1, max_size=8).filter(lambda sizes: sum(sizes) > 8))
def test_no_category_is_dropped_and_none_is_twice_on_a_card(sizes):
    lists = [[f"Thing {n} of {at}" for n in range(size)] for at, size in enumerate(sizes)]
    reading = read(json.dumps({"cards": lists}))
    cards = cards_of(reading)
    assert set(texts_of(reading)) == {text for each in lists for text in each}
    assert [len(set(card)) for card in cards] == [8] * -(-sum(sizes) // 8)
    assert all(each in cards for each in lists if len(each) == 8)
    assert told(reading, "filled up") == bool(sum(sizes) % 8)
    assert told(reading, "dealt again") == (len(sizes) > 1 and set(sizes) != {8})


def test_a_category_that_every_list_has_is_spread_over_the_cards():
    lists = [["Town", "River", *(f"Thing {n} of {at}" for n in range(4))] for at in range(3)]
    cards = cards_of(read(json.dumps(lists)))
    assert all(max(Counter(card).values()) == 1 for card in cards)


def test_a_category_that_fills_a_card_brings_its_answers():
    reading = read(table([HEADER, *body()[:-1]]))
    assert all(category.answers for category in reading.deck.cards[1])
    assert told(reading, "dealt again", "7 from row 10")


def test_a_card_of_nine_passes_one_on():
    rows = body()
    rows[8][0] = "1"
    reading = read(table([HEADER, *rows]))
    assert cards_of(reading) == [TEXTS[:8], TEXTS[8:]]
    assert told(reading, "dealt again", "9 from row 2")


def test_rows_above_the_first_card_number_are_kept():
    rows = body()
    rows[0][0] = ""
    reading = read(table([HEADER, *rows]))
    assert cards_of(reading) == [TEXTS[:8], TEXTS[8:]]
    assert told(reading, "row 2", "no card number")


@pytest.mark.parametrize("count", [2, 8])
def test_r2_a_deck_of_one_card_allows_no_round(count):
    assert f"allows no round: add {9 - count} or more" in errors(lines(TEXTS[:count]))["cards"]


def test_r2_a_filled_card_counts_towards_the_rounds():
    assert told(read(lines(TEXTS[:9])), "2 cards", "allows 1 round at most")

"""The shipped decks. Run with -s to print their figures."""

from collections import Counter

import msgspec
import pytest

from service.games.decks.built_in import BUILT_IN_IDS, built_in_decks
from service.games.decks.deck import CARD_SIZE
from service.games.decks.reader import read_deck
from service.games.mamie.answers.form import initial, note_for
from service.games.mamie.answers.sameness import same_answer


@pytest.fixture(params=BUILT_IN_IDS)
def deck(request):
    return built_in_decks()[request.param]


def categories(deck):
    return [category for card in deck.cards for category in card]


def test_a_built_in_deck_has_24_full_cards(deck):
    assert [len(card) for card in deck.cards] == [CARD_SIZE] * 24


def test_no_category_comes_twice(deck):
    texts = Counter("".join(filter(str.isalnum, c.text.casefold())) for c in categories(deck))
    assert [text for text, count in texts.items() if count > 1] == []


def test_the_banks_have_two_answers_for_four_pairs_in_five(deck):
    banks = [Counter(initial(a, deck.language) for a in c.answers) for c in categories(deck)]
    depths = [bank[letter] for bank in banks for letter in deck.letters]
    covered = sum(depth >= 2 for depth in depths) / len(depths)
    answers = sum(bank.total() for bank in banks)
    print(f"\n{deck.language}: {answers} answers; two or more for {covered:.1%} of {len(depths)}")
    assert covered >= 0.8


def test_every_answer_stands_on_a_letter_of_the_die(deck):
    faults = [
        (category.text, answer)
        for category in categories(deck)
        for answer in category.answers
        if (letter := initial(answer, deck.language)) not in set(deck.letters)
        or note_for(answer, letter, deck.language) is not None
    ]
    assert faults == []


def test_r11_no_answer_comes_twice_in_a_category(deck):
    twice = []
    for category in categories(deck):
        by_letter = {}
        for answer in category.answers:
            earlier = by_letter.setdefault(initial(answer, deck.language), [])
            twice += [(e, answer) for e in earlier if same_answer(e, answer, deck.language)]
            earlier.append(answer)
    assert twice == []


def test_a_built_in_deck_passes_as_an_upload_with_nothing_to_say(deck):
    assert read_deck(msgspec.json.encode(deck)) == (deck, ())


def test_any_two_cards_in_a_row_show_their_language(deck):
    for first, second in zip(deck.cards, deck.cards[1:], strict=False):
        text = "\n".join(category.text for category in first + second)
        assert read_deck(text.encode()).deck.language == deck.language

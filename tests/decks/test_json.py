import msgspec
import pytest

from service.games.decks.deck import DeckUpload
from service.games.decks.reader import read_deck
from tests.decks.samples import TEXTS, deck_of, document, errors, read, told


def with_category(item):
    return document(cards=[[*TEXTS[:3], item, *TEXTS[4:8]], TEXTS[8:]])


@pytest.mark.parametrize("deck", [deck_of(), deck_of().without_answers()], ids=["owner", "guest"])
def test_a_deck_read_back_can_be_uploaded_again(deck):
    data = msgspec.json.encode({"id": "d1", **msgspec.to_builtins(deck)})
    reading = read_deck(data)
    assert reading.deck == deck
    assert told(reading, "id", "Skipped")
    assert msgspec.json.decode(data, type=DeckUpload).name == deck.name


def test_a_category_is_a_text_or_an_object():
    deck = read(with_category({"text": " Fruit ", "answers": ["fig, dried"]})).deck
    assert [category.text for category in deck.cards[0][2:4]] == [TEXTS[2], "Fruit"]
    assert deck.cards[0][3].answers == ("fig, dried",)
    assert deck.has_bank
    assert not deck.without_answers().has_bank


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (document(leters="x"), "leters", 'Unknown field "leters": is it "letters"?'),
        (document(name=7), "name", "must be text"),
        (document()[:-1] + ', "cards": []}', "cards", "twice"),
        ("{}", "cards", "needs a list of cards"),
        (document(cards=[TEXTS, []]), "cards.1", "Card 2 has no category"),
        (with_category({"text": "x", "answer": []}), "cards.0.3.answer", "Unknown field"),
        (with_category({"answers": []}), "cards.0.3.text", "needs its text"),
        (with_category({"text": "x", "answers": 7}), "cards.0.3.answers", "list of texts"),
        (with_category({"text": "x", "answers": [" "]}), "cards.0.3.answers", "empty"),
        (with_category({"text": "a\ud83d"}), "cards.0.3.text", "surrogate"),
        (with_category("a\0"), "cards.0.3", "U+0000"),
        (with_category(float("nan")), "cards.0.3", "A category is text"),
        (with_category(7).replace("7", "7" * 5000), "cards.0.3", "A category is text"),
        ('{\n"cards": [[}]\n}', "line 2", "not valid JSON"),
        ("{'cards': []}", "cards", "needs a list of cards"),
        (document()[:-9], "line 1", "not valid JSON"),
        ('{"cards": ' + "[" * 100_000, "file", "nested"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_the_field_and_the_cause(content, place, cause):
    assert cause in errors(content)[place]


@pytest.mark.parametrize(("field", "shown"), [("author", "author"), ("\ud800", "\\ud800")])
def test_another_field_is_skipped_with_a_notice(field, shown):
    reading = read(document(**{field: ["Ada"]}))
    assert reading.deck == deck_of(answers=())
    assert told(reading, f'Skipped the field "{shown}"')


def test_every_fault_is_told_at_once():
    content = document(leters="x", cards=[[], ["", *TEXTS[9:]]])
    assert set(errors(content)) == {"leters", "cards.0", "cards.1.0"}

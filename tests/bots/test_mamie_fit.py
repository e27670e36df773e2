import string
from random import Random

import pytest

from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Category, Deck
from workers.bots.mamie.bank import Bank, bank_of
from workers.bots.mamie.fit import fit_of
from workers.bots.mamie.mash import is_mash
from workers.bots.mamie.remarks import remark

BANKS = {
    "A pet": ("Cat", "Dog", "Rabbit", "Parrot", "Goldfish"),
    "On a desk": ("Stapler", "Pencil sharpener", "Lamp"),
    "No bank": (),
}
SMALL = Bank(Deck("Small", "en", "AB", (tuple(Category(*line) for line in BANKS.items()),)))


@pytest.mark.parametrize(
    ("answer", "category", "fit"),
    [
        ("the DOGS", "A pet", "known"),
        ("Axolotl", "A pet", "plausible"),
        ("Desk lamp", "On a desk", "plausible"),
        ("Pencil", "On a desk", "plausible"),
        ("Stapler", "No bank", "plausible"),
        ("Stapler", "Not in the deck", "plausible"),
        ("Staplers", "A pet", "misplaced"),
        ("Electric stapler", "A pet", "misplaced"),
        ("Sdfghj", "No bank", "mash"),
    ],
)
def test_only_an_answer_known_to_belong_elsewhere_loses_the_benefit_of_the_doubt(
    answer, category, fit
):
    assert fit_of(answer, category, SMALL) == fit


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_good_answer_is_seldom_challenged_for_being_missing_from_a_built_in_bank(language):
    deck = built_in_decks()[language]
    cards = tuple(
        tuple(
            Category(line.text, tuple(a for n, a in enumerate(line.answers) if n % 8 != 3))
            for line in card
        )
        for card in deck.cards
    )
    bank = Bank(Deck("Thinned", language, deck.letters, cards))
    lines = [line for card in deck.cards for line in card]
    fits = [fit_of(answer, line.text, bank) for line in lines for answer in line.answers[3::8]]
    assert (fits.count("misplaced") + fits.count("mash")) / len(fits) < 0.06


def test_a_built_in_bank_tells_a_fruit_from_a_country():
    assert fit_of("Banana", "A country", bank_of(built_in_decks()["en"])) == "misplaced"


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("keys", [string.ascii_lowercase, "asdfghjkl", "azertyuiop"])
def test_nine_in_ten_mashes_are_seen_for_what_they_are(language, keys):
    dice = Random(1)
    mashes = ["M" + "".join(dice.choices(keys, k=dice.randint(6, 11))) for _ in range(200)]
    assert sum(is_mash(mash, language) for mash in mashes) >= 180


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "Mmmmmm"), ("en", "Blablabla"), ("fi", "Asdfgh"), ("fi", "Kxcvzt"), ("ru", "Фывапр")],
)
def test_drumming_on_the_keys_is_mash_in_any_language(language, text):
    assert is_mash(text, language)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "en",
            "Schwarzenegger|Minecraft|HDMI|R2D2|Elefant|Rhythm|Property|Banana|1984|TV|Sriracha",
        ),
        ("fr", "Mbappé|Tchaïkovski|SNCF|Chewing-gum|Ornithorinque|Kouign-amann|Liberté|Bonbon"),
        ("en", "Mosqiuto|Umbrwlla|Kanhgaroo|Squrrel"),
        ("fr", "Moustiqeu|Bibliothqèue|Chmpignon"),
        ("de", "Streichholzschachtel|Angstschweiß"),
        ("pl", "Szczebrzeszyn|Chrząszcz"),
        ("cs", "Zmrzlina|Čtvrtek"),
        ("fi", "Hyvää yötä|Jäätelö"),
        ("ja", "すし|東京タワー"),
        ("el", "Καρπούζι"),
    ],
)
def test_names_slips_and_foreign_words_are_not_mash(language, texts):
    assert [text for text in texts.split("|") if is_mash(text, language)] == []


@pytest.mark.parametrize("language", ["en", "fr", "de", "es", "it", "nl", "pt", "el"])
@pytest.mark.parametrize("occasion", ["mash", "misplaced", "defence"])
def test_a_remark_quotes_the_answer_as_text_and_keeps_to_the_limit(language, occasion):
    answer = "{category}" * 20
    said = remark(occasion, language, answer, "c" * 200)
    assert answer in said
    assert len(said) <= 500

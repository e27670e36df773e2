"""The judge of whether an answer fits: with its model, without it, and with no lexicon either."""

import logging
from random import Random

import pytest

from benchmarks.judge import answers
from benchmarks.judge.__main__ import struck, trials
from service.games.decks.built_in import built_in_decks
from service.games.mamie.known_categories import known_as
from workers.bots.mamie.bank import Bank, bank_of
from workers.bots.mamie.judge import embeddings
from workers.bots.mamie.judge.defences import persuades
from workers.bots.mamie.judge.fit import Judge, judge_of
from workers.bots.mamie.judge.lexicon import lexicon_of

STANDS = ("known", "plausible")
PETS = {
    "Line 1": ["Cat", "Dog", "Rabbit", "Parrot", "Goldfish"],
    "Line 2": ["Stapler", "Pencil sharpener", "Lamp"],
    "Line 3": [],
}


def built_in(language, with_model=True):
    if with_model and language == "en":
        assert embeddings.embedder(wait=True), "The tests need the judge's model."
        return judge_of(built_in_decks()[language])
    return Judge(bank_of(built_in_decks()[language]), lexicon_of(language), None)


@pytest.fixture(scope="module", params=[True, False], ids=["with the model", "without it"])
def english(request):
    return built_in("en", request.param)


@pytest.mark.parametrize(
    ("answer", "category", "stands"),
    [
        ("Crane", "A bird", True),
        ("Cupcake", "A dessert", True),
        ("Swan", "Lives in the water", True),
        ("Georgia", "A country", True),
        ("the flamingoes", "A bird", True),
        ("Pelcian", "A bird", True),
        ("einstein", "A famous scientist or inventor", True),
        ("Extra strong mints", "Found in Grandma's handbag", True),
        ("Mustard", "A good name for a cat", True),
        ("Camel", "A bird", False),
        ("Minnow", "A bird", False),
        ("Chicago", "A capital city", False),
        ("Carrot", "A reptile", False),
        ("Mustard", "A country", False),
        ("Potato", "A musical instrument", False),
        ("Banana", "A country", False),
        ("Sdfghj", "A good name for a cat", False),
    ],
)
def test_one_sense_that_fits_is_enough_and_a_word_of_another_kind_is_struck(
    english, answer, category, stands
):
    assert (english.fit(answer, category) in STANDS) is stands


@pytest.mark.parametrize(
    ("language", "with_model", "least_struck"),
    [("en", True, 0.85), ("en", False, 0.75), ("fr", False, 0.75)],
)
def test_honest_answers_stand_and_most_cheats_fall(language, with_model, least_struck):
    """On answers that it neither learned from nor was tuned on. Vectors are slow, so on fewer."""
    banks, judge = answers.read(f"test-{language}"), built_in(language, with_model)
    honest, cheats = trials(dict([*banks.items()][:: 1 + 2 * with_model]), banks, Random(1))
    assert struck(judge, honest) <= 0.03
    assert struck(judge, cheats) >= least_struck


@pytest.mark.parametrize(
    ("answer", "category", "stands"),
    [
        ("the DOGS", "Line 1", True),
        ("Axolotl", "Line 1", True),
        ("Desk lamp", "Line 2", True),
        ("Pencil", "Line 2", True),
        ("Stapler", "Line 3", True),
        ("Stapler", "Not in the deck", True),
        ("Staplers", "Line 1", False),
        ("Sdfghj", "Line 3", False),
    ],
)
def test_an_unknown_category_is_judged_by_its_bank_and_with_none_only_mash_falls(
    english, answer, category, stands
):
    judge = Judge(Bank(answers.deck_of(PETS, "en")), english.lexicon, english.model)
    assert (judge.fit(answer, category) in STANDS) is stands


def test_the_model_sees_that_a_phrase_belongs_to_another_category():
    judge = built_in("en")
    judge = Judge(Bank(answers.deck_of(PETS, "en")), judge.lexicon, judge.model)
    assert judge.fit("Electric stapler", "Line 1") not in STANDS


@pytest.mark.parametrize("answer", ["Chameau", "Carpe"])
def test_in_french_another_animal_is_no_bird_whatever_is_said(answer):
    judge = built_in("fr")
    assert judge.fit(answer, "Un oiseau") == "misplaced"
    assert not persuades(judge, answer, "Un oiseau", "un oiseau de mer, comme la mouette")


def test_with_no_lexicon_only_an_answer_of_an_unrelated_bank_is_struck():
    judge = judge_of(answers.deck_of({"Tier": ["Hund", "Katze"], "Stadt": ["Köln"]}, "de"))
    fits = [judge.fit(answer, "Tier") for answer in ("der Hund", "Tisch", "Köln")]
    assert fits == ["known", "plausible", "misplaced"]


@pytest.mark.parametrize(
    ("answer", "fit", "defence", "is_saved"),
    [
        ("Stint", "doubtful", "A stint is a wading bird", True),
        ("Prion", "doubtful", "a small seabird, like a puffin", True),
        ("Stint", "doubtful", "A stint is a bird", False),
        ("Stint", "doubtful", "Yes it really is a bird, trust me", False),
        ("Stint", "doubtful", "sdfghj qwrtpl", False),
        ("Camel", "misplaced", "A camel is a bird", False),
        ("Camel", "misplaced", "A camel is a wading bird", False),
    ],
)
def test_a_defence_that_names_a_sense_saves_a_doubtful_answer(answer, fit, defence, is_saved):
    judge = built_in("en")
    assert judge.fit(answer, "A bird") == fit
    assert persuades(judge, answer, "A bird", defence) is is_saved


@pytest.mark.parametrize(
    ("language", "wording", "category"),
    [
        ("en", "Name a type of BIRD", "A bird"),
        ("en", "Countries", "A country"),
        ("en", "Things you find in the kitchen", "Found in a kitchen"),
        ("en", "Jobs/Occupations", "A job"),
        ("en", "U.S. States", "A US state"),
        ("en", "Sports", "A sport"),
        ("en", "Things you see in a city", None),
        ("en", "Dangerous animals", None),
        ("en", "Sports teams", "A sports team"),
        ("en", "Team sports", "A team sport"),
        ("en", "Breed dogs", None),
        ("fr", "METIERS", "Un métier"),
        ("fr", "Citez un nom d’oiseau", "Un oiseau"),
        ("fr", "Fruit / Legume", "Un fruit ou un légume"),
        ("de", "A bird", None),
    ],
)
def test_a_category_is_known_under_another_wording(language, wording, category):
    assert known_as(wording, language) == category


def test_a_category_borrows_a_bank_unless_it_has_its_own():
    deck = answers.deck_of({"Birds": [], "Vegetables": [], "Countries": ["Narnia"]}, "en")
    bank, judge = bank_of(deck), judge_of(deck)
    assert bank.answers("Birds") == tuple(bank_of(built_in_decks()["en"]).answers("A bird"))
    assert "Carrot" in bank.answers("Vegetables") and "Banana" not in bank.answers("Vegetables")
    assert bank.answers("Countries") == ["Narnia"]
    fits = [judge.fit(answer, "Countries") for answer in ("Narnia", "Peru", "Mustard")]
    assert fits == ["known", "known", "misplaced"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_lexicon_knows_every_built_in_category_and_only_kinds_that_it_has(language):
    lexicon = lexicon_of(language)
    for category in (each for card in built_in_decks()[language].cards for each in card):
        assert known_as(category.text, language) == category.text
    for known in lexicon.categories.values():
        assert set(lexicon.kinds) >= {*known.kinds, *known.some_of}, known.text
        assert lexicon.bank(known), known.text


def test_the_model_comes_from_a_folder_or_its_absence_is_said(tmp_path, caplog):
    with caplog.at_level(logging.WARNING):
        assert embeddings.load(str(tmp_path)) is embeddings.load("none") is None
    assert caplog.text.count("goes by its lexicon alone") == 2
    for name in embeddings.FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).symlink_to(embeddings._from_the_hub(name))
    heron, stork, spanner = embeddings.load(str(tmp_path)).embed(["heron", "stork", "spanner"])
    assert heron @ stork > heron @ spanner

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.mamie.answers.sameness import same_answer, spelt_alike


def pairs(**by_language):
    return [
        (language, *pair.split("/"))
        for language, text in by_language.items()
        for pair in text.split("|")
    ]


@pytest.mark.parametrize(
    ("language", "one", "other"),
    pairs(
        en="Glass/glasses|Bus/buses|Horse/horses|Tomato/tomatoes|Shoe/shoes|Cookie/cookies"
        "|Fly/flies|Toy/toys|Church/churches|Quiz/quizzes|Knife/knives|TV/TVs|An egg/the eggs"
        "|Mothers-in-law/mother in law|Ice creams/icecream|U.S.A./usa|Café/cafes|Lego™/ＬＥＧＯ"
        "|Dog’s bowl/dogs bowls|Pizza 🍕/pizza",
        fr="Gâteau/gateaux|Jeu/jeux|Tuyau/tuyaux|Journal/journaux|Travail/travaux|Pneu/pneus"
        "|De la glace/glaces|De l’eau/eau|Choux-fleurs/chou fleur|Mille-feuilles/millefeuille"
        "|Pâté/pate|Pâte/pate|Pâtés/pâté|Café crème/cafe crème|La Fontaine/Lafontaine",
        de="Straße/STRASSE|Bär/bar",
        el="Ήλιος/ΗΛΙΟΣ",
        ru="Ёж/еж|за́мок/замок",
        tr="IRMAK/ırmak|İnek/inek",
        ja="ネコ/ねこ|ｶﾞﾗｽ/ガラス",
    ),
)
def test_spellings_of_one_answer_are_the_same(language, one, other):
    assert same_answer(one, other, language)
    assert same_answer(other, one, language)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    pairs(
        en="News/new|Princess/princes|Planes/plan|Cares/car|Uses/us|Toes/to|Skies/skis|Mars/mar"
        "|Bass/bases|Shorts/short|Universe/university|Runner/running|1980s/1980|My dog/dog"
        "|A-list/list|The/a|Cane/cans",
        fr="Mois/moi|Fois/foi|Paris/pari|Souris/souri|Cours/cour|Bal/baux|Maïs/mai|Prix/pris"
        "|Pâtes/pâtés|Pêche/péché|Pâte de fruit/pâté de fruit|Dés pipés/pipés|Chat/chatte",
        de="Autos/Auto",
        es="año/ano",
        sv="får/far",
        ru="мой/мои",
        tr="sık/sik",
        vi="má/mà",
        ja="かき/かぎ",
        hi="कल/काल|दिन/दीन",
        th="ข้าว/ขาว",
    ),
)
def test_different_words_stay_different(language, one, other):
    assert not same_answer(one, other, language)
    assert not same_answer(other, one, language)


def test_a_long_answer_of_plurals_is_compared_without_trying_every_reading():
    assert not same_answer("boxes " * 33, "boxes " * 32 + "boxer", "en")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("L’été", " l'ÉTÉ. ", True),
        ("Pêche 🍑", unicodedata.normalize("NFD", "pêche"), True),
        ("Ice\u00a0cream", "ｉｃｅ  cream", True),
        ("Mur", "mûr", False),
        ("Moule", "Moules", False),
        ("Moto", "une moto", False),
        ("Black bird", "blackbird", False),
    ],
)
def test_a_spelling_is_the_same_case_and_phones_aside(one, other, alike):
    assert spelt_alike(one, other) is alike


TEXTS = st.lists(st.sampled_from(["s", "e", "é", "â", "x", "au", "l", "'", " ", "-"]), max_size=7)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS.map("".join), TEXTS.map("".join), st.sampled_from(["en", "fr"]))
def test_sameness_is_symmetric_and_ignores_case_and_composition(one, other, language):
    assert same_answer(one, other, language) == same_answer(other, one, language)
    assert same_answer(one, unicodedata.normalize("NFD", one.upper()), language)

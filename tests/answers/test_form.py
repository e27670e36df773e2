import hashlib
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.mamie.answers.form import head_of, initial, is_blank, note_for
from service.games.mamie.answers.word_lists import word_list


def cases(**by_language):
    return [(language, each) for language, text in by_language.items() for each in text.split("|")]


@pytest.mark.parametrize(
    ("language", "answer"),
    cases(
        en="Those [shoes]|Somebody's [keys]|I'm [sleeping]|Underneath the [bed]"
        "|Twenty-one [candles]|3rd [place]|1,000 [bees]|Two hundred and one [sheep]"
        "|Red [car]|Bigger [house]|Odd-looking [fish]"
        "|A very big [dog]|Black and white [film]|Broken [umbrella]|Italian [shoes]"
        "|Old-fashioned [hat]|Warm [milk]|Afraid of [spiders]|the big [one]",
        fr="Joli [chapeau]|Jolies [fleurs]|Vieil [arbre]|Beaux [yeux]|Délicieuse [tarte]"
        "|enorme [valise]|Quatre-vingt-dix [jours]|Vingt et un [ballons]|apres la [pluie]"
        "|Jusqu’à l’[aube]|Quelqu'un [chante]|Un très gros [chien]|Son [vélo]|M'[amuser]"
        "|Vers la [mer]|2ème [étage]|Celui-ci [brille]|PETIT [CHIEN]",
    ),
)
def test_the_head_is_the_first_word_that_counts(language, answer):
    head = answer[answer.index("[") + 1 : answer.index("]")]
    assert head_of(answer.replace("[", "").replace("]", ""), language) == head


@pytest.mark.parametrize(
    ("language", "answer"),
    cases(
        en="Hot dogs|French fry|Red Bull can|Orange juice|Light bulb|Warm the milk|Calm down"
        "|Clean my room|Utter a curse|Cherry pie|Ice-cream van|Frank Sinatra|Mine shaft"
        "|Running shoes|O'Brien|Lonely|Fairy lights|A-list actor|Bulldog clip|Ostrich eggs"
        "|Swivel chair|Pistachio shell|Hugh Grant|Light candles|Tidy bedroom|Hokey pokey"
        "|Sight-seeing bus",
        fr="Petits pois|Grands magasins|Dé à coudre|Dés pipés|Rouge à lèvres|Son de cloche"
        "|Vers de terre|Or blanc|Sous-marin jaune|Mur blanc|Sucre glace|Personne âgée"
        "|Claire Chazal|Aujourd'hui même|D'Artagnan|Mille feuilles|Pratique du piano"
        "|Tendre un piège|Plein d'essence|Brillant à lèvres",
        de="The Beatles",
    ),
)
def test_a_word_that_only_looks_as_if_it_did_not_count_stands(language, answer):
    assert note_for(answer, answer[0], language) is None


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_set_phrase_stands_on_its_first_letter(language):
    phrases = word_list(language, "set-phrases")
    assert len(phrases) > 150
    assert [p for p in phrases if note_for(p, p[0], language) is not None] == []


@pytest.mark.parametrize(
    "answer",
    [
        "“Moto”",
        "\u00a0Moto\u202f!",
        "Ｍｏｔｏ",
        "𝐌𝐨𝐭𝐨",
        "ⓜⓞⓣⓞ",
        "👩🏽‍🚀Moto",
        "1️⃣ Moto",
        "ℹ️Moto",
        "™Moto",
        "\ufeff\u200bMo\u00adto",
        "¿Moto?",
        "- moto",
        "une\u00a0moto",
        "ｕｎｅ　ｍｏｔｏ",
        "d´une moto",
        "dʼune moto",
        unicodedata.normalize("NFD", "derrière moto"),
    ],
)
def test_what_phones_insert_hides_nothing(answer):
    assert note_for(answer, "M", "fr") is None
    assert initial(answer, "fr") == "M"


@pytest.mark.parametrize(
    "text", ["", " \t\n", "?!…", "🎉👍🏽", "\u200b", "\u3164", "'-'", "\u0301"]
)
def test_a_text_with_no_letter_or_digit_is_blank(text):
    assert is_blank(text)
    assert initial(text, "en") == head_of(text, "en") == ""


@pytest.mark.parametrize(
    ("answer", "letter", "note"),
    [
        ("Jeanne d'Arc", "A", "surname"),
        ("victor hugo", "H", "surname"),
        ("maison hantée", "H", "form"),
        ("Le Mans Classic", "C", "form"),
        ("Jean Paul Marie Henri Dupont", "D", "form"),
        ("Cerf-volant", "V", "wrong_letter"),
        ("1984", "M", "wrong_letter"),
    ],
)
def test_a_later_word_carries_the_letter_only_in_a_name(answer, letter, note):
    assert note_for(answer, letter, "fr") == note


@pytest.mark.parametrize(
    ("language", "answer", "right", "wrong"),
    [
        ("de", "Äpfel", "A", "E"),
        ("sv", "Äpple", "Ä", "A"),
        ("es", "ñandú", "Ñ", "N"),
        ("es", "Águila", "A", "G"),
        ("pl", "łódź", "Ł", "L"),
        ("fr", "Łódź", "L", "O"),
        ("da", "Æble", "Æ", "A"),
        ("en", "Æsop", "A", "E"),
        ("tr", "istanbul", "İ", "I"),
        ("tr", "ırmak", "I", "İ"),
        ("tr", "çay", "Ç", "C"),
        ("en", "İstanbul", "I", "S"),
        ("vi", "ấm", "Â", "A"),
        ("el", "ήλιος", "Η", "Λ"),
        ("ru", "ёж", "Е", "Ж"),
        ("ru", "йогурт", "Й", "И"),
        ("uk", "їжак", "Ї", "І"),
        ("ja", "ｶﾞﾗｽ", "か", "ら"),
        ("hi", "किताब", "क", "त"),
        ("ar", "أَسَد", "ا", "س"),
    ],
)
def test_a_mark_is_an_accent_unless_the_language_makes_it_a_letter(language, answer, right, wrong):
    assert note_for(answer, right, language) is None
    # From revision 2, a Turkish I and İ are one first letter.
    assert note_for(answer, wrong, language, 1 if "İ" in (right, wrong) else 2) == "wrong_letter"
    assert initial(answer, language) == right


def test_a_korean_word_is_found_under_its_first_consonant_or_syllable():
    assert [note_for("강아지", face, "ko") for face in "ㄱ가ㄴ"] == [None, None, "wrong_letter"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=12), st.sampled_from(["en", "fr", "tr", "ja", "vi"]))
def test_any_answer_stands_on_its_own_initial(text, language):
    if not is_blank(text):
        assert note_for(text, initial(text, language), language) is None
        assert head_of(text, language) in text


def test_the_rules_need_no_textblob():
    script = (
        "import sys; sys.modules['textblob'] = None;"
        "from service.games.mamie.answers.form import note_for;"
        "assert note_for('Gentle massage', 'G', 'en') == 'form';"
        "assert sys.modules.pop('textblob') is None;"
        "assert not {'textblob', 'nltk', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_frozen_adjectives_are_those_that_released_matches_were_judged_by():
    words = " ".join(sorted(word_list("en", "lexicon-adjectives")))
    digest = "5a27db24ae40f896e359f1cb7d73243f11d1a17f959ada3b8edc65d7aecf158f"
    assert hashlib.sha256(words.encode()).hexdigest() == digest

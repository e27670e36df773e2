import string
from random import Random

import pytest

from workers.bots.mamie.mash import is_mash
from workers.bots.mamie.remarks import remark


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
@pytest.mark.parametrize("occasion", ["mash", "misplaced", "doubtful", "defence"])
def test_a_remark_quotes_the_answer_as_text_and_keeps_to_the_limit(language, occasion):
    answer = "{category}" * 20
    said = remark(occasion, language, answer, "c" * 200)
    assert answer in said
    assert len(said) <= 500

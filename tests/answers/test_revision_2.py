"""R18. Each case gives what revision 2 says, and what revision 1 said and must go on saying."""

import pytest

from service.games.mamie.answers.form import is_blank, may_be_appealed, note_for
from service.games.mamie.answers.sameness import same_answer, spelt_alike


@pytest.mark.parametrize(
    ("language", "one", "other", "now", "before"),
    [
        ("en", "R&B", "R and B", True, False),
        ("en", "Tom ＆ Jerry", "tom and jerry", True, False),
        ("de", "Salz & Pfeffer", "Salz und Pfeffer", True, False),
        ("es", "Sal & pimienta", "sal y pimienta", True, False),
        ("en", "Fish & chips", "Fish&Chips", True, True),
        ("en", "C", "C++", False, True),
        ("en", "c#", "C♯", True, True),
        ("en", "F#", "F", False, True),
        ("en", "Disney+", "disney+!", True, True),
        ("en", "#cats", "cats", True, True),
        ("en", "salt+pepper", "salt pepper", True, True),
        ("de", "Bär", "BAER", True, False),
        ("de", "Müll", "Muell", True, False),
        ("de", "Müll", "Mull", True, True),
        ("de", "Poet", "Pot", False, False),
        ("de", "Straße", "Strasse", True, True),
        ("fr", "Köln", "Koeln", False, False),
        ("fa", "ایران", "ايران", True, False),
        ("ar", "كتاب", "کتاب", True, False),
        ("ar", "علي", "على", False, False),
        ("tr", "Izmir", "İzmir", True, False),
        ("tr", "Irmak", "ırmak", True, True),
        ("tr", "kır", "kir", False, False),
        ("de", "Die Hard", "Hard", True, False),
        ("es", "los gatos", "gatos", True, False),
        ("it", "l'ape", "ape", True, False),
        ("it", "un'ape", "ape", True, False),
        ("nl", "het huis", "een huis", True, False),
        ("pt", "o gato", "gato", True, False),
        ("en", "die hard", "hard", False, False),
    ],
)
def test_sameness(language, one, other, now, before):
    for revision, same in ((2, now), (1, before)):
        assert same_answer(one, other, language, revision) is same
        assert same_answer(other, one, language, revision) is same


@pytest.mark.parametrize(
    ("language", "letter", "answer", "now", "before"),
    [
        ("en", "E", "Albert einstein", "surname", "form"),
        ("en", "A", "albert einstein", None, None),
        ("de", "M", "Angela merkel", "surname", "form"),
        ("fr", "S", "jean-paul sartre", "surname", "form"),
        ("fr", "C", "claire danes", None, "form"),
        ("fr", "D", "rene descartes", "surname", "form"),
        ("en", "Z", "frank zappa", "surname", None),
        ("en", "L", "long hair", "form", "form"),
        ("en", "C", "table cloth", "form", "form"),
        ("en", "C", "Marie and all her cats", "form", "form"),
        ("fr", "G", "De Gaulle", "surname", None),
        ("fr", "G", "de Gaulle", "surname", None),
        ("fr", "G", "Charles de Gaulle", "surname", "surname"),
        ("fr", "D", "Jeanne d'Arc", "surname", "form"),
        ("en", "V", "Vincent van Gogh", None, None),
        ("en", "V", "Ludwig van Beethoven", "surname", "form"),
        ("en", "V", "Otto von Bismarck", "surname", "form"),
        ("en", "D", "Leonardo da Vinci", "surname", "form"),
        ("fr", "D", "du pain", "form", "form"),
        ("fr", "D", "Des Massages", "form", "form"),
        ("fr", "D", "Pomme de terre", "form", "form"),
        ("en", "T", "three wheeler", None, "form"),
        ("en", "H", "hot air-balloon", None, "form"),
        ("fr", "S", "sous préfecture", None, "form"),
        ("fr", "F", "franc maçon", None, "form"),
        ("en", "S", "facial scar", None, "form"),
        ("en", "F", "Facial", None, None),
        ("en", "F", "facial at a spa", None, None),
        ("de", "K", "die Kuh", None, "form"),
        ("de", "D", "die Kuh", "form", None),
        ("de", "D", "Der Hund", "form", None),
        ("es", "G", "el gato", None, "form"),
        ("it", "A", "un'ape", None, "wrong_letter"),
        ("tr", "I", "İzmir", None, "wrong_letter"),
        ("tr", "İ", "ırmak", None, "wrong_letter"),
        ("fa", "ک", "كبوتر", None, "wrong_letter"),
    ],
)
def test_form(language, letter, answer, now, before):
    assert (note_for(answer, letter, language), note_for(answer, letter, language, 1)) == (
        now,
        before,
    )


def test_signs_alone_are_blank_and_a_sign_is_spelling():
    assert is_blank("& + #")
    assert not spelt_alike("C", "C#")
    assert spelt_alike("C", "C#", 1)


def test_a_wrong_letter_is_appealed_only_where_the_server_cannot_read():
    appealable = [
        (language, revision)
        for language in ("en", "fr", "de", "ja")
        for revision in (1, 2)
        if may_be_appealed("wrong_letter", language, revision)
    ]
    assert appealable == [("de", 2), ("ja", 2)]

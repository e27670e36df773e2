"""Text is judged by Unicode 14 on every Python. tests/install runs this file on the others."""

import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import gevent
import pytest

from service.games import unicode
from service.games.mamie.answers.alphabets import capital, fold
from service.games.mamie.answers.form import is_blank, note_for
from service.games.mamie.answers.sameness import same_answer
from service.games.mamie.options import MamieSandbox
from tests.answers import judgements
from tests.decks.samples import TEXTS, errors, lines, read

KAWI_A = "\U00011f04"  # From Unicode 15, which Python 3.12 has.


@pytest.mark.slow
def test_every_code_point_is_judged_as_recorded():
    assert judgements.digest() == judgements.RECORDED


@pytest.mark.skipif(unicode.INTERPRETER_IS_NEWER, reason="Only Python 3.11 has Unicode 14.")
def test_the_table_is_unicode_14():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    expected = "".join("\uffff" if unicodedata.category(c) == "Cn" else c for c in every)
    is_the_same = unicode.masked(every) == expected  # A diff of these would take minutes.
    assert is_the_same


def test_a_later_letter_is_no_letter():
    assert is_blank(KAWI_A)
    assert note_for(f"{KAWI_A}Maki", "M", "en") is None
    assert same_answer(f"Maki{KAWI_A}", "Maki", "en")
    assert "only letters" in errors(lines(TEXTS), letters=f"AB{KAWI_A}")["letters"]


@pytest.mark.parametrize("letter", "ɤƛ")
def test_an_old_letter_gets_no_later_capital(letter):
    assert capital(letter, "en") == letter
    assert MamieSandbox(letters=letter).faces == (letter,)
    assert read(lines(TEXTS), letters=letter).deck.letters == letter


def test_neither_kind_of_table_gets_the_answers_cached_for_the_other():
    def is_a_letter():
        blank, same = is_blank(KAWI_A), same_answer(f"Maki{KAWI_A}", "Maki", "en")
        return {not blank, not same, bool(fold(KAWI_A, "en"))}

    assert is_a_letter() == {False}
    with unicode.interpreter_tables():
        assert is_a_letter() == {unicode.INTERPRETER_IS_NEWER}
    assert is_a_letter() == {False}


def test_the_interpreters_tables_reach_no_other_greenlet_or_thread():
    with unicode.interpreter_tables(), ThreadPoolExecutor() as pool:
        assert unicode.masked(KAWI_A) == KAWI_A
        assert gevent.spawn(unicode.masked, KAWI_A).get() != KAWI_A
        assert pool.submit(unicode.masked, KAWI_A).result() != KAWI_A

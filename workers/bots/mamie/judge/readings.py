"""Finding an answer in the lexicon, through a slip of the finger or another form of its word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.gists import stem_of, stems_of
from workers.bots.mamie.judge.lexicon import Homes, Lexicon, key_of
from workers.bots.mamie.mash import is_word, one_key_from

_LENGTHS_OF_A_SLIP, _MOST_WORDS = range(5, 20), 8
_ENDINGS = {
    "en": [(r"(.{2,})(.)\2(?:ing|ed|y)", r"\1\2"), (r"(.{3,})(?:ing|ed|y)", r"\1")],
    "fr": [
        (r"(.{3,})(?:eus|ric)", r"\1eur"),
        (r"(.{3,})eus", r"\1eux"),
        (r"(.{3,})(n|l|t)\2", r"\1\2"),
        (r"(.{3,})iv", r"\1if"),
    ],
}


class Reading(NamedTuple):
    """An answer, as the lexicon has it."""

    text: str
    stems: list[str]
    """With any slip mended."""
    whole: Homes
    related: Homes
    """Those of another form of it: "Dance", for "Dancing"."""
    head: Homes
    """In a phrase, those of its main word: the last in English, and the first in French."""
    parts: Homes
    """In a phrase, those of any word or pair of words."""
    is_spelt_right: bool


def reading_of(text: str, lexicon: Lexicon) -> Reading:
    language = lexicon.language
    typed = stems = stems_of(text, language)[:_MOST_WORDS]
    whole = lexicon.homes(key_of(stems)) or lexicon.homes(stem_of(text, language))
    words = (fold(word, language) for word in re.findall(r"\w{3,}", text))
    strange = [word for word in words if not is_word(word, language)][:_MOST_WORDS]
    if strange and not whole:
        stems = _mended(typed, strange, lexicon)
        whole = lexicon.homes(key_of(stems))
    forms = [[stem, *_other_forms(stem, language)] for stem in stems]
    related = _all(lexicon, (key_of([form, *stems[1:]]) for each in forms[:1] for form in each[1:]))
    if len(stems) < 2:
        return Reading(text, stems, whole, related, (), (), not strange)
    pairs = (key_of(stems[at : at + 2]) for at in range(len(stems) - 1))
    parts = _all(lexicon, iter([*pairs, *(form for each in forms for form in each)]))
    head = _all(lexicon, iter(forms[-1 if language == "en" else 0]))
    return Reading(text, stems, whole, related, head, parts, not strange)


def _all(lexicon: Lexicon, keys: Iterator[str]) -> Homes:
    return tuple(sorted({home for key in keys for home in lexicon.homes(key)}))


def _other_forms(stem: str, language: str) -> Iterator[str]:
    for ending, base in _ENDINGS[language]:
        if found := re.fullmatch(ending, stem):
            yield stem_of(found.expand(base), language)


def _mended(stems: list[str], strange: list[str], lexicon: Lexicon) -> list[str]:
    """Replace a word that is no word by one a key away, if that makes a known answer."""
    language = lexicon.language
    for word in (word for word in strange[:2] if len(word) in _LENGTHS_OF_A_SLIP):
        wrong = stem_of(word, language)
        guesses = [
            [stem_of(near, language) if stem == wrong else stem for stem in stems]
            for near in one_key_from(word, "abcdefghijklmnopqrstuvwxyz")
            if near[:1] == word[:1]
        ]
        best = max(guesses, key=lambda guess: len(lexicon.homes(key_of(guess))))
        if lexicon.homes(key_of(best)):
            return best
    return stems

"""When an answer looks like a person's name, and where its surname begins (R9, R18)."""

from collections.abc import Sequence
from functools import cache

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.word_lists import word_list
from service.games.mamie.answers.words import Word

_WORDS_IN_A_NAME = range(2, 5)
_PARTICLES = frozenset({"de", "d'", "du", "van", "von", "da", "di", "del", "della"})
_SECOND_PARTICLES = frozenset({"de", "den", "der"})
# Without their accents these are verbs.
_NEED_ACCENTS = frozenset({"aime", "aimee", "desire", "desiree", "honore"})


def is_first_name(word: Word) -> bool:
    """Whether a word is a known first name, whatever its case. "Jean-Paul" begins with one."""
    first = word.lower.partition("-")[0]
    return first not in _NEED_ACCENTS and fold(first, "en") in _first_names()


def is_particle(words: Sequence[Word], at: int) -> bool:
    """Whether this word opens a surname, as in "De Gaulle" and "van der Waals"."""
    following = words[at + 1 : at + 3]
    if words[at].lower not in _PARTICLES or not following:
        return False
    if words[at].lower in ("van", "von") and following[0].lower in _SECOND_PARTICLES:
        return following[-1].capitalised
    return following[0].capitalised


def surname_starts(words: Sequence[Word], head: int, revision: int) -> list[int]:
    """The words on which a surname may carry the letter. None, unless it looks like a name."""
    last = len(words) - 1
    if len(words) not in _WORDS_IN_A_NAME or head != 0:
        return []
    by_capitals = words[0].capitalised and words[last].capitalised
    if revision < 2:
        return [last] if by_capitals else []
    if not (by_capitals or is_first_name(words[0]) or is_particle(words, 0)):
        return []
    return [last, *(at for at in range(1, last) if is_particle(words, at))]


@cache
def _first_names() -> frozenset[str]:
    return frozenset(fold(name, "en") for name in word_list("und", "first-names"))

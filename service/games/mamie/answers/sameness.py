"""When two answers are the same (R11)."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from service.games import unicode
from service.games.mamie.answers.alphabets import spellings
from service.games.mamie.answers.plurals import singulars
from service.games.mamie.answers.word_lists import LATEST, word_list
from service.games.mamie.answers.words import Word, words_of

_ACCENT = re.compile("[\u0300-\u036f]")
_FINAL_ACCENTED_E = re.compile("e[\u0300\u0301]s?$")

# For each word, the spellings that it may stand for.
_Pieces = tuple[tuple[str, ...], ...]


class _Reading(NamedTuple):
    pieces: _Pieces
    starts: tuple[int, ...]
    """Where a comparison may begin: at the first piece, or after a leading article."""
    accented_endings: frozenset[tuple[str, bool]]
    """Each word that carries an accent, and whether it ends in é."""


def same_answer(a: str, b: str, language: str, revision: int = LATEST) -> bool:
    """Whether two answers differ only in case, accents, spacing, a leading article or plurals."""
    one, other = (_reading(unicode.masked(text), language, revision) for text in (a, b))
    if any(
        (word, not ends_in_e) in other.accented_endings
        for word, ends_in_e in one.accented_endings - other.accented_endings
    ):
        return False
    return any(
        _spell_the_same(one.pieces[i:], other.pieces[j:]) for i in one.starts for j in other.starts
    )


def spelt_alike(a: str, b: str, revision: int = LATEST) -> bool:
    """Whether two answers have the very same words, case and what phones insert aside."""
    one, other = ([(w.lower, w.sign) for w in words_of(text, "", revision)] for text in (a, b))
    return one == other


def _spell_the_same(one: _Pieces, other: _Pieces) -> bool:
    """Whether some choice of spellings, run together, gives the same letters on both sides.

    Words cannot be paired off, as spaces are ignored: "mille-feuilles" is "millefeuille".
    """
    # A state: the pieces used on each side, and the letters that one side has spelt in advance.
    stack = [(0, 0, "", "")]
    seen = set()
    while stack:
        i, j, left, right = stack.pop()
        if not left and i < len(one):
            steps = [(i + 1, j, spelling, right) for spelling in one[i]]
        elif not right and j < len(other):
            steps = [(i, j + 1, left, spelling) for spelling in other[j]]
        elif not left and not right:
            return True
        else:
            continue
        for i, j, left, right in steps:
            shared = min(len(left), len(right))
            state = (i, j, left[shared:], right[shared:])
            if left[:shared] == right[:shared] and state not in seen:
                seen.add(state)
                stack.append(state)
    return False


@lru_cache(maxsize=2048)
def _reading(text: str, language: str, revision: int) -> _Reading:
    words = words_of(text, language, revision)
    pieces = []
    accented_endings = set()
    for word in words:
        for part in word.plain.split("-"):
            folded, *others = spellings(part, language, revision)
            pieces.append((*singulars(folded, language), *others))
            decomposed = unicodedata.normalize("NFD", part.lower())
            if _ACCENT.search(decomposed):
                ends_in_e = _FINAL_ACCENTED_E.search(decomposed) is not None
                accented_endings.add((folded.removesuffix("s"), ends_in_e))
        if word.sign:
            pieces[-1] = tuple(spelling + word.sign for spelling in pieces[-1])
    starts = 0, *_article_ends(words, _articles(language, revision))
    return _Reading(tuple(pieces), starts, frozenset(accented_endings))


def _article_ends(words: tuple[Word, ...], articles: list[tuple[str, ...]]) -> list[int]:
    opening = tuple(word.lower for word in words[:-1])
    return [len(article) for article in articles if opening[: len(article)] == article]


@lru_cache(maxsize=32)
def _articles(language: str, revision: int) -> list[tuple[str, ...]]:
    return [tuple(article.split()) for article in word_list(language, "articles", revision)]

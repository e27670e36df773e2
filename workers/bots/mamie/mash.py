"""Tell keyboard mash from a word that a bot merely does not know.

An unknown word is weighed under two stories: it is spelt as words or names are, or a hand fell on
the keys. Rare words and slips of the finger fit the first far better than the second.
"""

import gzip
import json
import math
import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cache, lru_cache
from itertools import pairwise

from service.games.decks.built_in import built_in_decks
from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.word_lists import package_file, tagged_english
from service.games.mamie.answers.words import words_of

_COMMON_WORDS = 40_000
# How much likelier mash must be, as a natural logarithm. Words are given the benefit of the doubt.
_EVIDENCE = 3.5
# Shorter mash is often one key from a word by chance.
_LENGTHS_OF_A_SLIP = range(6, 25)
_ACRONYM = re.compile(r"[A-Z\d]{1,4}s?")
_LAYOUTS = (
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    ("azertyuiop", "qsdfghjklm", "wxcvbn"),
    ("йцукенгшщзх", "фывапролджэ", "ячсмитьбю"),
)
_ROWS = [row[::way] for layout in _LAYOUTS for row in layout for way in (1, -1)]
_ROWS.append("abcdefghijklmnopqrstuvwxyz")
_RUN = re.compile("|".join(row[at : at + 4] for row in _ROWS for at in range(len(row) - 3)))
_STUTTER = re.compile(r"([^\W\d])\1{3,}|([^\W\d]{2,4}?)\2{2,}")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{7,}|^[b-df-hjkmnp-tv-xz]{5,}$")


class _Spelling:
    """The common words of a language, and how likely each letter is after any two."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        text = "".join(f"  {word}$" for word in self._words)
        self._counts: Counter[str] = Counter()
        for size in (1, 2, 3):
            self._counts.update(text[at : at + size] for at in range(len(text) - size + 1))
        self._counts[""] = len(text)
        self._followers = Counter(gram[:-1] for gram in self._counts if gram)
        self._keys = {char for char in set(text) if self._counts[char] > 20}

    def has(self, word: str) -> bool:
        # Nearly every pair of letters is in some word list.
        return len(word) > 2 and word in self._words

    def nearly_has(self, word: str) -> bool:
        """Whether one key would make it a word."""
        return not self._words.isdisjoint(one_key_from(word, self._keys))

    def knows_script_of(self, word: str) -> bool:
        return all(char.isdigit() or char in self._keys for char in word)

    def log_chance(self, word: str) -> float:
        padded = f"  {word}$"
        return sum(math.log(self._chance(padded[at : at + 3])) for at in range(1, len(word) + 1))

    def _chance(self, gram: str) -> float:
        """Witten-Bell smoothing: lean on a shorter context as far as this one is varied."""
        if not gram:
            return 1 / 30
        context, shorter = gram[:-1], self._chance(gram[1:])
        if not (variety := self._followers[context]):
            return shorter
        return (self._counts[gram] + variety * shorter) / (self._counts[context] + variety)


def one_key_from(word: str, keys: Iterable[str]) -> list[str]:
    """The spellings with one key added, dropped, changed or swapped."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    mended = [start + rest[1:] for start, rest in cuts]
    mended += [start + rest[:2][::-1] + rest[2:] for start, rest in cuts]
    for key in keys:
        mended += [start + key + rest[skip:] for start, rest in cuts for skip in (0, 1)]
    return mended


def is_mash(text: str, language: str, known: Container[str] = ()) -> bool:
    """Whether most of an answer is no word at all. `known` holds folded words to trust."""
    spellings = spellings_for(language)
    letters = strange_letters = 0
    evidence = 0.0
    for typed in (part for word in words_of(text) for part in word.plain.split("-")):
        word = fold(typed, language)
        letters += len(word)
        if word in known or word.isdigit() or is_word(word, language):
            continue
        if len(word) in _LENGTHS_OF_A_SLIP and spellings and spellings[0].nearly_has(word):
            continue
        strange_letters += len(word)
        if _is_drummed(word):
            evidence += 2 * _EVIDENCE
        elif spellings and spellings[0].knows_script_of(word):
            if not _ACRONYM.fullmatch(typed):
                as_word = max(spelling.log_chance(word) for spelling in spellings)
                evidence += _log_chance_as_mash(word) - as_word
        elif _NO_VOWEL.search(word):
            evidence += 2 * _EVIDENCE
    return letters > 3 and 2 * strange_letters >= letters and evidence > _EVIDENCE


def is_word(word: str, language: str) -> bool:
    """Whether a folded word is a common one, or a name."""
    return any(spelling.has(word) for spelling in spellings_for(language))


def spellings_for(language: str) -> tuple[_Spelling, ...]:
    """The language's own, then what every language borrows. Nothing without a word list."""
    own = _spelling_of(language)
    return (own, _borrowed()) if own else ()


@cache
def _borrowed() -> _Spelling:
    """Names from all over the world, English nouns, and whatever the built-in banks hold."""
    texts = [word for word, tag in tagged_english() if tag in ("NNP", "NN") and word.isalpha()]
    for deck in built_in_decks().values():
        answers = {answer for card in deck.cards for line in card for answer in line.answers}
        texts += (word for answer in answers for word in re.findall(r"\w+", answer))
    return _Spelling(fold(text, "en") for text in texts)


@lru_cache(maxsize=4)
def _spelling_of(language: str) -> _Spelling | None:
    """How a language is spelt, if pyspellchecker has a word list for it."""
    path = package_file("spellchecker", "resources") / f"{language}.json.gz"
    if not language.isalpha() or not path.is_file():
        return None
    frequencies = Counter(json.loads(gzip.decompress(path.read_bytes())))
    return _Spelling(fold(word, language) for word, _ in frequencies.most_common(_COMMON_WORDS))


def _is_drummed(word: str) -> bool:
    """Whether it is mostly a run along the keys, or the same keys over and over."""
    in_runs = {at for m in range(len(word)) if _RUN.match(word, m) for at in range(m, m + 4)}
    stuttered = sum(len(match[0]) for match in _STUTTER.finditer(word))
    return max(len(in_runs), stuttered) >= 0.7 * len(word)


def _log_chance_as_mash(word: str) -> float:
    """The best of: any keys at all, keys of one row, and keys that lie close together."""
    chances = [(len(word) - 1) * math.log(1 / 26)]
    for layout in _LAYOUTS:
        places = {key: (y, x) for y, row in enumerate(layout) for x, key in enumerate(row)}
        if not all(char in places for char in word):
            continue
        for row in layout:
            chances.append(sum(math.log(0.09 if char in row else 0.006) for char in word[1:]))
        steps = ((places[a], places[b]) for a, b in pairwise(word))
        chances.append(sum(math.log(0.12 if math.dist(a, b) < 1.5 else 0.01) for a, b in steps))
    length_chance = math.log(1 / 10)
    return max(chances) + length_chance

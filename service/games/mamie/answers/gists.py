"""What a text says, as the stems of its words. For bots and borrowed banks: no rule reads this."""

import re
from functools import lru_cache

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.plurals import singulars
from service.games.mamie.answers.word_lists import word_list

Gist = frozenset[str]

_GAPS = re.compile(r"[\s\-‐‑'’‘`.,;:!?…()\[\]/&\"«»“”]+")


def stems_of(text: str, language: str) -> list[str]:
    """The stems of the words that carry a text's meaning, in order."""
    words, small = _GAPS.split(text.lower()), _function_words(language)
    stems = [stem for word in words if word not in small and (stem := stem_of(word, language))]
    return stems or [stem for word in words if (stem := stem_of(word, language))]


def gist_of(text: str, language: str) -> Gist:
    return frozenset(stems_of(text, language))


@lru_cache(maxsize=8192)
def stem_of(word: str, language: str) -> str:
    # With the final e gone, "horses" and "boxes" meet their singulars whichever ending was cut.
    singular = singulars(fold(word, language), language)[-1]
    return singular.removesuffix("e") or singular


@lru_cache(maxsize=32)
def _function_words(language: str) -> frozenset[str]:
    names = ("articles", "pronouns", "prepositions", "links")
    return frozenset({"s", *(w.rstrip("'") for name in names for w in word_list(language, name))})

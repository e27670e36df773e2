"""Regular plurals (R11). A stemmer would merge different words, so only exact endings go."""

import re
from functools import cache, lru_cache

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.word_lists import word_list

_PLAIN_S = (re.compile(r"(.+[^s\d])s"), "")
_ENDINGS = {
    "en": (
        _PLAIN_S,
        (re.compile(r"(.+(?:ss|x|z|ch|sh|[aiu]s)|..+o)es"), ""),
        (re.compile(r"(.+[^aeiou]|.+qu)ies"), "y"),
    ),
    "fr": (
        _PLAIN_S,
        (re.compile(r"(.+[ae]u)x"), ""),
        (re.compile(r"(.*[^e])aux"), "al"),
    ),
}


@lru_cache(maxsize=4096)
def singulars(word: str, language: str) -> tuple[str, ...]:
    """A folded word, then whatever it could be the plural of."""
    if language not in _ENDINGS or not word.endswith(("s", "x")):
        return (word,)
    if word in (exceptions := _exceptions(language)):
        return (word, *exceptions[word])
    matches = ((plural.fullmatch(word), ending) for plural, ending in _ENDINGS[language])
    return (word, *(match[1] + ending for match, ending in matches if match))


@cache
def _exceptions(language: str) -> dict[str, list[str]]:
    entries = (
        [fold(word, language) for word in e.split()] for e in word_list(language, "plurals", 1)
    )
    return {plural: others for plural, *others in entries}

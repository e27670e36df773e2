"""Recognising, under another wording, a category that Parlour has answers to."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise, takewhile
from typing import NamedTuple

from service.games.mamie.answers.gists import Gist, gist_of, stem_of
from service.games.mamie.answers.word_lists import LANGUAGES, word_list

_INITIALS = re.compile(r"(?<=\b\w)\.(?=\w\b)")


class Meaning(NamedTuple):
    """A city, what is found in one, and a word about cities have one gist, and three meanings."""

    gist: Gist
    is_a_place: bool
    is_a_subject: bool


def known_as(text: str, language: str) -> str | None:
    """Return the known category that this one means: "A bird", for "Name a type of bird"."""
    if language not in LANGUAGES:
        return None
    for framing in (False, True):
        alike = _by_meaning(language, framing).get(_meaning_of(text, language, framing), {})
        for category, wordings in alike.items():
            if not _is_turned_round(text, wordings, language):
                return category
    # "Jobs/Occupations" says one thing twice.
    halves = [known_as(half, language) for half in text.split("/") if text.count("/") == 1]
    return halves[0] if halves and halves[0] == halves[1] else None


@cache
def _wordings(language: str) -> Mapping[str, str]:
    """Every known category's own text, and then its aliases, each with that category."""
    file = files("seeds") / "judge" / language / "aliases.toml"
    aliases: dict[str, list[str]] = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    found = {text: text for text in aliases}
    for text, others in aliases.items():
        found |= {other: text for other in others if other not in found}
    return found


def _meaning_of(text: str, language: str, without_framing: bool) -> Meaning:
    text = _INITIALS.sub("", text)
    gist, framing = gist_of(text, language), _stems(language, "framing")
    subject, place = _stems(language, "framing-subject"), _stems(language, "framing-place")
    words = (stem_of(word, language) for word in re.findall(r"\w+", text))
    opening = takewhile(lambda stem: stem not in gist - framing - place, words)
    core = (gist - framing - subject - place if without_framing else gist) or gist
    return Meaning(core, not place.isdisjoint(opening), not subject.isdisjoint(gist))


def _is_turned_round(text: str, wordings: list[str], language: str) -> bool:
    """Whether two neighbouring words have changed places: a team sport is no sports team."""

    def neighbours(phrase: str) -> set[tuple[str, str]]:
        return set(pairwise(stem_of(word, language) for word in phrase.split()))

    known = {pair for wording in wordings for pair in neighbours(wording)}
    return any(pair[::-1] in known for pair in neighbours(text) - known)


@cache
def _by_meaning(language: str, without_framing: bool) -> dict[Meaning, dict[str, list[str]]]:
    """For each meaning, the categories that have it, each with its wordings that do."""
    found: dict[Meaning, dict[str, list[str]]] = {}
    for wording, category in _wordings(language).items():
        alike = found.setdefault(_meaning_of(wording, language, without_framing), {})
        alike.setdefault(category, []).append(wording)
    return found


@cache
def _stems(language: str, name: str) -> Gist:
    return frozenset(stem_of(word, language) for word in word_list(language, name))

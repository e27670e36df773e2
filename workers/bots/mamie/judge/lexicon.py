"""What the judge knows of a language: words by kind, and categories with what fits them.

Kinds and categories are both lists of words, and the lists that hold a word are its `homes`.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from service.games.decks.built_in import built_in_decks
from service.games.mamie.answers.gists import stem_of, stems_of

Scope = Literal["closed", "class", "names", "themed", "playful", "anything"]
Homes = tuple[int, ...]

_PEOPLE = frozenset(
    "actor singer author scientist artist composer athlete leader celebrity".split()  # noqa: SIM905
) | {"harry-potter-character"}


class KnownCategory(NamedTuple):
    text: str
    scope: Scope
    kinds: Sequence[str]
    """Those of which nearly every word fits."""
    some_of: Sequence[str]
    answers: Sequence[str]
    """Its bank, which bots may write from."""
    also: Sequence[str]
    """More answers that fit."""


def key_of(stems: Iterable[str]) -> str:
    return " ".join(sorted(set(stems)))


class Lexicon:
    def __init__(
        self, language: str, kinds: Mapping[str, Sequence[str]], categories: Iterable[KnownCategory]
    ) -> None:
        self.language, self.kinds = language, kinds
        self.categories = {each.text: each for each in categories}
        self.numbers = {name: n for n, name in enumerate([*kinds, *self.categories])}
        """Each list's number, by its name. The kinds come first."""
        self.sizes: list[int] = []
        self._homes: dict[str, Homes] = {}
        shared: dict[Homes, Homes] = {}
        lists = [(words, name in _PEOPLE) for name, words in kinds.items()]
        for each in self.categories.values():
            lists.append(([*each.answers, *each.also], not _PEOPLE.isdisjoint(each.kinds)))
        for number, (words, of_people) in enumerate(lists):
            self.sizes.append(len(words))
            for key in {key for word in words for key in self._keys(word, of_people)}:
                homes = (*self._homes.get(key, ()), number)
                self._homes[key] = shared.setdefault(homes, homes)

    def _keys(self, text: str, is_person: bool) -> list[str]:
        """A person is known by surname too, and two words are known run together."""
        stems = stems_of(text, self.language)
        keys = [key_of(stems), *(stems[-1:] if is_person else ())]
        return [*keys, stem_of(text, self.language)] if len(stems) == 2 else keys

    def homes(self, key: str) -> Homes:
        return self._homes.get(key, ())

    def is_kind(self, number: int) -> bool:
        return number < len(self.kinds)

    def bank(self, category: KnownCategory) -> Sequence[str]:
        """What bots write: its own answers or, if it has none, the words of its kinds."""
        return category.answers or [word for kind in category.kinds for word in self.kinds[kind]]


def read(language: str) -> tuple[dict[str, list[str]], list[KnownCategory]]:
    """Return the kinds and the categories in `seeds/judge`."""
    banks = {c.text: c.answers for card in built_in_decks()[language].cards for c in card}
    kinds = {k: _words(v) for table in _tables(language, "kinds") for k, v in table.items()}
    categories = [
        KnownCategory(
            each["text"],
            each["scope"],
            each.get("kinds", ()),
            each.get("some_of", ()),
            banks.get(each["text"]) or _words(each.get("answers", "")),
            _words(each.get("also", "")),
        )
        for table in _tables(language, "categories")
        for each in table["category"]
    ]
    return kinds, categories


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language, *read(language))


def _tables(language: str, folder: str) -> list[dict[str, Any]]:
    found = sorted((files("seeds") / "judge" / language / folder).iterdir(), key=lambda f: f.name)
    return [tomllib.loads(f.read_text("utf-8-sig")) for f in found if f.name.endswith(".toml")]


def _words(text: str) -> list[str]:
    return [word for each in text.replace("\n", ",").split(",") if (word := each.strip())]

"""The decks that ship in the `seeds` package."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any

from service.games.decks.deck import Category, Deck

BUILT_IN_IDS = ("en", "fr")


@cache
def built_in_decks() -> Mapping[str, Deck]:
    """Every built-in deck by its id, which is also its language."""
    return MappingProxyType({deck_id: _deck(_folder(deck_id)) for deck_id in BUILT_IN_IDS})


def built_in_letters(deck_id: str) -> str:
    """The die of a built-in deck, without the cost of reading its cards."""
    return str(_table(_folder(deck_id) / "deck.toml")["letters"])


def _folder(deck_id: str) -> Traversable:
    return files("seeds") / "decks" / deck_id


def _table(file: Traversable) -> dict[str, Any]:
    # Windows editors may add a byte order mark, which TOML refuses.
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))


def _deck(folder: Traversable) -> Deck:
    card_files = [
        file
        for file in folder.iterdir()
        if file.name.startswith("card-") and file.name.endswith(".toml")
    ]
    card_files.sort(key=lambda file: (len(file.name), file.name))
    cards = tuple(tuple(map(_category, _table(file)["category"])) for file in card_files)
    return Deck(**_table(folder / "deck.toml"), cards=cards)


def _category(table: dict[str, str]) -> Category:
    answers = map(str.strip, table.get("answers", "").replace("\n", ",").split(","))
    return Category(table["text"], tuple(filter(None, answers)))

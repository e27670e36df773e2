"""Lists under names: each is a card's categories, or else a category's answers."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import Lists, slot
from service.games.decks.findings import Findings, listed, shown
from service.games.decks.labels import list_number

USUAL_LENGTHS = (CARD_SIZE, 10, 12)
"""How many categories the cards of this kind of game hold."""
_PHRASE = 1.6
"""The mean number of words from which texts read as categories. Answers have about 1.2."""


class Text(NamedTuple):
    text: str
    place: str


class NamedList(NamedTuple):
    name: Text
    items: list[Text]


def read_named_lists(named: Sequence[NamedList], findings: Findings) -> Lists:
    """Read the items as categories, unless the names are plainly categories and they answers."""
    if are_banks(named):
        findings.notice(
            f'Read each name, such as "{shown(named[0].name.text)}", as a category, and what is '
            "listed with it as its answers. If those are categories, number the lists instead."
        )
        return [[slot(*name, findings, [item.text for item in items]) for name, items in named]]
    names = listed([f'"{shown(name.text)}"' for name, _ in named])
    doubt = ' If they are categories with answers, use a table headed "category,answers".'
    findings.notice(
        f"Read as the headings of lists, and not as categories: {names}."
        + doubt * _may_be_banks(named)
    )
    numbers = {name: list_number(name.text) for name, _ in named}
    if None not in numbers.values():
        named = sorted(named, key=lambda each: numbers[each.name] or 0)
    return [[slot(*item, findings) for item in items] for _, items in named]


def are_banks(named: Sequence[NamedList]) -> bool:
    """Whether the names are categories, each with its answers."""
    if len(named) <= CARD_SIZE or not _may_be_banks(named):
        return False
    lengths = [len(items) for _, items in named]
    if len(set(lengths)) == 1 and lengths[0] in USUAL_LENGTHS:
        return are_phrases([name.text for name, _ in named]) and len(named) >= 2 * CARD_SIZE
    return are_phrases([name.text for name, _ in named]) or not 4 < median(lengths) <= 30


def are_phrases(texts: Sequence[str]) -> bool:
    """Whether these run to several words each, as categories do and answers seldom do."""
    return bool(texts) and fmean(len(text.split()) for text in texts) >= _PHRASE


def _may_be_banks(named: Sequence[NamedList]) -> bool:
    numbered = all(list_number(name.text) is not None for name, _ in named)
    return not numbered and not are_phrases([item.text for _, items in named for item in items])

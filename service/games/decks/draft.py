"""A deck as a file gives it: lists of categories, of any length, and the file's own settings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE, MAX_CARDS, Category
from service.games.decks.findings import Findings, listed
from service.games.decks.wording import category

# Room for a heading and a rule above every card.
MAX_ROWS = MAX_CARDS * (CARD_SIZE + 4)
TOO_MANY_ROWS = f"The file is too long: a deck has at most {MAX_CARDS} cards of {CARD_SIZE}."
RULE = re.compile(r"[-=_*~:— ]{3,}")


class Slot(NamedTuple):
    """A category, its place in the file, and the number of its card if the file has one."""

    place: str
    category: Category
    card: int | None = None


Lists = list[list[Slot]]


class Draft(NamedTuple):
    lists: Lists
    name: str | None = None
    language: str | None = None
    letters: str | None = None
    faces: Sequence[str] = ()


def slot(text: str, place: str, findings: Findings, answers: Sequence[str] = ()) -> Slot:
    """A checked category whose text and answers are at one place."""
    return Slot(place, category(text, answers, (place, place), findings))


def by_number(slots: Sequence[Slot], findings: Findings) -> Lists:
    """The categories of each card number, lowest first, after any that have no number."""
    cards: dict[int | None, list[Slot]] = {}
    for each in slots:
        cards.setdefault(each.card, []).append(each)
    unnumbered = [cards[None]] if None in cards else []
    numbers = sorted(number for number in cards if number is not None)
    lists = unnumbered + [cards[number] for number in numbers]
    moved = [f"{old} is now {new}" for new, old in enumerate(numbers, 1) if old != new]
    if unnumbered and numbers:
        findings.notice("With no card number, these come first.", unnumbered[0][0].place)
    elif moved and all(len(each) == CARD_SIZE for each in lists):
        findings.notice(f"Cards are numbered from 1 with no gap, so card {listed(moved)}.")
    return lists

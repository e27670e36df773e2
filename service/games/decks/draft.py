"""A deck as a file gives it, and the dealing of a file's rows into cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE, MAX_CARDS, Category
from service.games.decks.findings import Findings, counted, listed, shown

# Room for a heading and a rule above every card.
MAX_ROWS = MAX_CARDS * (CARD_SIZE + 4)
TOO_MANY_ROWS = f"The file is too long: a deck has at most {MAX_CARDS} cards of {CARD_SIZE}."
RULE = re.compile(r"[-=_*~:— ]{3,}")
CARD_WORD = r"(?:card|carte|fiche) ?(?:#|no\.?|n[°º])? ?"


class Slot(NamedTuple):
    """A category, its place in the file, and the number of its card if the file has one."""

    place: str
    category: Category
    card: int | None = None


class Draft(NamedTuple):
    cards: Sequence[Sequence[Slot]]
    name: str | None = None
    language: str | None = None
    letters: str | None = None
    faces: Sequence[str] = ()


def deal(slots: Sequence[Slot], findings: Findings) -> Draft:
    """Make cards of a file's rows: by their numbers, or else 8 at a time."""
    # A row in error is missing here, which would make its card look short as well.
    findings.stop_if_errors()
    if any(slot.card is not None for slot in slots):
        return Draft(_by_number(slots, findings))
    cards = [slots[start : start + CARD_SIZE] for start in range(0, len(slots), CARD_SIZE)]
    if over := len(slots) % CARD_SIZE:
        first = cards[-1][0]
        findings.error(
            first.place,
            f'The last card, from "{shown(first.category.text)}" on, has only {over} of its '
            f"{CARD_SIZE} categories ({len(slots)} in the file): add {CARD_SIZE - over}, or "
            f'remove {over}, such as a title (the first is "{shown(slots[0].category.text)}").',
        )
    return Draft(cards)


def _by_number(slots: Sequence[Slot], findings: Findings) -> list[list[Slot]]:
    cards: dict[int, list[Slot]] = {}
    for slot in slots:
        if slot.card is None:
            findings.error(slot.place, "This row has no card number, and none comes above it.")
        else:
            cards.setdefault(slot.card, []).append(slot)
    for number, card in cards.items():
        if len(card) != CARD_SIZE:
            findings.error(card[0].place, f"Card {number} {wrong_size(len(card))} {_span(card)}")
    numbers = sorted(cards)
    moved = [f"{old} is now {new}" for new, old in enumerate(numbers, 1) if old != new]
    if moved:
        findings.notice(f"Cards are numbered from 1 with no gap, so card {listed(moved)}.")
    return [cards[number] for number in numbers]


def wrong_size(size: int) -> str:
    mend = f"add {CARD_SIZE - size}" if size < CARD_SIZE else f"remove {size - CARD_SIZE}"
    return f"has {counted(size, 'category', 'categories')}, and needs {CARD_SIZE}: {mend}."


def _span(card: Sequence[Slot]) -> str:
    return f'Its last is "{shown(card[-1].category.text)}", on {card[-1].place}.'

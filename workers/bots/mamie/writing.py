"""Fill a slate from the banks. For each letter a bank lists its most obvious answer first."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from service.games.mamie.answers.form import note_for
from service.games.mamie.answers.sameness import same_answer
from service.games.mamie.state import Answers
from service.games.shapes import Level
from workers.bots.mamie.bank import Bank


class _Style(NamedTuple):
    blanks: float
    """The chance that nothing comes to mind for a category."""
    appeal: tuple[float, ...]
    """How much it likes the first answer, the second... The last figure serves for the rest."""


_STYLES: dict[Level, _Style] = {
    "easy": _Style(0.35, (1, 0.15, 0.03)),
    "medium": _Style(0.15, (1, 0.7, 0.4)),
    "hard": _Style(0, (0.1, 0.7, 1)),
}


def slate_for(
    categories: Sequence[str], letter: str, bank: Bank, level: Level, dice: Random
) -> Answers:
    style = _STYLES[level]
    choices = [
        _in_order_of_liking(bank, category, letter, style, dice)
        if dice.random() >= style.blanks
        else []
        for category in categories
    ]
    slate: dict[int, str] = {}
    for line in range(len(categories)):
        _fill(line, choices, slate, bank.language, set())
    return tuple(map(slate.get, range(len(categories))))


def _in_order_of_liking(
    bank: Bank, category: str, letter: str, style: _Style, dice: Random
) -> list[str]:
    usable = [a for a in bank.answers(category) if note_for(a, letter, bank.language) is None]
    waits = [
        dice.expovariate(style.appeal[min(rank, len(style.appeal) - 1)])
        for rank in range(len(usable))
    ]
    return [answer for _, answer in sorted(zip(waits, usable, strict=True))]


def _fill(
    line: int, choices: list[list[str]], slate: dict[int, str], language: str, tried: set[int]
) -> bool:
    """Write an answer that the slate lacks, or take one from a line that has another to use."""
    tried.add(line)

    def clashes(answer: str) -> list[int]:
        return [at for at, taken in slate.items() if same_answer(answer, taken, language)]

    if free := next((answer for answer in choices[line] if not clashes(answer)), None):
        slate[line] = free
        return True
    for answer in choices[line]:
        holder, *others = clashes(answer)
        if not others and holder not in tried and _fill(holder, choices, slate, language, tried):
            slate[line] = answer
            return True
    return False

"""Sets of answers, and the decks and cheats that are made from them.

A file has a line for each category: its text, a tab, and its answers between bars. All that are
in this folder are model-written, by a model that had not seen the decks' banks or the lexicon.
"""

import string
from pathlib import Path
from random import Random

from service.games.decks.deck import CARD_SIZE, Category, Deck

Banks = dict[str, list[str]]


def read(name: str) -> Banks:
    return read_file(Path(__file__).with_name(f"{name}.tsv"))


def read_file(file: Path) -> Banks:
    lines = file.read_text("utf-8").splitlines()
    return {text: answers.split("|") for text, answers in (line.split("\t") for line in lines)}


def deck_of(banks: Banks, language: str) -> Deck:
    lines = [Category(text, tuple(answers)) for text, answers in banks.items()]
    lines += [Category(f"Filler {n}") for n in range(-len(lines) % CARD_SIZE)]
    cards = tuple(tuple(lines[at : at + CARD_SIZE]) for at in range(0, len(lines), CARD_SIZE))
    return Deck("Measured", language, string.ascii_uppercase, cards)


def split(banks: Banks, share: float, dice: Random) -> tuple[Banks, Banks]:
    kept, held = {}, {}
    for question, answers in banks.items():
        shuffled, cut = dice.sample(answers, len(answers)), int(len(answers) * share)
        kept[question], held[question] = shuffled[:cut], shuffled[cut:]
    return kept, held


def misplaced(banks: Banks, category: str, count: int, dice: Random) -> list[str]:
    """Answers to other categories, at random. A few of them happen to fit."""
    others = [other for other in banks if other != category]
    return [dice.choice(banks[dice.choice(others)]) for _ in range(count)]

"""Keyboard mash, in nine styles."""

import string
from collections.abc import Callable
from itertools import cycle, islice
from random import Random

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def neighbours(dice: Random, length: int) -> str:
    row, column, keys = dice.randrange(3), dice.randrange(7), ""
    for _ in range(length):
        row = min(2, max(0, row + dice.choice((-1, 0, 0, 1))))
        column = min(len(ROWS[row]) - 1, max(0, column + dice.choice((-1, 0, 1))))
        keys += ROWS[row][column]
    return keys


def any_of(keys: str) -> Callable[[Random, int], str]:
    return lambda dice, length: "".join(dice.choices(keys, k=length))


MASH: dict[str, Callable[[Random, int], str]] = {
    "any letters": any_of(string.ascii_lowercase),
    "home row": any_of(ROWS[1]),
    "top row": any_of(ROWS[0]),
    "consonants": any_of("bcdfghjklmnpqrstvwxz"),
    "letters and digits": any_of(string.ascii_lowercase + string.digits),
    "neighbouring keys": neighbours,
    "a run along a row": lambda dice, length: dice.choice(ROWS)[dice.randrange(3) :][:length],
    "a few keys repeated": lambda dice, length: "".join(
        islice(cycle(dice.sample(string.ascii_lowercase, dice.randint(1, 3))), length)
    ),
    "two bursts": lambda dice, length: " ".join(
        any_of(keys)(dice, length // 2 + 1) for keys in (ROWS[1], string.ascii_lowercase)
    ),
}


def mashes(dice: Random, each: int) -> list[str]:
    """As a player would type it: the round's letter first."""
    styles = (style for style in MASH.values() for _ in range(each))
    return [
        dice.choice("ABCDEFGHILMNOPRSTW") + style(dice, dice.randint(4, 11)) for style in styles
    ]

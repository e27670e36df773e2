"""Chance, derived from a match's secret seed so that a retry or a replay draws the same."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Roll number n is HMAC-SHA256(seed, n in decimal), read as a big-endian integer."""

    def __init__(self, seed: str, rolls: int = 0) -> None:
        self._seed = seed
        self.rolls = rolls

    def below(self, limit: int) -> int:
        digest = hmac.digest(self._seed.encode(), b"%d" % self.rolls, "sha256")
        self.rolls += 1
        return int.from_bytes(digest) % limit

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def deal(self, choices: Sequence[T], count: int) -> list[T]:
        left = list(choices)
        return [left.pop(self.below(len(left))) for _ in range(count)]


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()

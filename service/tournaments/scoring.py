"""Points and standings, from the tables that have been played. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

POINT = 55440
"""Scores are counted in these parts of a point, so that every share at any table is exact."""


class Played(NamedTuple):
    """A table, with its entrants in seat order. One alone has a bye."""

    entrants: tuple[int, ...]
    ranks: tuple[int, ...] | None = None
    """None until it ends, and empty if it gave no result."""

    def duels(self) -> Iterator[tuple[int, int, int]]:
        """Yield each entrant with each other, and what the first gains from the second."""
        for (one, rank), (other, against) in permutations(
            zip(self.entrants, self.ranks or (), strict=False), 2
        ):
            halves = (rank < against) + (rank <= against)
            yield one, other, halves * POINT // (2 * (len(self.entrants) - 1))

    @property
    def gains(self) -> Counter[int]:
        """Each gets the share of the others that they beat, a tie counting half."""
        gains = Counter({self.entrants[0]: POINT} if len(self.entrants) == 1 else {})
        for one, _, gain in self.duels():
            gains[one] += gain
        return gains


class Standing(NamedTuple):
    rank: int
    points: float
    tiebreak: float


def scores(played: Iterable[Played]) -> Counter[int]:
    total = Counter[int]()
    for table in played:
        total.update(table.gains)
    return total


def standings(entrants: Iterable[int], played: Sequence[Played]) -> dict[int, Standing]:
    """Rank by points, then by opponents' points (Buchholz), then by games among those tied."""
    points, buchholz = scores(played), Counter[int]()
    duels = [duel for table in played for duel in table.duels()]
    for one, other, _ in duels:
        buchholz[one] += points[other]
    among_the_tied = defaultdict[int, int](int)
    for one, other, gain in duels:
        if (points[one], buchholz[one]) == (points[other], buchholz[other]):
            among_the_tied[one] += gain

    def merit(entrant: int) -> tuple[int, int, int]:
        return points[entrant], buchholz[entrant], among_the_tied[entrant]

    ranked: dict[int, Standing] = {}
    for (own, theirs, _), tied in groupby(sorted(entrants, key=merit, reverse=True), merit):
        ranked |= dict.fromkeys(tied, Standing(len(ranked) + 1, own / POINT, theirs / POINT))
    return ranked

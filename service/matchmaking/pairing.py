"""Which waiting seeks sit together. Pure."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec import Struct

FIRST_WINDOW, WIDENING_A_SECOND = 50, 10
"""How far apart two ratings may be, by how long the longer waiter has waited."""

_MOST_CONSIDERED = 150


class Seeker(Struct, frozen=True):
    """What pairing knows of a seek. Players are known by their handles."""

    id: str
    handle: str
    created: int
    rating: int | None = None
    """None in a casual seek."""
    avoid: frozenset[str] = frozenset()
    last_opponents: frozenset[str] = frozenset()
    bots_at: int | None = None

    def can_meet(self, other: "Seeker") -> bool:
        return other.handle not in self.avoid and self.handle not in other.avoid

    def has_just_met(self, other: "Seeker") -> bool:
        return other.handle in self.last_opponents or self.handle in other.last_opponents


class _Line:
    """The seeks that are still free, by rating and then age. Taking one out costs nothing."""

    def __init__(self, oldest_first: Sequence[Seeker]) -> None:
        order = sorted(oldest_first, key=lambda each: each.rating or 0)
        self.free = {each.id for each in order}
        self._above: dict[str, Seeker | None] = {low.id: high for low, high in pairwise(order)}
        self._below: dict[str, Seeker | None] = {high.id: low for low, high in pairwise(order)}

    def remove(self, seeker: Seeker) -> None:
        below, above = self._below.get(seeker.id), self._above.get(seeker.id)
        if below:
            self._above[below.id] = above
        if above:
            self._below[above.id] = below
        self.free.remove(seeker.id)

    def nearest(self, seeker: Seeker, window: float) -> Iterator[Seeker]:
        def gap(other: Seeker | None) -> float:
            return abs((other.rating or 0) - (seeker.rating or 0)) if other else math.inf

        below, above = self._below.get(seeker.id), self._above.get(seeker.id)
        while min(gap(below), gap(above)) <= window:
            if below and gap(below) <= gap(above):
                yield below
                below = self._below.get(below.id)
            elif above:
                yield above
                above = self._above.get(above.id)


def tables(seekers: Sequence[Seeker], seats: int, now: int) -> Iterator[list[Seeker]]:
    """Yield tables, the longest waiter's first. One with too few people is for bots to fill."""
    oldest_first = sorted(seekers, key=lambda each: each.created)
    line = _Line(oldest_first)

    def taken(table: list[Seeker]) -> list[Seeker]:
        for each in table:
            line.remove(each)
        return table

    for seeker in (each for each in oldest_first if each.id in line.free):
        window = FIRST_WINDOW + WIDENING_A_SECOND * max(now - seeker.created, 0) / 1000
        if len(table := _fill(seeker, line.nearest(seeker, window), seats)) == seats:
            yield taken(table)

    def takes_bots(seeker: Seeker) -> bool:
        """A rated seek gives up its rating only when its own time has come."""
        return seeker.bots_at is not None and (seeker.rating is None or seeker.bots_at <= now)

    line = _Line([each for each in oldest_first if each.id in line.free and takes_bots(each)])
    for seeker in (each for each in oldest_first if each.id in line.free):
        if seeker.bots_at is not None and seeker.bots_at <= now:
            yield taken(_fill(seeker, line.nearest(seeker, 10**9), seats))


def _fill(first: Seeker, candidates: Iterator[Seeker], seats: int) -> list[Seeker]:
    """Seat the nearest whom nobody avoids. Those who have just met come last."""
    table, put_off = [first], []
    for each in islice(candidates, _MOST_CONSIDERED):
        if any(map(each.has_just_met, table)):
            put_off.append(each)
        elif all(map(each.can_meet, table)):
            table.append(each)
        if len(table) == seats:
            return table
    for each in put_off:
        if len(table) < seats and all(map(each.can_meet, table)):
            table.append(each)
    return table

"""What an action is worth, and how a seat orders its actions."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from service.games.shapes import Action


class Prospect(NamedTuple):
    action: Action
    chances: tuple[float, ...]
    """Of winning, by seat."""
    proven: bool = False

    def is_decided_for(self, seat: int) -> bool:
        return self.proven and self.chances[seat] in (0, 1)


def blended(
    ones: Sequence[Prospect], others: Sequence[Prospect], share: float, seat: int
) -> list[Prospect]:
    """Return `ones`, each moved by a share of the way to the other view of it, unless decided."""

    def between(one: Prospect, other: Prospect) -> Prospect:
        pairs = zip(one.chances, other.chances, strict=False)  # A search has three, even in `duo`.
        return Prospect(one.action, tuple(a + share * (b - a) for a, b in pairs))

    return [
        a if a.is_decided_for(seat) else between(a, b) for a, b in zip(ones, others, strict=True)
    ]


def best_first(
    prospects: Sequence[Prospect], seat: int, blur: float, dice: Random
) -> list[Prospect]:
    """Each chance is misjudged by up to `blur`, but a proven win leads and a proven loss trails."""
    # One roll for all the actions that are alike, or their number alone would favour them.
    errors = {prospect.chances: blur * dice.random() for prospect in prospects}

    def appeal(prospect: Prospect) -> tuple[int, float, float]:
        chance = prospect.chances[seat]
        certainty = prospect.proven * ((chance == 1) - (chance == 0))
        return certainty, chance + errors[prospect.chances], dice.random()

    return sorted(prospects, key=appeal, reverse=True)


def fairest_first(prospects: Sequence[Prospect]) -> list[Prospect]:
    """For a seat that cannot win: the actions that least favour either of the others."""
    distinct = list(dict.fromkeys(prospect.chances for prospect in prospects))
    means = [math.fsum(chances) / len(distinct) for chances in zip(*distinct, strict=True)]
    return sorted(
        prospects,
        key=lambda prospect: max(abs(a - b) for a, b in zip(prospect.chances, means, strict=True)),
    )

"""How a result moves ratings: openskill's Bradley-Terry model, on the scale of Elo. It is pure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

START, NEW_DEVIATION = 1500.0, 250.0
ESTABLISHED_AFTER = 10
"""Matches. Until then a rating is provisional."""

# With this, a lead of 400 points gives odds of ten to one, as in Elo.
_BETA = 400 / math.log(10) / math.sqrt(2)
# A year away adds about 150 in quadrature, and a match adds a little: people change as they play.
_VARIANCE_A_DAY, _TAU = 60.0, 5.0
_DAY_MS = 24 * 3600 * 1000
_MODEL = BradleyTerryFull(START, NEW_DEVIATION, _BETA, tau=_TAU)


class Rating(NamedTuple):
    mu: float = START
    sigma: float = NEW_DEVIATION
    matches: int = 0
    played: int = 0
    """When the last of them ended."""

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def established(self) -> bool:
        return self.matches >= ESTABLISHED_AFTER

    def deviation(self, at: int) -> float:
        """Return the deviation at a time: it grows with absence, up to a newcomer's."""
        days = max(at - self.played, 0) / _DAY_MS
        return min(math.sqrt(self.sigma**2 + _VARIANCE_A_DAY * days), NEW_DEVIATION)


class Place(NamedTuple):
    rank: int
    resigned: bool = False


def after_match(before: Sequence[Rating], places: Sequence[Place], at: int) -> list[Rating]:
    """Return everybody's rating after a match. Whoever resigned lost to all who did not."""
    merits = [(place.resigned, place.rank) for place in places]
    ranks: list[float] = [sum(other < merit for other in merits) for merit in merits]
    teams = [[_MODEL.rating(each.mu, each.deviation(at))] for each in before]
    # The model takes each pair at a table for a match of its own. But one good or bad day decides
    # all of a player's pairs, and the variance of a sum of ranks says by how much that overcounts.
    weight, after = 3 / (len(before) + 1), []
    for old, (new,) in zip(before, _MODEL.rate(teams, ranks), strict=True):
        variance = (1 - weight) * old.deviation(at) ** 2 + weight * new.sigma**2
        mu = old.mu + weight * (new.mu - old.mu)
        after.append(Rating(mu, math.sqrt(variance), old.matches + 1, max(at, old.played)))
    return after


def chance_to_beat(one: Rating, other: Rating, at: int) -> float:
    spread = math.sqrt(2 * _BETA**2 + one.deviation(at) ** 2 + other.deviation(at) ** 2)
    return 1 / (1 + math.exp((other.mu - one.mu) / spread))

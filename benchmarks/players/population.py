"""Players of known strength, who meet at random and finish in a Plackett-Luce order."""

import math
from itertools import combinations
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from service.ratings.arithmetic import Place, Rating, after_match, chance_to_beat

ELO_SCALE = 400 / math.log(10)
ELO_KS = (16, 24, 32, 48, 64, 96)


class Figures(NamedTuple):
    rank_correlation: float
    log_loss: float
    """Of who beats whom, for each pair at each table, as predicted before that match."""
    elo_log_loss: float
    """With K = 32, shared among a table's opponents."""
    best_elo_log_loss: float
    """With whichever K does best, in hindsight."""


def simulate(seats: int, players: int = 1000, matches: int = 30, seed: int = 1) -> Figures:
    dice = Random(seed)
    strengths = [dice.gauss(0, 200) for _ in range(players)]

    def performance(player: int) -> float:
        return strengths[player] - ELO_SCALE * math.log(-math.log(dice.random()))

    tables = []
    for _ in range(matches):
        order = dice.sample(range(players), players)
        seated = (order[at : at + seats] for at in range(0, players - seats + 1, seats))
        tables += [sorted(table, key=performance, reverse=True) for table in seated]

    ratings, losses = [Rating()] * players, []
    for table in tables:
        before = [ratings[player] for player in table]
        losses += [-math.log(chance_to_beat(*pair, 0)) for pair in combinations(before, 2)]
        places = [Place(rank) for rank in range(1, seats + 1)]
        for player, new in zip(table, after_match(before, places, 0), strict=True):
            ratings[player] = new
    elo = {k: _elo_log_loss(tables, players, k) for k in ELO_KS}
    agreement = correlation(_ranks(strengths), _ranks([each.mu for each in ratings]))
    return Figures(agreement, fmean(losses), elo[32], min(elo.values()))


def _elo_log_loss(tables: list[list[int]], players: int, k: int) -> float:
    ratings, losses = [0.0] * players, []
    for table in tables:
        before = {player: ratings[player] for player in table}
        for winner, loser in combinations(table, 2):
            chance = 1 / (1 + math.exp((before[loser] - before[winner]) / ELO_SCALE))
            losses.append(-math.log(chance))
            step = k * (1 - chance) / (len(table) - 1)
            ratings[winner] += step
            ratings[loser] -= step
    return fmean(losses)


def _ranks(values: list[float]) -> list[int]:
    order = {
        index: rank for rank, index in enumerate(sorted(range(len(values)), key=values.__getitem__))
    }
    return [order[index] for index in range(len(values))]

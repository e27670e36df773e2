"""How a result moves ratings."""

from random import Random

import pytest

from benchmarks.players.population import simulate
from service.ratings.arithmetic import NEW_DEVIATION, Place, Rating, after_match, chance_to_beat

DAY = 24 * 3600 * 1000
SETTLED = Rating(1500, 60, 50)


@pytest.mark.parametrize("seats", range(2, 13))
def test_among_equals_a_better_place_gains_more_and_a_tie_gains_alike(seats):
    dice = Random(seats)
    for _ in range(20):
        ranks = [dice.randint(1, seats) for _ in range(seats)]
        after = after_match([Rating()] * seats, [Place(rank) for rank in ranks], 0)
        for rank, new in zip(ranks, after, strict=True):
            assert (new.matches, new.sigma < NEW_DEVIATION) == (1, True)
            for other_rank, other in zip(ranks, after, strict=True):
                assert (new.mu > other.mu + 1e-6) == (rank < other_rank)
        assert sum(new.mu for new in after) == pytest.approx(1500 * seats)


def test_resigning_loses_even_to_the_same_rank():
    _, stayed, left = after_match([SETTLED] * 3, [Place(1), Place(2), Place(2, True)], 0)
    assert left.mu < stayed.mu


def test_an_upset_moves_more_than_the_expected_result():
    strong = SETTLED._replace(mu=1900)
    expected, _ = after_match([strong, SETTLED], [Place(1), Place(2)], 0)
    upset, _ = after_match([strong, SETTLED], [Place(2), Place(1)], 0)
    assert 0 < 5 * (expected.mu - 1900) < 1900 - upset.mu
    assert chance_to_beat(strong._replace(sigma=0), SETTLED._replace(sigma=0), 0) == pytest.approx(
        10 / 11
    )


def test_deviation_grows_with_absence_up_to_a_newcomers():
    deviations = [SETTLED.deviation(days * DAY) for days in (-1, 0, 30, 365, 3650)]
    assert [round(each) for each in deviations] == [60, 60, 73, 160, 250]
    back, regular = (
        after_match([SETTLED] * 2, [Place(1), Place(2)], at)[0] for at in (365 * DAY, 0)
    )
    assert back.mu > regular.mu


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_it_finds_a_populations_strengths_and_predicts_as_well_as_elo(seats):
    found = simulate(seats, players=300, seed=seats)
    assert found.rank_correlation > 0.9
    assert found.log_loss <= found.best_elo_log_loss

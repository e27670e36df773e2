"""A review's sums, from assessments that are given."""

import pytest

from service.games.macaryoshka.actions import Draw, Place
from service.games.shapes import Resign
from service.reviews.arithmetic import Assessment, Move, review_of

BEST, OTHER = Place("pink", "A1"), Place("pink", "B1")


def move(version, seat, best, action, drawn=None, played=OTHER, by_bot=False, **more):
    """The figures are seat 0's chances."""
    chances = [(each, 1 - each) for each in (best, action, action if drawn is None else drawn)]
    return Move(version, seat, played, Assessment(BEST, *chances, **more), by_bot)


@pytest.mark.parametrize(
    ("loss", "more", "verdict"),
    [
        (0, {"played": BEST}, "best"),
        (0, {"played": BEST, "forced": True}, "forced"),
        (0.049, {}, "good"),
        (0.05, {}, "inaccuracy"),
        (0.1, {}, "mistake"),
        (0.2, {}, "blunder"),
        (0.01, {"missed_win": True}, "mistake"),
        (0.5, {"missed_win": True}, "blunder"),
    ],
)
def test_the_verdict_goes_by_the_loss(loss, more, verdict):
    (step,) = review_of((1, 0), [move(3, 0, 1, 1 - loss, **more)]).steps
    assert (step.loss, step.verdict) == (loss, verdict)


def test_loss_luck_gifts_and_drift_lead_from_the_first_chance_to_the_outcome():
    moves = [
        move(3, 0, 0.5, 0.4, 0.7, Draw(), worst_loss=0.2),
        move(4, 0, 0.72, 0.72, played=BEST, worst_loss=0.3),
        move(5, 1, 0.72, 1, worst_loss=0.28),
    ]
    review = review_of((0.5, 0.5), moves)
    assert [(s.accuracy, s.loss, s.luck, s.gifts, s.drift) for s in review.seats] == [
        (0.8, 0.1, 0.3, 0.28, 0.02),
        (0, 0.28, -0.3, 0.1, -0.02),
    ]
    assert review.turning_points == (3, 5)


def test_accuracy_leaves_out_what_was_forced_a_resignation_and_a_stand_ins_moves():
    moves = [
        move(3, 0, 0.9, 0.8, worst_loss=0.4),
        move(4, 0, 0.8, 0.8, forced=True, worst_loss=0.4),
        move(5, 0, 0.8, 0.4, by_bot=True, worst_loss=0.4),
        move(6, 0, 0.4, 0, played=Resign()),
    ]
    assert [seat.accuracy for seat in review_of((0.9, 0.1), moves, [0]).seats] == [0.75, None]
    assert review_of((0.9, 0.1), moves, []).seats[0].accuracy == 0.375

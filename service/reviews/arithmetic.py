"""From the worth of each action to a review: verdicts, accuracy, luck and turning points."""

from collections.abc import Collection, Iterable, Sequence
from math import fsum
from typing import NamedTuple

from service.games.shapes import Action, Resign
from service.reviews.schemas import Review, ReviewSeat, ReviewStep, Verdict

Chances = tuple[float, ...]
"""Of winning, by seat."""

LEAST_LOSSES: dict[Verdict, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
_TURNING_POINTS, _LEAST_SWING = 3, 0.15


class Assessment(NamedTuple):
    """What a search makes of one action."""

    best: Action
    after_best: Chances
    after_action: Chances
    """Over all that the bag might then give."""
    after_draw: Chances
    """With what it did give."""
    worst_loss: float = 0.0
    forced: bool = False
    missed_win: bool = False


class Move(NamedTuple):
    version: int
    seat: int
    action: Action
    assessment: Assessment
    by_bot: bool = False
    is_logged: bool = True
    """False for a forfeit, which costs what a resignation would, but is nobody's action."""

    @property
    def loss(self) -> float:
        return self.assessment.after_best[self.seat] - self.assessment.after_action[self.seat]


def review_of(start: Chances, moves: Sequence[Move], people: Collection[int] = ()) -> Review:
    """Sum up a match. The accuracy of the seats in `people` leaves out any bot's moves."""
    steps = [_step(move) for move in moves if move.is_logged]
    seats = [_seat(seat, start, moves, seat in people) for seat in range(len(start))]
    return Review("done", _rounded(start), steps, seats, _turning_points(moves))


def _step(move: Move) -> ReviewStep:
    found = move.assessment
    return ReviewStep(
        version=move.version,
        seat=move.seat,
        action=move.action,
        best=found.best,
        loss=_round(move.loss),
        verdict=_verdict(move),
        win_chances=_rounded(found.after_draw),
        luck=_rounded(a - b for a, b in zip(found.after_draw, found.after_action, strict=True)),
        missed_win=found.missed_win,
        by_bot=move.by_bot,
    )


def _verdict(move: Move) -> Verdict:
    found = move.assessment
    if found.forced:
        return "forced"
    # A certain win that is thrown away is a mistake, however likely the win still is.
    loss = max(_round(move.loss), LEAST_LOSSES["mistake"] * found.missed_win)
    for verdict, least in LEAST_LOSSES.items():
        if loss >= least:
            return verdict
    return "best" if found.best == move.action else "good"


def _seat(seat: int, start: Chances, moves: Sequence[Move], is_a_person: bool) -> ReviewSeat:
    own = [move for move in moves if move.seat == seat]
    found = [move.assessment for move in moves]
    loss = fsum(move.loss for move in own)
    luck = fsum(each.after_draw[seat] - each.after_action[seat] for each in found)
    gifts = loss + fsum(each.after_action[seat] - each.after_best[seat] for each in found)
    last = found[-1].after_draw if found else start
    drift = last[seat] - (start[seat] + luck - loss + gifts)
    choices = [
        move
        for move in own
        if not (move.assessment.forced or isinstance(move.action, Resign))
        and not (move.by_bot and is_a_person)
    ]
    return ReviewSeat(seat, _accuracy(choices), *_rounded((loss, luck, gifts, drift)))


def _accuracy(choices: Sequence[Move]) -> float | None:
    """Return the share of what was at stake that was kept, so a decided game flatters nobody."""
    if not choices:
        return None
    at_stake = fsum(max(move.assessment.worst_loss, move.loss) for move in choices)
    return _round(1 - fsum(move.loss for move in choices) / at_stake) if at_stake else 1.0


def _turning_points(moves: Sequence[Move]) -> tuple[int, ...]:
    swings = {
        move.version: max(
            abs(a - b)
            for a, b in zip(move.assessment.after_draw, move.assessment.after_best, strict=True)
        )
        for move in moves
        if move.is_logged
    }
    largest = sorted(swings, key=swings.__getitem__, reverse=True)[:_TURNING_POINTS]
    return tuple(sorted(version for version in largest if swings[version] >= _LEAST_SWING))


def _round(number: float) -> float:
    return round(number, 4) + 0.0  # Adding zero turns -0.0 into 0.0.


def _rounded(numbers: Iterable[float]) -> tuple[float, ...]:
    return tuple(map(_round, numbers))

"""A review, as it is stored and shown."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from service.games.shapes import Shape
from service.matches.engine.placeholders import GameAction

Verdict = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
Share = Annotated[float, Meta(ge=0, le=1)]


class ReviewStep(Shape, frozen=True):
    """One action, beside the best one."""

    version: Annotated[int, Meta(description="The match's version just after the action.")]
    seat: int
    action: GameAction
    best: Annotated[GameAction, Meta(description="For a resignation out of turn, the same.")]
    loss: Annotated[
        Share, Meta(description="The mover's win chance after `best`, less that after `action`.")
    ]
    verdict: Verdict
    win_chances: Annotated[
        tuple[Share, ...], Meta(description="By seat, after the action and any draw that it made.")
    ]
    luck: Annotated[
        tuple[float, ...], Meta(description="By seat: what that draw gave, against an average one.")
    ]
    missed_win: Annotated[bool, Meta(description="A win was forced before it, and is not after.")]
    by_bot: bool


class ReviewSeat(Shape, frozen=True):
    """A seat's match. Its first win chance + luck - loss + gifts + drift is its last."""

    seat: int
    accuracy: Annotated[
        Share | None,
        Meta(
            description="1 for the best action every time, and 0 for the worst. It leaves out what "
            "was forced, resignations, and a bot's moves for a person. Null if nothing is left."
        ),
    ]
    loss: Annotated[
        float, Meta(description="Its steps' losses, and any chance that it lost by a forfeit.")
    ]
    luck: Annotated[float, Meta(description="The sum of its steps' luck.")]
    gifts: Annotated[float, Meta(description="What the other seats' losses gave it, or took.")]
    drift: Annotated[
        float, Meta(description="What is left: the search's estimates change as it sees further.")
    ]


class Review(Shape, frozen=True, omit_defaults=True):
    """The other fields come with the status `done`."""

    status: Literal["pending", "done"]
    win_chances_at_start: tuple[Share, ...] | None = None
    steps: Sequence[ReviewStep] | None = None
    seats: Sequence[ReviewSeat] | None = None
    turning_points: Annotated[
        tuple[int, ...] | None,
        Meta(description="The versions of the few steps that moved the chances most, in order."),
    ] = None


PENDING = Review("pending")

"""The kinds of data that games and their host exchange.

Each shape is written once, as a frozen Struct: it validates what comes in, encodes what goes out
and is stored, and its docstring and constraints become the OpenAPI contract.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType

MAX_SEATS = 12
WEEK = 7 * 24 * 3600
NO_NUL = r"^[^\x00]*$"

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Seconds = Annotated[int, Meta(ge=1, le=WEEK)]
Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
Level = Literal["easy", "medium", "hard", "beginner", "easy-2", "easy-3", "medium-2", "medium-3"]
COMMON_LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
"""Those that every game has. The others are for a game with a ladder."""


class Shape(Struct, frozen=True):
    pass


class TypedForm(NamedTuple):
    """A field of one type, which a request may send in place of a field whose type varies."""

    name: str
    type: Any
    stands_for: str
    value: Callable[[Any], Any] = lambda given: given
    """Gives the other field's value, or None to leave that as it is."""


class Input(Shape, frozen=True, forbid_unknown_fields=True):
    """A shape that a client sends. An unknown field is refused, never ignored."""

    typed_forms: ClassVar[tuple[TypedForm, ...]] = ()


class Action(Input, frozen=True, tag_field="type", omit_defaults=True):
    """What a seat asks to do. Named in the imperative."""


class Event(Shape, frozen=True, tag_field="type"):
    """What happened. Named in the past tense."""


class Resign(Action, frozen=True, tag="resign"):
    """Leave the match for good. Always open to a player, and never listed."""


class Resigned(Event, frozen=True, tag="resigned"):
    """A seat left the match, and can no longer win it."""

    seat: int


class Sandbox(Input, frozen=True):
    """What every game's sandbox can fix."""

    seed: Annotated[
        Annotated[str, Meta(max_length=1000, pattern=NO_NUL)] | None,
        Meta(description="The same seed and actions give the same match."),
    ] = None
    clock: Annotated[
        Literal["real", "manual"],
        Meta(description="With `manual`, time stands still until `/clock` moves it."),
    ] = "real"


class _HostedResult(Shape, frozen=True, kw_only=True):
    """What the host adds to a game's result."""

    ranks: Annotated[
        tuple[int, ...] | UnsetType,
        Meta(description="Each seat's place, from 1. Those who tie share one, as in 1, 1, 3."),
    ] = UNSET
    bot_played_for: Annotated[
        tuple[int, ...] | UnsetType,
        Meta(description="The people's seats that a bot played for a time. Left out if unknown."),
    ] = UNSET


class Result(_HostedResult, frozen=True):
    winners: tuple[int, ...]

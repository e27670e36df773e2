"""Everything that can be done to a match. The log keeps these, and they replay it."""

from typing import Annotated

from msgspec import Meta

from service.games.shapes import Input, Level, SeatNumber
from service.matches.placeholders import GameAction

MAX_ADVANCE_SECONDS = 366 * 24 * 3600

_Moment = Annotated[int, Meta(ge=0, le=2**47, description="Milliseconds since 1970.")]


class _Command(Input, frozen=True, tag_field="type", omit_defaults=True):
    pass


class Act(_Command, frozen=True, tag="act"):
    """A seat acts. `bot` is true if the service chose the action."""

    seat: SeatNumber
    action: GameAction
    bot: bool = False


class Expire(_Command, frozen=True, tag="expire"):
    """A question's deadline passes."""

    question: str


class Resolve(_Command, frozen=True, tag="resolve"):
    """A worker settles a ranking or a tie."""


class Join(_Command, frozen=True, tag="join"):
    """A person takes the first open seat."""


class Vacate(_Command, frozen=True, tag="vacate"):
    """A seat in the lobby becomes open again."""

    seat: SeatNumber
    kicked: bool = False


class Start(_Command, frozen=True, tag="start"):
    """The open seats are given to bots of this level or, with none, taken away."""

    bots: Level | None = None


class Abort(_Command, frozen=True, tag="abort"):
    """The app ends the match with no result."""


class Advance(_Command, frozen=True, tag="advance"):
    """A sandbox's clock moves on."""

    milliseconds: Annotated[int, Meta(ge=0, le=MAX_ADVANCE_SECONDS * 1000)]


class Extend(_Command, frozen=True, tag="extend"):
    """The time of an outage is given back."""

    start: _Moment
    end: _Moment


class AskHint(_Command, frozen=True, tag="hint"):
    """A seat asks for a hint."""

    seat: SeatNumber


class Reissue(_Command, frozen=True, tag="reissue"):
    """A seat gets a new token."""

    seat: SeatNumber


class Erase(_Command, frozen=True, tag="erase"):
    """A seat's name and player id are erased."""

    seat: SeatNumber


class Rematch(_Command, frozen=True, tag="rematch"):
    """The same table plays again, in this new match."""

    match_id: str


Command = (
    Act
    | Expire
    | Resolve
    | Join
    | Vacate
    | Start
    | Abort
    | Advance
    | Extend
    | AskHint
    | Reissue
    | Erase
    | Rematch
)

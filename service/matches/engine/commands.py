"""Everything that can be done to a match. The log keeps these, and they replay it."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from service.decoding import convert
from service.errors import invalid
from service.games.contract import Ruling
from service.games.registry import GAMES
from service.games.shapes import Action, Input, Level, Resign, SeatNumber
from service.matches.engine.placeholders import GameAction, OptionsOfAnyGame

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


class Accept(_Command, frozen=True, tag="accept"):
    """An invited person accepts."""

    seat: SeatNumber


class TakeOver(_Command, frozen=True, tag="take_over"):
    """A latecomer takes a bot's seat."""

    seat: SeatNumber


class HandBack(_Command, frozen=True, tag="hand_back"):
    """A latecomer's seat goes back to its bot."""

    seat: SeatNumber
    kicked: bool = False


class SetOptions(_Command, frozen=True, tag="set_options"):
    """A lobby's options are replaced, by this seat or, with none, by the app."""

    options: OptionsOfAnyGame
    by: SeatNumber | None = None


class Rename(_Command, frozen=True, tag="rename"):
    """A seat gets another name."""

    seat: SeatNumber


class Hide(_Command, frozen=True, tag="hide"):
    """What a seat wrote is withheld, or shown again."""

    seat: SeatNumber
    hidden: bool


class NewCode(_Command, frozen=True, tag="new_code"):
    """The join code is replaced."""


class SetMetadata(_Command, frozen=True, tag="set_metadata"):
    """The app replaces its own data about the match."""


class Start(_Command, frozen=True, tag="start"):
    """The open seats are given to bots of this level or, with none, taken away."""

    bots: Level | None = None


class Abort(_Command, frozen=True, tag="abort"):
    """The app, or the host, ends the match with no result."""

    by_host: bool = False
    idle: Annotated[bool, Meta(description="A kept match was quiet for too long.")] = False


class Dismiss(_Command, frozen=True, tag="dismiss"):
    """The host, or the app, makes a seat resign."""

    seat: SeatNumber
    no_show: Annotated[bool, Meta(description="Parlour did, as the seat never played.")] = False


class Rule(_Command, frozen=True, tag="rule"):
    """The umpire rules."""

    ruling: Ruling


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
    | Accept
    | TakeOver
    | HandBack
    | SetOptions
    | Rename
    | Hide
    | NewCode
    | SetMetadata
    | Dismiss
    | Rule
)


@cache
def action_shapes(game: str) -> dict[str, type[Action]]:
    """Return a game's actions by their `type`."""
    shapes: list[type[Action]] = [*GAMES[game].shapes.actions, Resign]
    return {str(shape.__struct_config__.tag): shape for shape in shapes}


def read_action(game: str, value: object) -> Action:
    """Convert plain JSON to one of a game's actions, or raise a 422."""
    shapes = action_shapes(game)
    kind = value.get("type") if isinstance(value, dict) else None
    if not (isinstance(kind, str) and kind in shapes):
        raise invalid("type", f"Must be one of: {', '.join(shapes)}.")
    return convert(value, shapes[kind])

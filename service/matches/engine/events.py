"""What can happen to a match of any game."""

from typing import Annotated

from msgspec import Meta

from service.games.registry import GAMES
from service.games.shapes import Event, Level, Resigned
from service.matches.engine.placeholders import GameResult
from service.matches.engine.record import AbortReason


class MatchCreated(Event, frozen=True, tag="match_created"):
    """Always the first event. `seed_hash` is the SHA-256 of the seed."""

    seats: int
    seed_hash: str


class SeatTaken(Event, frozen=True, tag="seat_taken"):
    """A person or a bot took an open seat. Names are in the view, never in events."""

    seat: int
    bot: Level | None


class SeatOpened(Event, frozen=True, tag="seat_opened"):
    """Somebody left their seat, or was kicked from it. In play, its bot takes it again."""

    seat: int
    kicked: bool


class InvitationAccepted(Event, frozen=True, tag="invitation_accepted"):
    """An invited person will play."""

    seat: int


class OptionsChanged(Event, frozen=True, tag="options_changed"):
    """The lobby has other options, which are in the view."""

    invited: Annotated[tuple[int, ...], Meta(description="The seats that must now accept.")]


class SeatRenamed(Event, frozen=True, tag="seat_renamed"):
    """A seat has another name, which is in the view."""

    seat: int


class SeatHidden(Event, frozen=True, tag="seat_hidden"):
    """What a seat wrote is now withheld, or shown again. Drop the copies that you hold."""

    seat: int
    hidden: bool


class SeatDismissed(Event, frozen=True, tag="seat_dismissed"):
    """A seat was made to resign: by the host or the app, or for never coming to a paired match."""

    seat: int


class CodeChanged(Event, frozen=True, tag="code_changed"):
    """The old join code stopped working."""


class MetadataChanged(Event, frozen=True, tag="metadata_changed"):
    """The app changed its own data about the match."""


class MatchStarted(Event, frozen=True, tag="match_started"):
    """Play began."""

    seats: Annotated[
        tuple[int, ...], Meta(description="For each seat, the number that it had in the lobby.")
    ]


class DeadlinePassed(Event, frozen=True, tag="deadline_passed"):
    """Time ran out on these seats."""

    wanted: str
    seats: tuple[int, ...]


class DeadlinesExtended(Event, frozen=True, tag="deadlines_extended"):
    """The service was out for this long, and the running deadlines got that time back."""

    seconds: float


class ClockAdvanced(Event, frozen=True, tag="clock_advanced"):
    """A sandbox's clock was moved on."""

    seconds: float


class HintRequested(Event, frozen=True, tag="hint_requested"):
    """A seat asked for a hint. It alone can read the answer."""

    seat: int


class TokenReissued(Event, frozen=True, tag="token_reissued"):
    """A seat's old token stopped working."""

    seat: int


class PlayerErased(Event, frozen=True, tag="player_erased"):
    """A seat's name and player id were erased."""

    seat: int


class ResolvingBegan(Event, frozen=True, tag="resolving_began"):
    """Play stopped, for a worker to settle a ranking or a tie."""


class MatchFinished(Event, frozen=True, tag="match_finished"):
    """The match has its result."""

    result: GameResult


class MatchAborted(Event, frozen=True, tag="match_aborted"):
    """The match ended with no result."""

    reason: AbortReason


class RematchCreated(Event, frozen=True, tag="rematch_created"):
    """The same table is playing again. Each seat's token works in the new match too."""

    match_id: str


COMMON: tuple[type[Event], ...] = (
    MatchCreated,
    SeatTaken,
    SeatOpened,
    MatchStarted,
    DeadlinePassed,
    DeadlinesExtended,
    ClockAdvanced,
    HintRequested,
    TokenReissued,
    PlayerErased,
    Resigned,
    ResolvingBegan,
    MatchFinished,
    MatchAborted,
    RematchCreated,
    InvitationAccepted,
    OptionsChanged,
    SeatRenamed,
    SeatHidden,
    CodeChanged,
    MetadataChanged,
    SeatDismissed,
)


def every_shape() -> list[type[Event]]:
    return [*COMMON, *(event for game in GAMES.values() for event in game.shapes.events)]


def type_of(event: type[Event]) -> str:
    return str(event.__struct_config__.tag)

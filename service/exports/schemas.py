"""An ended match, whole: all that is needed to replay it and check it."""

from typing import Annotated, Literal

from msgspec import Meta

from service.games.decks.deck import Deck
from service.games.shapes import MAX_SEATS, Input, Level, SeatNumber, Time
from service.matches.engine import commands
from service.matches.engine.placeholders import (
    GameId,
    Options,
    ResultOrNone,
    SandboxOrNone,
    ShownEvent,
    StateOrNone,
)
from service.matches.views import SeatView

SeatKind = Literal["person", "open"] | Level


class ExportStep(Input, frozen=True):
    """A command, and the events that it caused, with nothing hidden."""

    at: Time
    command: Annotated[
        commands.Command | None, Meta(description="Null in the first step: the match's creation.")
    ]
    events: list[ShownEvent]


class ExportedLaterDeck(Input, frozen=True):
    """A deck, without its answers."""

    id: str
    deck: Deck
    has_bank: bool


class Export(Input, frozen=True):
    """A match that has ended. `parlour verify` replays it."""

    format: Literal[1]
    id: str
    game: GameId
    seed: str
    seed_hash: str
    asked_options: Annotated[Options, Meta(description="As they were when it was created.")]
    asked_seats: Annotated[list[SeatKind], Meta(max_length=MAX_SEATS)]
    sandbox: SandboxOrNone
    deck: Annotated[Deck | None, Meta(description="The match's cards, without answers.")]
    has_bank: bool
    steps: Annotated[list[ExportStep], Meta(min_length=1)]
    status: Literal["finished", "aborted"]
    version: int
    options: Options
    seats: list[SeatView]
    state: StateOrNone
    result: ResultOrNone
    asked_invited: Annotated[
        tuple[SeatNumber, ...], Meta(description="The seats that were invited at its creation.")
    ] = ()
    later_decks: Annotated[
        tuple[ExportedLaterDeck, ...], Meta(description="Those that a change of options named.")
    ] = ()

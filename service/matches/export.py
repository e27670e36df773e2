"""An ended match, whole: all that is needed to replay it and check it."""

from typing import Annotated, Literal

from msgspec import Meta

from service import times
from service.games.chance import seed_hash
from service.games.decks.deck import Deck
from service.games.shapes import MAX_SEATS, Input, Level, Time
from service.matches import commands, history, log, views
from service.matches.placeholders import (
    GameId,
    Options,
    ResultOrNone,
    SandboxOrNone,
    ShownEvent,
    StateOrNone,
)
from service.matches.visits import Visit
from service.refusals import Refusal

SeatKind = Literal["person", "open"] | Level


class ExportStep(Input, frozen=True):
    """A command, and the events that it caused, with nothing hidden."""

    at: Time
    command: Annotated[
        commands.Command | None, Meta(description="Null in the first step: the match's creation.")
    ]
    events: list[ShownEvent]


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
    seats: list[views.SeatView]
    state: StateOrNone
    result: ResultOrNone


def export(visit: Visit) -> Export:
    glimpse, store = visit.look(), visit.parlour.store
    match, table = glimpse.match, glimpse.match.table
    if table.status != "finished" and table.status != "aborted":
        raise Refusal("match_not_over", "An export shows the seed, so it waits for the end.")
    origin = history.origin_of(store, match)
    steps: list[ExportStep] = []
    for number, entry in log.read(store, match.id, 0, table.version):
        if entry.command or not steps:
            steps.append(ExportStep(times.shown(entry.at), entry.command, []))
        steps[-1].events.append(entry.whole(number))
    return Export(
        format=1,
        id=match.id,
        game=match.game,
        seed=match.seed,
        seed_hash=seed_hash(match.seed),
        asked_options=origin.setup.options,
        asked_seats=[s.bot or ("open" if s.open else "person") for s in origin.seats],
        sandbox=origin.setup.sandbox,
        deck=origin.setup.deck,
        has_bank=origin.setup.has_bank,
        steps=steps,
        status=table.status,
        version=table.version,
        options=table.options,
        seats=views.seats(match, glimpse.seat, glimpse.viewer.owner),
        state=views.state(match.rules, table, None),
        result=views.result(match.rules, table),
    )

"""What a caller sees of a match. Pictures, hints and bots get their sight from here too."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from service import times
from service.games.chance import seed_hash
from service.games.contract import AnyGame, Finished
from service.games.shapes import Action, Level, Result, Shape, Time
from service.matches.placeholders import GameAction, GameId, Options, ResultOrNone, StateOrNone
from service.matches.record import AbortReason, AnyMatch, AnyTable, Status
from service.matches.visits import Glimpse


class SeatView(Shape, frozen=True):
    """A person, a bot, or an open seat."""

    seat: int
    name: Annotated[str | None, Meta(description="Null while open, and once erased.")]
    bot: Level | None
    open: bool
    resigned: bool
    player_id: Annotated[str | None, Meta(description="Shown to the app and to the seat itself.")]


class Match(Shape, frozen=True):
    """A match, as the caller may see it."""

    id: str
    game: GameId
    status: Status
    version: Annotated[int, Meta(description="The number of the latest event.")]
    you: Annotated[int | None, Meta(description="The caller's seat. Null for a spectator.")]
    seats: list[SeatView]
    waiting_for: list[int]
    deadline: Annotated[Time | None, Meta(description="The earliest that is running.")]
    server_time: Annotated[Time, Meta(description="The time on the match's clock.")]
    state: Annotated[StateOrNone, Meta(description="Null until the match starts.")]
    legal_actions: Annotated[
        Sequence[GameAction], Meta(description="The caller's, ready to post. Never `resign`.")
    ]
    result: ResultOrNone
    abort_reason: AbortReason | None
    options: Options
    sandbox: bool
    private: bool
    listed: bool
    join_code: Annotated[
        str | None, Meta(description="While seats are open. A spectator sees it only if listed.")
    ]
    host: Annotated[
        int | None, Meta(description="While seats are open: the seat that may start and kick.")
    ]
    seed_hash: Annotated[str, Meta(description="The SHA-256 of the seed, in hex.")]
    seed: Annotated[
        str | None, Meta(description="Once play has ended. A sandbox's own is only in the export.")
    ]
    created_at: Time
    rematch: Annotated[str | None, Meta(description="The id of the match that followed.")]
    rematch_of: str | None


class CreatedMatch(Match, frozen=True):
    """A new match."""

    tokens: Annotated[
        list[str | None], Meta(description="One a seat, shown once. Null for a bot or open seat.")
    ]


class JoinedMatch(Match, frozen=True):
    """A match, as the holder of a new token sees it."""

    token: Annotated[str, Meta(description="The seat's token, shown once.")]


def view(glimpse: Glimpse, shape: type[Match] = Match, *more: object) -> Match:
    """`more` fills the fields that `shape` adds."""
    match, viewer, at = glimpse
    table, seat = match.table, glimpse.seat
    inside = viewer.owner or seat is not None or shape is CreatedMatch
    return shape(
        match.id,
        match.game,
        table.status,
        table.version,
        seat,
        seats(match, seat, viewer.owner),
        table.waiting_for,
        times.shown_if_any(table.deadline),
        times.shown(at),
        state(match.rules, table, seat),
        () if seat is None or seat in table.stand_ins else legal_actions(match, seat),
        result(match.rules, table),
        table.abort_reason,
        table.options,
        match.clock is not None,
        match.private,
        match.listed,
        join_code(match, inside),
        table.host if table.status == "waiting" else None,
        seed_hash(match.seed),
        match.seed if table.over and not match.seeded else None,
        times.shown(match.created),
        table.rematch,
        match.rematch_of,
        *more,
    )


def state(game: AnyGame, table: AnyTable, seat: int | None) -> Shape | None:
    if table.state is None:
        return None
    if table.status == "aborted":
        deadlines: dict[str, str] = _Stopped(times.shown(table.at))
    else:
        deadlines = {each.name: times.shown(each.due) for each in table.questions if each.due}
    return game.view(table.state, seat, deadlines)


class _Stopped(dict[str, str]):
    """The deadlines of an aborted match: whatever was running has run out."""

    def __init__(self, at: str) -> None:
        self._at = at

    def __missing__(self, question: str) -> str:
        return self._at


def legal_actions(match: AnyMatch, seat: int) -> Sequence[Action]:
    table = match.table
    if table.status != "active" or (table.seats[seat].resigned and seat not in table.stand_ins):
        return ()
    return match.rules.legal_actions(table.state, seat)


def result(game: AnyGame, table: AnyTable) -> Result | None:
    if table.status != "finished":
        return None
    finished = game.status(table.state)
    assert isinstance(finished, Finished)
    return finished.result


def join_code(match: AnyMatch, inside: bool) -> str | None:
    return match.code if match.table.status == "waiting" and (inside or match.listed) else None


def seats(match: AnyMatch, you: int | None, owner: bool) -> list[SeatView]:
    shown = []
    for number, seat in enumerate(match.table.seats):
        guest = match.guest_in(number)
        name = guest.name if guest else _bot_name(match, number) if seat.bot else None
        player_id = guest.player_id if guest and (owner or number == you) else None
        shown.append(SeatView(number, name, seat.bot, seat.open, seat.resigned, player_id))
    return shown


def _bot_name(match: AnyMatch, number: int) -> str:
    level = match.table.seats[number].bot
    alike = [other for other, seat in enumerate(match.table.seats) if seat.bot == level]
    name = f"{level} bot".capitalize()
    return f"{name} {alike.index(number) + 1}" if len(alike) > 1 else name

"""What a caller sees of a match. Pictures, hints and bots get their sight from here too."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from service import times
from service.games.chance import seed_hash
from service.games.contract import AnyGame, Finished
from service.games.sealed import encode
from service.games.shapes import Action, Level, Result, Shape, Time
from service.matches.access import Snapshot
from service.matches.engine.log import Entry
from service.matches.engine.placeholders import (
    GameAction,
    GameId,
    Options,
    ResultOrNone,
    StateOrNone,
)
from service.matches.engine.record import AbortReason, AnyMatch, AnyTable, OutReason, Status
from service.matches.engine.referee import whole_result
from service.matches.names import told_apart
from service.pacing import paced

Metadata = Annotated[
    dict[str, str] | None, Meta(description="The app's own data. Null for anybody else.")
]


class SeatView(Shape, frozen=True):
    """A person, a bot, or an open seat."""

    seat: int
    name: Annotated[str | None, Meta(description="Null while open, and once erased.")]
    bot: Level | None
    open: bool
    resigned: bool
    player_id: Annotated[str | None, Meta(description="Shown to the app and to the seat itself.")]
    display_name: Annotated[
        str | None, Meta(description="The name, numbered if it looks like an earlier seat's.")
    ] = None
    invited: Annotated[bool, Meta(description="The match waits for it to accept.")] = False
    hidden: Annotated[bool, Meta(description="What it wrote is withheld from others.")] = False
    handle: Annotated[
        str | None, Meta(description="What others know its player by, and can invite them by.")
    ] = None
    out: Annotated[
        OutReason | None,
        Meta(description="Why it is `resigned`. Null if it is not, or if it left in release 1.0."),
    ] = None


class EndingAction(Shape, frozen=True):
    """A legal action that would end the match."""

    action: GameAction
    reason: Annotated[str, Meta(description="The `reason` that the result would have.")]
    winners: tuple[int, ...]


AttemptStatus = Literal["open", "solved", "failed"]


class PuzzleAttempt(Shape, frozen=True):
    """The puzzle that a match was made from, and how seat 0 is doing at it."""

    id: str
    status: AttemptStatus
    turns: Annotated[int, Meta(description="How many of its own turns seat 0 has, in all.")]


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
        str | None, Meta(description="While it can be joined. A spectator sees it only if listed.")
    ]
    host: Annotated[
        int | None,
        Meta(description="The seat in charge: while it can be joined, or with `host_controls`."),
    ]
    seed_hash: Annotated[str, Meta(description="The SHA-256 of the seed, in hex.")]
    seed: Annotated[
        str | None, Meta(description="Once play has ended. A sandbox's own is only in the export.")
    ]
    created_at: Time
    rematch: Annotated[str | None, Meta(description="The id of the match that followed.")]
    rematch_of: str | None
    rematch_rule: Annotated[str, Meta(description="`any`, `all` or `off`.")]
    joins: Annotated[str, Meta(description="Who can use the join code: `anyone`, or the `app`.")]
    late_joins: bool
    expires_at: Annotated[
        Time | None, Meta(description="If it has not started by this time, it is removed.")
    ]
    metadata: Metadata
    rated: bool
    keep: Annotated[bool, Meta(description="It can be read until it is deleted.")]
    chat: bool
    tournament_id: str | None
    ending_actions: Annotated[
        list[EndingAction], Meta(description="Those of `legal_actions` that would end the match.")
    ]
    puzzle: PuzzleAttempt | None


class CreatedMatch(Match, frozen=True):
    """A new match."""

    tokens: Annotated[
        list[str | None], Meta(description="One a seat, shown once. Null for a bot or open seat.")
    ]


class JoinedMatch(Match, frozen=True):
    """A match, as the holder of a new token sees it."""

    token: Annotated[str, Meta(description="The seat's token, shown once.")]


_RECENT_VIEWS = 64
_encoded: dict[object, bytes] = {}


def encoded(snapshot: Snapshot) -> bytes:
    """Return a view as JSON. One commit's answer and streams build each viewer's only once."""
    match, viewer, at = snapshot
    key = match.id, match.table.version, match.touched, at, viewer, *match.guests.values()
    key += (match.edits,)  # A view of the past has today's names, code and hidden seats.
    if (found := _encoded.get(key)) is None:
        if len(_encoded) >= _RECENT_VIEWS:
            _encoded.clear()
        found = _encoded[key] = encode(view(snapshot))
    return found


def view(snapshot: Snapshot, shape: type[Match] = Match, *more: object) -> Match:
    """Return what the viewer may see. `more` fills the fields that `shape` adds."""
    match, viewer, at = snapshot
    table, seat = match.table, snapshot.seat
    app, terms = viewer.sees_as_app, match.terms
    shown = state(match.rules, table, seat)
    if shown and (withheld := snapshot.withheld):
        shown = match.rules.withheld_view(table.state, shown, withheld)
    inside = app or seat is not None or shape is CreatedMatch
    legal = () if seat is None or seat in table.stand_ins else legal_actions(match, seat)
    ending = match.rules.ending_actions(table.state, legal) if legal else ()
    return shape(
        match.id,
        match.game,
        table.status,
        table.version,
        seat,
        seats(match, seat, app),
        table.waiting_for,
        times.shown_if_any(table.deadline),
        times.shown(at),
        shown,
        legal,
        result(match.rules, table),
        table.abort_reason,
        table.options,
        match.clock is not None,
        match.private,
        match.listed,
        join_code(match, inside),
        table.host if match.takes_joins or (match.has_host_controls and not table.over) else None,
        seed_hash(match.seed),
        match.seed if table.over and not match.seeded else None,
        times.shown(match.created),
        table.rematch,
        match.rematch_of,
        terms.rematch,
        terms.joins,
        terms.late_joins,
        times.shown_if_any(match.must_start_by),
        terms.metadata if app else None,
        terms.rated,
        terms.keep,
        terms.chat,
        match.tournament,
        [EndingAction(*each) for each in ending],
        _puzzle(match),
        *more,
    )


def _puzzle(match: AnyMatch) -> PuzzleAttempt | None:
    attempt, table = match.terms.puzzle, match.table
    if attempt is None:
        return None
    if table.status == "aborted" or (attempt.lost_at and attempt.lost_at <= table.version):
        return PuzzleAttempt(attempt.id, "failed", attempt.turns)
    # The win is still forced, so if play has stopped it has been won.
    return PuzzleAttempt(
        attempt.id, "open" if table.status == "active" else "solved", attempt.turns
    )


def events(snapshot: Snapshot, entries: Iterable[tuple[int, Entry]]) -> list[dict[str, Any]]:
    """Return numbered log entries as the viewer may see them."""
    match, seat = snapshot.match, snapshot.seat
    left = None if seat is None else match.terms.hidden_until.get(seat)
    # A hidden latecomer's secrets do not pass to the next one.
    shown = [entry.shown(n, None if left and n <= left.version else seat) for n, entry in entries]
    if withheld := snapshot.withheld:
        state = match.table.state
        return [match.rules.withheld_event(state, each, withheld) for each in paced(shown)]
    return shown


def state(game: AnyGame, table: AnyTable, seat: int | None) -> Shape | None:
    if table.state is None:
        return None
    running = {each.name: times.shown(each.due) for each in table.questions if each.due}
    return game.view(table.state, seat, _Deadlines(running, table.at))


class _Deadlines(dict[str, str]):
    """Deadlines by question. One that is not running, as in an aborted match, has run out."""

    def __init__(self, running: dict[str, str], at: int) -> None:
        super().__init__(running)
        self._at = at

    def __missing__(self, question: str) -> str:
        return times.shown(self._at)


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
    return whole_result(game, table, finished.result)


def join_code(match: AnyMatch, inside: bool) -> str | None:
    return match.code if match.takes_joins and (inside or match.listed) else None


def seats(match: AnyMatch, you: int | None, owner: bool) -> list[SeatView]:
    table, hidden = match.table, match.hidden
    guests = [match.guest_in(number) for number in range(len(table.seats))]
    names = tuple(guest.name if guest else _bot_name(match, n) for n, guest in enumerate(guests))
    shown = []
    for number, display_name in enumerate(told_apart(names)):
        seat, guest = table.seats[number], guests[number]
        player_id = guest.player_id if guest and (owner or number == you) else None
        facts = seat.bot, seat.open, seat.resigned, player_id, display_name, seat.invited
        more = number in hidden, guest.handle if guest else None, seat.out
        shown.append(SeatView(number, names[number], *facts, *more))
    return shown


def _bot_name(match: AnyMatch, number: int) -> str | None:
    seats, given = match.table.seats, match.terms.bot_names
    level, label = seats[number].bot, seats[number].label
    if level is None or label in given:
        return None if level is None or label is None else given[label]
    alike = [n for n, seat in enumerate(seats) if seat.bot == level and seat.label not in given]
    name = f"{level} bot".capitalize()
    return f"{name} {alike.index(number) + 1}" if len(alike) > 1 else name

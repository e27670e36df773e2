"""Lists of matches, paged by cursor."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated, TypeVar

from msgspec import Meta

from service import times
from service.auth.callers import Caller
from service.errors import NoSuchMatch
from service.games.shapes import Shape, Time
from service.matches import indexes, repository, transaction, views
from service.matches.engine.record import AnyMatch, Status
from service.pacing import paced
from service.runtime import Runtime
from service.storage import listings
from service.storage.keys import Listing

T = TypeVar("T")

CURSOR = re.compile(r"(?:([0-9]{1,16})-)?([0-9a-v]{24})")
# A filter with no index of its own reads at most this many batches for one page.
_BATCHES = 10


class MatchSummary(Shape, frozen=True):
    """A match in a list."""

    id: str
    game: str
    status: Status
    version: int
    seats: list[views.SeatView]
    waiting_for: list[int]
    deadline: Time | None
    winners: Annotated[tuple[int, ...] | None, Meta(description="Null until it has finished.")]
    join_code: str | None
    created_at: Time
    metadata: views.Metadata
    you: Annotated[int | None, Meta(description="In a list of one player's matches, their seat.")]
    rated: bool


class MatchPage(Shape, frozen=True):
    """Matches, newest first. A page may be short: the list ends when `next_cursor` is null."""

    matches: list[MatchSummary]
    next_cursor: str | None


class Turn(Shape, frozen=True):
    """A match that waits for the player. For an invitation, `wanted` is `accept`."""

    match_id: str
    game: str
    version: int
    seat: int
    wanted: str
    since: Time
    deadline: Time | None
    seats: list[views.SeatView]
    metadata: Annotated[dict[str, str], Meta(description="Empty for a player's token.")]


class Inbox(Shape, frozen=True):
    """Soonest deadline first; then turns with none, the longest waiting first."""

    turns: list[Turn]
    next_cursor: str | None


Batch = Callable[[str | None, int], list[str]]
"""Returns the cursors of the items that follow a cursor. Each ends with a match's id."""


def of_app(
    runtime: Runtime, caller: Caller, cursor: str | None, limit: int, **only: str | None
) -> MatchPage:
    """List an app's matches, or one player's. Open mode sees them only as a spectator does."""
    app, owner, game, status = caller.acting_app, bool(caller.app), only["game"], only["status"]
    player_id = only["player_id"]

    def shown(match: AnyMatch) -> MatchSummary | None:
        wanted = game in (None, match.game) and status in (None, match.table.status)
        you = None if player_id is None else match.table.seat_of(match.guest_of(player_id))
        may_see = owner or you is not None or not match.private
        return _summary(match, owner, you) if wanted and may_see else None

    listing = indexes.of_app(app, game, status)
    if player_id is not None:
        listing = indexes.of_player(app, player_id)
    return MatchPage(*_page(runtime, _newest(runtime, listing), shown, cursor, limit))


def lobby(
    runtime: Runtime, caller: Caller, game: str | None, cursor: str | None, limit: int
) -> MatchPage:
    def shown(match: AnyMatch) -> MatchSummary | None:
        return _summary(match, bool(caller.app)) if match.table.status == "waiting" else None

    batch = _newest(runtime, indexes.lobby(caller.acting_app, game))
    return MatchPage(*_page(runtime, batch, shown, cursor, limit))


def inbox(
    runtime: Runtime,
    caller: Caller,
    player_id: str,
    game: str | None,
    cursor: str | None,
    limit: int,
) -> Inbox:
    app, owner = caller.acting_app, bool(caller.app)

    def batch(cursor: str | None, count: int) -> list[str]:
        parts = CURSOR.fullmatch(cursor or "")
        after = (int(parts[1] or 0), parts[2]) if parts else (0, "")
        found = listings.soonest(runtime.store, indexes.inbox(app, player_id), after, count)
        return [f"{score}-{match_id}" for score, match_id in found]

    def shown(match: AnyMatch) -> Turn | None:
        for seat, asked in indexes.awaited(match).items():
            guest = match.guest_in(seat)
            if guest and guest.player_id == player_id and game in (None, match.game):
                since, deadline = times.shown(asked.since), times.shown_if_any(asked.due)
                seats, version = views.seats(match, seat, owner), match.table.version
                facts = version, seat, asked.wanted, since, deadline, seats
                return Turn(match.id, match.game, *facts, match.terms.metadata if owner else {})
        return None

    turns, next_cursor = _page(runtime, batch, shown, cursor, limit)
    # A deadline that fired while the page was read may have moved its match.
    unique = {turn.match_id: turn for turn in turns}.values()
    return Inbox(sorted(unique, key=lambda t: (not t.deadline, t.deadline or t.since)), next_cursor)


def _newest(runtime: Runtime, listing: Listing) -> Batch:
    return lambda cursor, count: listings.newest(runtime.store, listing, cursor, count)


def _page(
    runtime: Runtime,
    batch: Batch,
    shown: Callable[[AnyMatch], T | None],
    cursor: str | None,
    limit: int,
) -> tuple[list[T], str | None]:
    items: list[T] = []
    for _ in range(_BATCHES):
        cursors = batch(cursor, limit + 1)
        for place, match in enumerate(load_each(runtime, [each[-24:] for each in cursors[:limit]])):
            cursor = cursors[place]
            if match and (item := shown(match)):
                items.append(item)
            if len(items) == limit:
                return items, cursor if cursors[place + 1 :] else None
        if len(cursors) <= limit:
            return items, None
    return items, cursor


def load_each(runtime: Runtime, ids: list[str]) -> Iterator[AnyMatch | None]:
    """Yield each match as it is now, or None for one that is gone or is the archive's."""
    for match_id, loaded in paced(zip(ids, repository.load_many(runtime.store, ids), strict=True)):
        match = None
        with suppress(NoSuchMatch):
            try:
                txn = transaction.begin(runtime, loaded)
                match = None if txn.expired else txn.match
            except transaction.Conflict:
                match = transaction.current(runtime, match_id)
        yield match


def _summary(match: AnyMatch, owner: bool, you: int | None = None) -> MatchSummary:
    table, result = match.table, views.result(match.rules, match.table)
    return MatchSummary(
        id=match.id,
        game=match.game,
        status=table.status,
        version=table.version,
        seats=views.seats(match, you, owner),
        waiting_for=table.waiting_for,
        deadline=times.shown_if_any(table.deadline),
        winners=result.winners if result else None,
        join_code=views.join_code(match, owner or you is not None),
        created_at=times.shown(match.created),
        metadata=match.terms.metadata if owner else None,
        you=you,
        rated=match.terms.rated,
    )

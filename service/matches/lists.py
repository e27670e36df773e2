"""Lists of matches, paged by cursor."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated, TypeVar

from msgspec import Meta

from service import times
from service.games.shapes import Shape, Time
from service.matches import indexes, views
from service.matches.changing import Conflict, current, up_to_date
from service.matches.record import AnyMatch, Status
from service.parlour import Parlour
from service.refusals import NoSuchMatch
from service.store import keys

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


class MatchPage(Shape, frozen=True):
    """Matches, newest first. A page may be short: the list ends when `next_cursor` is null."""

    matches: list[MatchSummary]
    next_cursor: str | None


class Turn(Shape, frozen=True):
    """A match that waits for the player."""

    match_id: str
    game: str
    version: int
    seat: int
    wanted: str
    since: Time
    deadline: Time | None
    seats: list[views.SeatView]


class Inbox(Shape, frozen=True):
    """Soonest deadline first; then turns with none, the longest waiting first."""

    turns: list[Turn]
    next_cursor: str | None


Batch = Callable[[str | None, int], list[str]]
"""The cursors of the items that follow a cursor. Each ends with a match's id."""


def of_app(
    parlour: Parlour,
    app: str,
    owner: bool,
    game: str | None,
    status: Status | None,
    player_id: str | None,
    cursor: str | None,
    limit: int,
) -> MatchPage:
    """Without the app's key, as in open mode, a list shows what a spectator could see."""

    def shown(match: AnyMatch) -> MatchSummary | None:
        wanted = game in (None, match.game) and status in (None, match.table.status)
        return _summary(match, owner) if wanted and (owner or not match.private) else None

    listing = keys.matches_of_app(app, game, status)
    if player_id is not None:
        listing = keys.matches_of_player(app, player_id)
    return MatchPage(*_page(parlour, _newest(parlour, listing), shown, cursor, limit))


def lobby(
    parlour: Parlour, app: str, owner: bool, game: str | None, cursor: str | None, limit: int
) -> MatchPage:
    def shown(match: AnyMatch) -> MatchSummary | None:
        return _summary(match, owner) if match.table.status == "waiting" else None

    return MatchPage(*_page(parlour, _newest(parlour, keys.lobby(app, game)), shown, cursor, limit))


def inbox(
    parlour: Parlour, app: str, player_id: str, game: str | None, cursor: str | None, limit: int
) -> Inbox:
    def batch(cursor: str | None, count: int) -> list[str]:
        parts = CURSOR.fullmatch(cursor or "")
        after = (int(parts[1] or 0), parts[2]) if parts else (0, "")
        found = parlour.store.listings.soonest(keys.inbox(app, player_id), after, count)
        return [f"{score}-{match_id}" for score, match_id in found]

    def shown(match: AnyMatch) -> Turn | None:
        for seat, asked in indexes.turns(match).items():
            guest = match.guest_in(seat)
            if guest and guest.player_id == player_id and game in (None, match.game):
                since, deadline = times.shown(asked.since), times.shown_if_any(asked.due)
                seats, version = views.seats(match, seat, owner=True), match.table.version
                return Turn(
                    match.id, match.game, version, seat, asked.wanted, since, deadline, seats
                )
        return None

    turns, next_cursor = _page(parlour, batch, shown, cursor, limit)
    # A deadline that fired while the page was read may have moved its match.
    unique = {turn.match_id: turn for turn in turns}.values()
    return Inbox(sorted(unique, key=lambda t: (not t.deadline, t.deadline or t.since)), next_cursor)


def _newest(parlour: Parlour, listing: keys.Listing) -> Batch:
    return lambda cursor, count: parlour.store.listings.newest(listing, cursor, count)


def _page(
    parlour: Parlour,
    batch: Batch,
    shown: Callable[[AnyMatch], T | None],
    cursor: str | None,
    limit: int,
) -> tuple[list[T], str | None]:
    items: list[T] = []
    for _ in range(_BATCHES):
        cursors = batch(cursor, limit + 1)
        for place, match in enumerate(_matches(parlour, [each[-24:] for each in cursors[:limit]])):
            cursor = cursors[place]
            if match and (item := shown(match)):
                items.append(item)
            if len(items) == limit:
                return items, cursor if cursors[place + 1 :] else None
        if len(cursors) <= limit:
            return items, None
    return items, cursor


def _matches(parlour: Parlour, ids: list[str]) -> Iterator[AnyMatch | None]:
    for match_id, loaded in zip(ids, parlour.store.matches.load_all(ids), strict=True):
        match = None
        with suppress(NoSuchMatch):
            try:
                match = up_to_date(parlour, loaded).match
            except Conflict:
                match = current(parlour, match_id)
        yield match


def _summary(match: AnyMatch, owner: bool) -> MatchSummary:
    table, result = match.table, views.result(match.rules, match.table)
    return MatchSummary(
        id=match.id,
        game=match.game,
        status=table.status,
        version=table.version,
        seats=views.seats(match, None, owner),
        waiting_for=table.waiting_for,
        deadline=times.shown_if_any(table.deadline),
        winners=result.winners if result else None,
        join_code=views.join_code(match, owner),
        created_at=times.shown(match.created),
    )

"""A player's results and totals in the database."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, select, update

from service import times
from service.auth import directory
from service.auth.callers import Caller
from service.players.notices import Addressed, PlayerEvent
from service.players.schemas import GameTotal, PlayerResult, ResultPage, ResultSeat
from service.ratings.repository import NO_CHANGE
from service.storage.sql.tables import players, result_seats, results, totals

_SEATS = result_seats.c
_WITH_RESULTS = select(result_seats, results).join(results, results.c.pk == _SEATS.result)


def _of_player(player: int) -> Select[Any]:
    theirs = _WITH_RESULTS.where(_SEATS.player == player, ~_SEATS.anonymous)
    return theirs.order_by(_SEATS.result.desc())


def page(
    connection: Connection,
    caller: Caller,
    player: int,
    cursor: str | None,
    limit: int,
    game: str | None = None,
    pool: str | None = None,
) -> ResultPage:
    query = _of_player(player)
    query = query.where(_SEATS.result < int(cursor)) if cursor else query
    query = query.where(results.c.game == game) if game else query
    query = query.where(results.c.pool == pool, results.c.rated) if pool else query
    found = connection.execute(query.limit(limit + 1)).all()
    rows = found[:limit]
    tables = _tables(connection, caller, [row.result for row in rows])
    shown = [
        PlayerResult(
            match_id=row.match_id,
            game=row.game,
            pool=row.pool,
            ended_at=times.shown(row.ended),
            seat=row.seat,
            rank=row.rank,
            seats=tables[row.result],
            rated=row.rated,
            unrated_because=row.unrated_because,
            rating_change=row.change,
            rating=row.rating,
            deviation=row.deviation,
        )
        for row in rows
    ]
    return ResultPage(shown, str(rows[-1].result) if found[limit:] else None)


def _tables(connection: Connection, caller: Caller, pks: list[int]) -> dict[int, list[ResultSeat]]:
    who = players.c.name, players.c.handle, players.c.player_id
    is_named = (players.c.pk == _SEATS.player) & ~_SEATS.anonymous
    query = select(result_seats, *who).outerjoin(players, is_named).where(_SEATS.result.in_(pks))
    found = defaultdict(list)
    for row in connection.execute(query.order_by(_SEATS.result, _SEATS.seat)):
        person = row.name, row.handle, caller.may_see(row.player_id)
        found[row.result].append(
            ResultSeat(row.seat, row.rank, row.resigned, row.bot, *person, row.change)
        )
    return found


def notices_of_match(connection: Connection, match_id: str) -> list[Addressed]:
    query = _WITH_RESULTS.add_columns(players.c.player_id).join(
        players, players.c.pk == _SEATS.player
    )
    rows = connection.execute(query.where(results.c.match_id == match_id))
    return [(row.player_id, _notice(row)) for row in rows if row.player_id]


def notices_since(
    connection: Connection, app: str, player_id: str, since: int, most: int
) -> list[PlayerEvent]:
    player = directory.by_id(connection, app, player_id)
    rows = connection.execute(_of_player(player.pk).limit(most)) if player else ()
    return [_notice(row) for row in rows if row.recorded > since]


def _notice(row: Row[Any]) -> PlayerEvent:
    about = row.match_id, row.game, row.seat
    return PlayerEvent(row.recorded, "result", *about, rank=row.rank, rating_change=row.change)


def totals_of(connection: Connection, player: int) -> list[GameTotal]:
    counts = select(totals.c.game, totals.c.matches, totals.c.wins).filter_by(player=player)
    return [GameTotal(*row) for row in connection.execute(counts.order_by("game"))]


def make_anonymous(connection: Connection, player: int) -> None:
    """Remove a player's totals and all that names them, and leave their places in the results."""
    connection.execute(delete(totals).filter_by(player=player))
    seats = update(result_seats).filter_by(player=player)
    connection.execute(seats.values(anonymous=True, **NO_CHANGE))
    nobody = {"player_id": None, "handle": None, "name": None, "created": 0}
    connection.execute(update(players).filter_by(pk=player).values(nobody))

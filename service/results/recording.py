"""Writing a finished match's result, its players' totals and their ratings, in one transaction."""

import hashlib
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from service.auth import directory
from service.matches import views
from service.matches.engine.record import AnyMatch
from service.ratings import repository as ratings
from service.ratings.arithmetic import Place, Rating, after_match
from service.storage.sql.database import upsert
from service.storage.sql.tables import players, result_seats, results, totals

MAX_RATED_A_DAY = 3
"""Matches between the same people, unless the app chose them."""

_DAY_MS = 24 * 3600 * 1000


def record(connection: Connection, match: AnyMatch, handles: Mapping[str, str], now: int) -> bool:
    """Record a finished match, under its app's lock. Returns False if it had been already."""
    if recorded := connection.scalar(select(results.c.pk).filter_by(match_id=match.id)):
        _hide_erased_seats(connection, recorded, match)
        return False
    table, result = match.table, views.result(match.rules, match.table)
    assert result and result.ranks
    ended = match.ended or match.touched
    seated = [_player_in(connection, match, seat, handles) for seat in range(len(table.seats))]
    company = _company(seated) if match.players_chose else None
    is_over_limit = company and _rated_lately(connection, company, ended) >= MAX_RATED_A_DAY
    rated, pool = match.terms.rated and not is_over_limit, match.rules.pool(table.options)
    row = {
        "match_id": match.id,
        "app": match.app,
        "game": match.game,
        "pool": pool,
        "ended": ended,
        "recorded": now,
        "rated": rated,
        "unrated_because": "daily_limit" if is_over_limit else None,
        "company": company,
    }
    pk = connection.execute(insert(results).values(row).returning(results.c.pk)).scalar_one()
    places = [
        Place(*each) for each in zip(result.ranks, (s.resigned for s in table.seats), strict=True)
    ]
    known = [bool((guest := match.guest_in(n)) and guest.player_id) for n in range(len(seated))]
    changes = _rate(connection, match, pool, seated, places, known) if rated else {}
    seats: list[dict[str, Any]] = [
        {"result": pk, "seat": n, "player": seated[n], "anonymous": not known[n], "bot": seat.bot}
        | places[n]._asdict()
        | changes.get(n, ratings.NO_CHANGE)
        for n, seat in enumerate(table.seats)
    ]
    connection.execute(insert(result_seats), seats)
    for number in (number for number, is_known in enumerate(known) if is_known):
        _count(connection, seated[number], match.game, number in result.winners)
    return True


def _player_in(
    connection: Connection, match: AnyMatch, seat: int, handles: Mapping[str, str]
) -> int | None:
    """Return the seat's player. One who was erased from a rated match gets a stand-in."""
    guest = match.guest_in(seat)
    if guest and guest.player_id:
        facts = guest.player_id, handles[guest.player_id], guest.name, match.created
        return directory.save(connection, match.app, *facts).pk
    if not match.terms.rated:
        return None
    stand_in = insert(players).values(app=match.app, created=0).returning(players.c.pk)
    return int(connection.execute(stand_in).scalar_one())


def _company(seated: list[int | None]) -> str:
    return hashlib.sha256(repr(sorted(filter(None, seated))).encode()).hexdigest()[:24]


def _rated_lately(connection: Connection, company: str, ended: int) -> int:
    lately = results.c.ended > ended - _DAY_MS, results.c.company == company, results.c.rated
    return connection.scalar(select(func.count()).where(*lately)) or 0


def _rate(
    connection: Connection,
    match: AnyMatch,
    pool: str,
    seated: list[int | None],
    places: list[Place],
    known: list[bool],
) -> dict[int, dict[str, int | None]]:
    """Move the players' ratings. Returns each one's change, by seat."""
    pks = list(filter(None, seated))
    stored = ratings.of_players(connection, pool, pks)
    before = [stored.get(player, Rating()) for player in pks]
    after = after_match(before, places, match.ended or match.touched)
    seats = [seat for seat, is_known in enumerate(known) if is_known]
    ratings.save(
        connection, match.app, pool, {pks[n]: (stored.get(pks[n]), after[n]) for n in seats}
    )
    return {seat: ratings.shown_change(before[seat], after[seat]) for seat in seats}


def _count(connection: Connection, player: int | None, game: str, won: bool) -> None:
    first = upsert(connection, totals).values(player=player, game=game, matches=1, wins=int(won))
    more = {"matches": totals.c.matches + 1, "wins": totals.c.wins + int(won)}
    connection.execute(first.on_conflict_do_update(index_elements=["player", "game"], set_=more))


def _hide_erased_seats(connection: Connection, result: int, match: AnyMatch) -> None:
    """A seat that is erased leaves its player's results. The rating that it gave them stays."""
    guests = {seat: match.guest_in(seat) for seat in range(len(match.table.seats))}
    erased = [seat for seat, guest in guests.items() if guest and guest.name is None]
    seats = update(result_seats).filter_by(result=result).where(result_seats.c.seat.in_(erased))
    connection.execute(seats.values(anonymous=True))

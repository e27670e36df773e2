"""Ratings in the database. Whatever changes one holds its app's lock."""

from collections import Counter
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, delete, select

from service.ratings.arithmetic import Rating
from service.storage.sql.database import upsert
from service.storage.sql.tables import rating_counts, ratings

COLUMNS = [ratings.c[name] for name in Rating._fields]

Change = tuple[Rating | None, Rating | None]
"""A player's rating before and after. None is no rating."""


def of_players(connection: Connection, pool: str, players: Collection[int]) -> dict[int, Rating]:
    return _by_player(connection, ratings.c.pool == pool, ratings.c.player.in_(players))


def of_pool(connection: Connection, app: str, pool: str) -> dict[int, Rating]:
    return _by_player(connection, ratings.c.app == app, ratings.c.pool == pool)


def _by_player(connection: Connection, *which: ColumnElement[bool]) -> dict[int, Rating]:
    rows = connection.execute(select(ratings.c.player, *COLUMNS).where(*which))
    return {player: Rating(*rest) for player, *rest in rows}


def by_pool(connection: Connection, player: int) -> dict[str, Rating]:
    query = select(ratings.c.pool, *COLUMNS).where(ratings.c.player == player)
    return {pool: Rating(*rest) for pool, *rest in connection.execute(query.order_by("pool"))}


def save(connection: Connection, app: str, pool: str, changes: Mapping[int, Change]) -> None:
    """Write changed ratings, and move their players between the counts that ranks come from."""
    rows = [
        {"player": player, "pool": pool, "app": app, **new._asdict()}
        | {"points": new.points, "established": new.established}
        for player, (_, new) in changes.items()
        if new
    ]
    if rows:
        insert = upsert(connection, ratings)
        changing = {
            name: insert.excluded[name] for name in rows[0] if name not in ("player", "pool")
        }
        saving = insert.on_conflict_do_update(index_elements=["player", "pool"], set_=changing)
        connection.execute(saving, rows)
    for player in (player for player, (_, new) in changes.items() if not new):
        connection.execute(delete(ratings).filter_by(player=player, pool=pool))
    _count(connection, app, pool, changes.values())


def _count(connection: Connection, app: str, pool: str, changes: Collection[Change]) -> None:
    players, established = Counter[int](), Counter[int]()
    for change in changes:
        for rating, step in zip(change, (-1, 1), strict=True):
            if rating:
                players[rating.points] += step
                established[rating.points] += step * rating.established
    rows = [
        {
            "app": app,
            "pool": pool,
            "points": points,
            "players": n,
            "established": established[points],
        }
        for points, n in players.items()
    ]
    if rows:
        insert = upsert(connection, rating_counts)
        more = {n: rating_counts.c[n] + insert.excluded[n] for n in ("players", "established")}
        adding = insert.on_conflict_do_update(index_elements=["app", "pool", "points"], set_=more)
        connection.execute(adding, rows)


def remove_player(connection: Connection, app: str, player: int) -> None:
    for pool, rating in by_pool(connection, player).items():
        save(connection, app, pool, {player: (rating, None)})


def shown_change(old: Rating, new: Rating) -> dict[str, int | None]:
    """Return what a seat of a result keeps. The changes add up to the rating as it is shown."""
    return {"change": new.points - old.points, "rating": new.points, "deviation": round(new.sigma)}


NO_CHANGE: dict[str, int | None] = dict.fromkeys(("change", "rating", "deviation"))

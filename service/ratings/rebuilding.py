"""Working ratings out again from the results, in the order in which those were recorded."""

from collections.abc import Collection
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from service.auth import directory
from service.errors import NoSuchPlayer, Refusal
from service.games.registry import GAMES
from service.ratings import repository
from service.ratings.arithmetic import Place, Rating, after_match
from service.storage.sql import tables
from service.storage.sql.database import Database, lock_app
from service.storage.sql.tables import players, result_seats, results

VOID = "void"
_BATCH = 500


class Rebuilt(NamedTuple):
    pool: str
    results: int
    changed: int


def pools() -> list[str]:
    return [pool for game in GAMES.values() for pool in game.pools]


def apps(database: Database) -> list[str]:
    return database.read(lambda sql: list(sql.scalars(select(tables.apps.c.id).order_by("id"))))


def void(
    database: Database, app: str, player_ids: Collection[str], match_ids: Collection[str]
) -> int:
    """Stop rating some players' matches, and some others. Returns how many had been rated."""

    def work(connection: Connection) -> int:
        lock_app(connection, app, voids=1)
        chosen: list[Any] = []
        for player_id in player_ids:
            if not (player := directory.by_id(connection, app, player_id)):
                raise NoSuchPlayer
            chosen.append(select(result_seats.c.result).filter_by(player=player.pk))
        for match_id in match_ids:
            if not (
                pk := connection.scalar(select(results.c.pk).filter_by(app=app, match_id=match_id))
            ):
                raise Refusal("not_found", "That match has no result.")
            chosen.append([pk])
        voiding = update(results).filter_by(rated=True).values(rated=False, unrated_because=VOID)
        voided = 0
        for which in chosen:
            voided += connection.execute(voiding.where(results.c.pk.in_(which))).rowcount
            seats = update(result_seats).where(result_seats.c.result.in_(which))
            connection.execute(seats.values(repository.NO_CHANGE))
        return voided

    return database.write(work)


def rebuild(database: Database, app: str) -> list[Rebuilt]:
    """Rebuild each of an app's pools. New results are recorded between its batches."""
    done = []
    for pool in pools():
        replay = _Replay(app, pool)
        while (rebuilt := database.write(replay.step)) is None:
            pass
        done += [rebuilt] if rebuilt.results or rebuilt.changed else []
    return done


class _Replay:
    def __init__(self, app: str, pool: str) -> None:
        self._app, self._pool = app, pool
        self._start(voids=-1)

    def _start(self, voids: int) -> None:
        self._voids, self._last, self._count = voids, 0, 0
        self._ratings: dict[int, Rating] = {}

    def step(self, connection: Connection) -> Rebuilt | None:
        """Replay a batch. With the last, and under the same lock, put the ratings in place."""
        if (voids := lock_app(connection, self._app)) != self._voids:
            self._start(voids)
        ours = select(results.c.pk, results.c.ended).filter_by(
            app=self._app, pool=self._pool, rated=True
        )
        batch = ours.where(results.c.pk > self._last).order_by(results.c.pk).limit(_BATCH)
        ended = dict(connection.execute(batch).all())
        self._replay(connection, ended)
        if len(ended) == _BATCH:
            return None
        return Rebuilt(self._pool, self._count, self._put_in_place(connection))

    def _replay(self, connection: Connection, ended: dict[int, int]) -> None:
        seats = result_seats.c
        query = select(result_seats, players.c.player_id).join(
            players, players.c.pk == seats.player
        )
        rows = connection.execute(
            query.where(seats.result.in_(ended)).order_by(seats.result, seats.seat)
        )
        corrections = []
        for result, its_rows in groupby(rows, lambda row: row.result):
            table = list(its_rows)
            before = [self._ratings.get(row.player, Rating()) for row in table]
            places = [Place(row.rank, row.resigned) for row in table]
            for row, old, new in zip(
                table, before, after_match(before, places, ended[result]), strict=True
            ):
                self._ratings[row.player] = new
                shown = repository.shown_change(old, new) if row.player_id else repository.NO_CHANGE
                if tuple(shown.values()) != (row.change, row.rating, row.deviation):
                    corrections.append(shown | {"of": result, "at": row.seat})
            self._last, self._count = result, self._count + 1
        if corrections:
            which = seats.result == bindparam("of"), seats.seat == bindparam("at")
            connection.execute(update(result_seats).where(*which), corrections)

    def _put_in_place(self, connection: Connection) -> int:
        erased = set(
            connection.scalars(select(players.c.pk).filter_by(app=self._app, player_id=None))
        )
        now = repository.of_pool(connection, self._app, self._pool)
        rebuilt = {player: each for player, each in self._ratings.items() if player not in erased}
        pairs = {player: (now.get(player), rebuilt.get(player)) for player in now | rebuilt}
        changes = {player: (old, new) for player, (old, new) in pairs.items() if old != new}
        repository.save(connection, self._app, self._pool, changes)
        return len(changes)

"""The archive's rows. Whatever changes one holds its app's lock."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select

from service.auth.credentials import player_key
from service.matches.engine.record import AnyMatch
from service.matches.repository import record_codec
from service.storage.formats import Codec
from service.storage.sql.database import upsert
from service.storage.sql.tables import archive, archive_players


class ArchivedMatch(Struct, frozen=True):
    """A match's parts, each as Redis holds it."""

    format: int
    game: str
    record: bytes
    origin: bytes
    log: list[bytes]
    review: bytes = b""

    def match(self) -> AnyMatch:
        return record_codec(self.game).unpack(self.record)


class Stored(NamedTuple):
    app: str
    revision: int
    """Rises whenever the row is written."""
    archived: ArchivedMatch


_ARCHIVED = Codec(ArchivedMatch, compressed=True)


def load(connection: Connection, match_id: str) -> Stored | None:
    columns = archive.c.app, archive.c.revision, archive.c.data
    row = connection.execute(select(*columns).filter_by(match_id=match_id)).first()
    return Stored(row.app, row.revision, _ARCHIVED.unpack(row.data)) if row else None


def revision(connection: Connection, match_id: str) -> int | None:
    found: int | None = connection.scalar(select(archive.c.revision).filter_by(match_id=match_id))
    return found


def save(connection: Connection, archived: ArchivedMatch) -> None:
    match, data = archived.match(), _ARCHIVED.pack(archived)
    first = upsert(connection, archive).values(
        match_id=match.id, app=match.app, revision=1, data=data
    )
    again = {"revision": archive.c.revision + 1, "data": first.excluded.data}
    connection.execute(first.on_conflict_do_update(index_elements=["match_id"], set_=again))
    connection.execute(delete(archive_players).filter_by(match_id=match.id))
    for player_id in match.player_ids:
        row = {"match_id": match.id, "player_key": player_key(match.app, player_id)}
        connection.execute(insert(archive_players).values(row))


def remove(connection: Connection, match_id: str) -> None:
    for table in (archive, archive_players):
        connection.execute(delete(table).filter_by(match_id=match_id))


def of_player(
    connection: Connection, app: str, player_id: str, limit: int, before: str | None = None
) -> list[str]:
    """Return the ids of a player's archived matches, newest first."""
    ids = archive_players.c.match_id
    query = select(ids).filter_by(player_key=player_key(app, player_id))
    query = query.where(ids < before) if before else query
    return list(connection.scalars(query.order_by(ids.desc()).limit(limit)))

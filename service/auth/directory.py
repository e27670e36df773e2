"""Who an app's players are: their ids, names and handles."""

import hmac
import re
import secrets
from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from service.auth import credentials
from service.storage.sql.database import upsert
from service.storage.sql.tables import players
from service.storage.store import Store, command

_SALT = "parlour:handle-salt"


class PlayerRow(NamedTuple):
    pk: int
    player_id: str
    handle: str
    name: str | None
    created: int


_COLUMNS = [players.c[name] for name in PlayerRow._fields]


def handle_of(store: Store, app: str, player_id: str) -> str:
    """Return what other players know this one by. It is keyed, so it confirms no guess at an id."""
    key = credentials.player_key(app, player_id)
    return credentials.base32(hmac.digest(_salt(store), key.encode(), "sha256"), 20)


def looks_like_a_handle(text: str) -> bool:
    return bool(re.fullmatch("[a-z2-7]{20}", text))


@cache
def _salt(store: Store) -> bytes:
    while not (salt := store.execute(command("GET", _SALT))):
        store.write(command("SET", _SALT, secrets.token_hex(32), "NX"))
    return bytes(salt)


def by_id(connection: Connection, app: str, player_id: str) -> PlayerRow | None:
    return _one(connection, app, players.c.player_id == player_id)


def by_handle(connection: Connection, app: str, handle: str) -> PlayerRow | None:
    return _one(connection, app, players.c.handle == handle)


def _one(connection: Connection, app: str, which: ColumnElement[bool]) -> PlayerRow | None:
    row = connection.execute(select(*_COLUMNS).where(players.c.app == app, which)).first()
    return PlayerRow(*row) if row else None


def save(
    connection: Connection,
    app: str,
    player_id: str,
    handle: str,
    name: str | None,
    now: int,
    rename: bool = False,
) -> PlayerRow:
    """Add a player, unless they exist. One who has a name keeps it, unless `rename`."""
    values = {"app": app, "player_id": player_id, "handle": handle, "name": name, "created": now}
    changes = {"handle": handle, "name": name if rename else func.coalesce(players.c.name, name)}
    insert = upsert(connection, players).values(values)
    saving = insert.on_conflict_do_update(index_elements=["app", "player_id"], set_=changes)
    return PlayerRow(*connection.execute(saving.returning(*_COLUMNS)).one())

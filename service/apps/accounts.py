"""Creating apps, and changing their keys."""

import secrets
from typing import NamedTuple

from service import times
from service.apps import repository
from service.auth import credentials
from service.storage import health
from service.storage.store import Store


class UnknownApp(Exception):
    pass


class Account(NamedTuple):
    id: str
    name: str
    created_at: str
    revoked: bool
    quota: int | None


def create(store: Store, name: str) -> tuple[str, str]:
    """Create an app, and return its id and its key."""
    app = credentials.base32(secrets.token_bytes(10), 12)
    key = credentials.app_key(app, secrets.token_bytes(25))
    repository.save(store, app, name=name, created=health.now(store), key=credentials.digest(key))
    return app, key


def listed(store: Store) -> list[Account]:
    accounts = (
        Account(
            app,
            fields["name"],
            times.shown(int(fields["created"])),
            not fields["key"],
            int(fields["quota"]) if fields.get("quota") else None,
        )
        for app, fields in repository.load_all(store).items()
    )
    return sorted(accounts, key=lambda account: account.created_at)


def rotate(store: Store, id_or_name: str, grace_seconds: int) -> tuple[str, str]:
    """Return the app's id and a new key. The old key works for `grace_seconds` more."""
    app = find(store, id_or_name)
    key = credentials.app_key(app, secrets.token_bytes(25))
    repository.save(
        store,
        app,
        key=credentials.digest(key),
        old_key=repository.load_all(store)[app]["key"],
        old_key_until=health.now(store) // 1000 + grace_seconds,
    )
    return app, key


def revoke(store: Store, id_or_name: str) -> str:
    app = find(store, id_or_name)
    repository.save(store, app, key="", old_key="")
    return app


def set_quota(store: Store, id_or_name: str, live_matches: int | None) -> str:
    app = find(store, id_or_name)
    repository.save(store, app, quota="" if live_matches is None else live_matches)
    return app


def find(store: Store, id_or_name: str) -> str:
    found = [account.id for account in listed(store) if id_or_name in (account.id, account.name)]
    if len(found) != 1:
        count = f"{len(found)} apps have" if found else "No app has"
        raise UnknownApp(f"{count} that id or name. `parlour apps list` shows the ids.")
    return found[0]

"""Creating apps, and changing their keys."""

import secrets
from typing import NamedTuple

from service import times
from service.apps import credentials
from service.store.store import Store


class UnknownApp(Exception):
    pass


class Account(NamedTuple):
    id: str
    name: str
    created_at: str
    revoked: bool


def create(store: Store, name: str) -> tuple[str, str]:
    """The new app's id and key."""
    app = credentials.spelt(secrets.token_bytes(10), 12)
    key = credentials.app_key(app, secrets.token_bytes(25))
    store.apps.put(app, name=name, created=store.health.now(), key=credentials.digest(key))
    return app, key


def listed(store: Store) -> list[Account]:
    accounts = (
        Account(app, fields["name"], times.shown(int(fields["created"])), not fields["key"])
        for app, fields in store.apps.all().items()
    )
    return sorted(accounts, key=lambda account: account.created_at)


def rotate(store: Store, id_or_name: str, grace_seconds: int) -> tuple[str, str]:
    """The app's id and new key. The old key works for `grace_seconds` more."""
    app = _find(store, id_or_name)
    key = credentials.app_key(app, secrets.token_bytes(25))
    store.apps.put(
        app,
        key=credentials.digest(key),
        old_key=store.apps.all()[app]["key"],
        old_key_until=store.health.now() // 1000 + grace_seconds,
    )
    return app, key


def revoke(store: Store, id_or_name: str) -> str:
    app = _find(store, id_or_name)
    store.apps.put(app, key="", old_key="")
    return app


def _find(store: Store, id_or_name: str) -> str:
    found = [account.id for account in listed(store) if id_or_name in (account.id, account.name)]
    if len(found) != 1:
        count = f"{len(found)} apps have" if found else "No app has"
        raise UnknownApp(f"{count} that id or name. `parlour apps list` shows the ids.")
    return found[0]

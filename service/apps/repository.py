"""The apps in Redis: a set of their ids, and a hash for each."""

from service.storage import keys
from service.storage.servers import Argument
from service.storage.store import Store, command

APPS = "parlour:apps"


def save(store: Store, app: str, **fields: Argument) -> None:
    store.write(command("SADD", APPS, app))
    pairs = [each for pair in fields.items() for each in pair]
    store.write(command("HSET", keys.app(app), "format", 1, *pairs))


def load_all(store: Store) -> dict[str, dict[str, str]]:
    """Return every app's fields, by its id."""
    ids = [each.decode() for each in store.execute(command("SMEMBERS", APPS))]
    replies = store.execute_many([command("HGETALL", keys.app(app)) for app in ids])
    found = {app: [*map(bytes.decode, reply)] for app, reply in zip(ids, replies, strict=True)}
    return {app: dict(zip(f[::2], f[1::2], strict=True)) for app, f in found.items() if f}

"""One kind of thing that apps own, such as decks or webhooks."""

from typing import NamedTuple

from service.storage.keys import app as app_key
from service.storage.store import Script, Store, command

_CHANGE = Script(__file__, "collection.lua")
_REPLACE = Script(__file__, "replace_summary.lua")


class AppCollection(NamedTuple):
    """For each app: a hash of its items' summaries, and a key for each item's body, if any."""

    name: str
    limit: int

    def keys(self, app: str, item: str = "") -> tuple[str, str, str]:
        """Return the keys of the summaries, of an item's body, and of what holds that body."""
        summaries = f"{app_key(app)}:{self.name}"
        return summaries, f"{summaries}:{item}", f"{summaries}:{item}:holders"

    def add(self, store: Store, app: str, item: str, summary: bytes, body: bytes = b"") -> bool:
        """Store an item, unless it is there already. Returns False if the app is at the limit."""
        return bool(store.write(_CHANGE(self.keys(app, item), item, summary, body, self.limit)))

    def replace(self, store: Store, app: str, item: str, summary: bytes) -> None:
        store.write(_REPLACE(self.keys(app)[:1], item, summary))

    def remove(self, store: Store, app: str, item: str) -> bool:
        return bool(store.write(_CHANGE(self.keys(app, item), item, "", "", 0).even_when_full()))

    def summaries(self, store: Store, app: str) -> list[bytes]:
        return list(store.execute(command("HVALS", self.keys(app)[0])))

    def summary(self, store: Store, app: str, item: str) -> bytes | None:
        return store.execute(command("HGET", self.keys(app)[0], item)) or None

    def body(self, store: Store, app: str, item: str) -> bytes | None:
        return store.execute(command("GET", self.keys(app, item)[1])) or None

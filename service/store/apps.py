"""Apps, what they keep on their shelves, and their webhooks' deliveries."""

from collections.abc import Callable, Sequence
from typing import Literal

from service.store import keys
from service.store.commit import RECEIPT_MS
from service.store.due import Errand
from service.store.formats import FORMAT
from service.store.link import Argument, Link, Script, command

ShelfKind = Literal["decks", "webhooks"]

_SHELVE, _SUBSCRIBE = Script("shelve"), Script("subscribe")
_DELIVERY, _KEEP = Script("delivery"), Script("keep")


class Apps:
    def __init__(self, link: Link) -> None:
        self._link = link

    def put(self, app: str, **fields: Argument) -> None:
        self._link.write(command("SADD", keys.APPS, app))
        pairs = [each for pair in fields.items() for each in pair]
        self._link.write(command("HSET", keys.app(app), "format", FORMAT, *pairs))

    def all(self) -> dict[str, dict[str, str]]:
        ids = [each.decode() for each in self._link.ask(command("SMEMBERS", keys.APPS))]
        found = self._link.ask_all([command("HGETALL", keys.app(app)) for app in ids])
        return {
            app: {
                name.decode(): value.decode() for name, value in zip(f[::2], f[1::2], strict=True)
            }
            for app, f in zip(ids, found, strict=True)
            if f
        }


class Shelf:
    """One kind of thing that apps own. Each has a summary for lists, and maybe a larger body."""

    def __init__(self, link: Link, kind: ShelfKind) -> None:
        self._link, self._kind = link, kind

    def _keys(self, app: str, thing: str) -> tuple[str, str]:
        shelf = keys.shelf(app, self._kind)
        return shelf, f"{shelf}:{thing}"

    def add(self, app: str, thing: str, summary: bytes, body: bytes, room: int) -> bool:
        return bool(self._link.write(_SHELVE(self._keys(app, thing), thing, summary, body, room)))

    def remove(self, app: str, thing: str) -> bool:
        return bool(self._link.write(_SHELVE(self._keys(app, thing), thing, "", "", 0)))

    def summaries(self, app: str) -> list[bytes]:
        return list(self._link.ask(command("HVALS", keys.shelf(app, self._kind))))

    def summary(self, app: str, thing: str) -> bytes | None:
        found: bytes | None = self._link.ask(command("HGET", keys.shelf(app, self._kind), thing))
        return found

    def body(self, app: str, thing: str) -> bytes | None:
        found: bytes | None = self._link.ask(command("GET", self._keys(app, thing)[1]))
        return found


class Deliveries:
    def __init__(self, link: Link) -> None:
        self._link = link

    def subscribe(self, app: str, read_subscriptions: Callable[[], bytes]) -> None:
        """Copy to every shard. The revision is taken first, so the highest holds every change."""
        revision = self._link.write(command("HINCRBY", keys.app(app), "subscriptions", 1))
        copy = read_subscriptions()
        for shard in keys.SHARDS:
            self._link.write(_SUBSCRIBE((keys.subscriptions(shard),), app, revision, copy))

    def get_all(self, ids: Sequence[str]) -> list[bytes | None]:
        return self._link.ask_all([command("GET", keys.delivery(each)) for each in ids])

    def swap(self, delivery_id: str, read: bytes, changed: bytes, due: int | None) -> bool:
        errand = Errand("delivery", delivery_id)
        swap_keys = keys.delivery(delivery_id), errand.key
        return bool(self._link.ask(_DELIVERY(swap_keys, read, changed, str(errand), due or "")))


class Receipts:
    """Idempotency records that are not written by a match's commit."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def get(self, name: str) -> bytes | None:
        call = command("HGET", keys.receipt(name), name)
        found: bytes | None = self._link.ask(call)
        if found and self._link.replicas:
            found = self._link.write(call)  # As for a match's receipt: it must be on a replica.
        return found

    def keep(self, name: str, receipt: bytes) -> bytes:
        return bytes(self._link.write(_KEEP((keys.receipt(name),), name, receipt, RECEIPT_MS)))

"""An app's quota of live matches: those that wait, are in play, or are being settled."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from service.errors import Refusal
from service.matches import indexes
from service.runtime import Runtime
from service.storage import keys
from service.storage.servers import StoreUnavailable
from service.storage.store import command

_LIVE = ("waiting", "active", "resolving")
_LOCK_SECONDS = 3


@contextmanager
def guarded(runtime: Runtime, app: str) -> Iterator[Callable[[], None]]:
    """Yield a check that refuses one more match. Under a quota, an app creates one at a time."""
    store, lock = runtime.store, f"{keys.app(app)}:creating"
    own = store.execute(command("HGET", keys.app(app), "quota"))
    quota = int(own) if own else runtime.settings.app_matches
    if quota is None:
        yield lambda: None
        return

    def check() -> None:
        lists = [indexes.of_app(app, None, status) for status in _LIVE]
        counts = [command("ZCARD", each(shard)) for each in lists for shard in keys.SHARDS]
        if sum(store.execute_many(counts)) >= quota:
            raise Refusal("limit_reached", f"This app is at its quota of live matches: {quota:,}.")

    give_up = time.monotonic() + 2 * _LOCK_SECONDS
    while not store.execute(command("SET", lock, "", "NX", "EX", _LOCK_SECONDS)):
        if time.monotonic() > give_up:
            raise Refusal("overloaded", "This app is creating too much at once.", retry_after=1)
        time.sleep(0.01)
    lapses = time.monotonic() + _LOCK_SECONDS
    try:
        yield check
    finally:
        if time.monotonic() < lapses:
            with suppress(StoreUnavailable):
                store.execute(command("DEL", lock))

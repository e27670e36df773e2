"""Noticing that an app's key or a player's token has ended, for the streams that it opened."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from service.auth.player_tokens import Place
from service.runtime import Runtime
from service.storage import keys
from service.storage.servers import StoreUnavailable
from service.storage.store import Call, Script

_CHECK = Script(__file__, "check_key.lua")
_CHECK_SECONDS = 1


def works(app: str, mark: str) -> Call:
    """Return the call that says whether a credential works, given its `Caller.mark`."""
    place = Place.of_id(mark)
    return place.works() if place else _CHECK((keys.app(app),), mark)


class KeyWatch:
    """Checks each watched key once a second, however many streams use it."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._watchers: dict[tuple[str, str], set[Callable[[], None]]] = {}
        threading.Thread(target=self._check, daemon=True).start()

    @contextmanager
    def watching(self, app: str, mark: str, on_end: Callable[[], None]) -> Iterator[None]:
        watchers = self._watchers.setdefault((app, mark), set())
        watchers.add(on_end)
        try:
            yield
        finally:
            watchers.remove(on_end)
            if not watchers:
                self._watchers.pop((app, mark), None)

    def _check(self) -> None:
        while not self._runtime.stopping.wait(_CHECK_SECONDS):
            watched = list(self._watchers)
            with suppress(StoreUnavailable):
                replies = self._runtime.store.execute_many([works(*key) for key in watched])
                for key, reply in zip(watched, replies, strict=True):
                    for on_end in () if reply else list(self._watchers.get(key, ())):
                        on_end()


key_watch = cache(KeyWatch)
"""The runtime's one watch, which is started when it is first needed."""

"""When the API could be reached. Time in which nobody could move is given back to the players."""

import logging
import threading
from contextlib import suppress
from typing import NamedTuple

from service.storage import health, keys
from service.storage.servers import StoreUnavailable
from service.storage.store import Script, Store

_log = logging.getLogger(__name__)
_PULSE = Script(__file__, "pulse.lua")
_BEAT_SECONDS = 1


class Outage(NamedTuple):
    start: int
    end: int


class Uptime:
    """API processes write a heartbeat to the store, and a long gap between beats is an outage."""

    def __init__(self, store: Store, shortest_outage_seconds: float, beats: bool) -> None:
        self._store, self._beats = store, beats
        self._shortest = int(shortest_outage_seconds * 1000)
        self._read_at = self._last_beat = 0
        self._outages: list[Outage] = []
        self.undone: Outage | None = None
        """The last stretch of time that Redis's clock was set back from."""

    def keep_beating(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                with suppress(StoreUnavailable):
                    self.refresh()
            except Exception:
                _log.exception("A beat failed.")
            stopping.wait(_BEAT_SECONDS)

    def refresh(self) -> None:
        """Read the outages. An API process also beats, if it would pass its readiness probe."""
        store = self._store
        if self._beats:
            store.servers.follow_failover()
            if store.clustered or store.replicas:
                health.probe(store)
        reply = store.execute(_PULSE((keys.PULSE,), int(self._beats), self._shortest))
        self._read_at, self._last_beat, spans, undone = reply
        self._outages = [Outage(*map(int, span.split(b"-"))) for span in spans.split()]
        self.undone = Outage(*map(int, undone.split(b"-"))) if undone else None

    def as_of(self, now: int, since: int) -> tuple[int, list[Outage]]:
        """Return the time up to which deadlines may fire, and the outages ended after `since`."""
        # Within that, no outage can have begun since the last known beat, nor the clock gone back.
        if not -1000 <= now - self._last_beat <= self._shortest:
            self.refresh()
        horizon = self._last_beat if self._read_at - self._last_beat > self._shortest else now
        return horizon, [outage for outage in self._outages if outage.end > since]

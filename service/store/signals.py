"""Word of each commit, for whoever is waiting on its match: one pub/sub connection a process."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import RedisError
from redis.connection import AbstractConnection

from service.store import keys
from service.store.link import Link
from service.store.servers import StoreAway

_log = logging.getLogger(__name__)
_PING_SECONDS = 3


class Ear:
    """What one follower has yet to hear. None means that it must look for itself."""

    __slots__ = ("_bell", "_heard")

    def __init__(self) -> None:
        self._heard: deque[bytes | None] | None = None
        # Held for as long as there is nothing to hear: far smaller than an Event.
        self._bell = threading.Lock()
        self._bell.acquire()

    def tell(self, message: bytes | None) -> None:
        if self._heard is None:
            self._heard = deque([message])
            self._bell.release()
        elif len(self._heard) < 16:
            self._heard.append(message)
        else:
            self._heard = deque([None])

    def wait(self, seconds: float) -> list[bytes | None]:
        if not self._bell.acquire(timeout=max(seconds, 0)):
            return []
        heard, self._heard = self._heard, None
        return list(heard or ())


class Signals:
    """For gevent, where a greenlet is interrupted only while it waits."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._ears: dict[bytes, set[Ear]] = {}
        self._connection: AbstractConnection | None = None
        self._sending = threading.Lock()
        self._started = False
        self.closing = False

    @contextmanager
    def listening(self, match_id: str) -> Iterator[Ear]:
        """The ear hears None once the subscription is live, so no commit can slip between."""
        if not self._started:
            self._started = True
            for task in (self._listen, self._ping):
                threading.Thread(target=task, daemon=True).start()
        channel, ear = keys.channel(match_id).encode(), Ear()
        ears = self._ears.setdefault(channel, set())
        ears.add(ear)
        try:
            if len(ears) == 1:
                self._send("SUBSCRIBE", channel)
            else:
                ear.tell(None)
            yield ear
        finally:
            ears.remove(ear)
            if not ears:
                del self._ears[channel]
                self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        """Wake every follower, to find that the process is stopping."""
        self.closing = True
        for ears in self._ears.values():
            for ear in ears:
                ear.tell(None)

    def _send(self, name: str, channel: bytes) -> None:
        with self._sending, suppress(RedisError, OSError):
            # Somebody may have begun to listen while this waited for the lock.
            wanted_again = name == "UNSUBSCRIBE" and channel in self._ears
            if self._connection and self._connection.is_connected and not wanted_again:
                self._connection.send_command(name, channel, check_health=False)

    def _ping(self) -> None:
        while True:
            time.sleep(_PING_SECONDS)
            self._send("PING", b"")

    def _listen(self) -> None:
        while True:
            try:
                self._hear(self._link.servers.holding(keys.PULSE).connect())
            except Exception as error:
                if not isinstance(error, RedisError | StoreAway | OSError):
                    _log.exception("The connection for signals failed.")
            self._connection = None
            time.sleep(0.25)

    def _hear(self, connection: AbstractConnection) -> None:
        self._connection = connection
        for channel in list(self._ears):
            self._send("SUBSCRIBE", channel)
        while True:
            reply = connection.read_response(timeout=3 * _PING_SECONDS)
            if isinstance(reply, list) and reply[0] in (b"message", b"subscribe"):
                for ear in self._ears.get(reply[1], ()):
                    ear.tell(reply[2] if reply[0] == b"message" else None)

"""Redis pub/sub for any number of subscribers, over one connection a process to each server.

On a cluster the channels are sharded, so a signal reaches only the node that holds its match.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import RedisError, exceptions
from redis.connection import AbstractConnection

from service.storage.servers import Server, StoreUnavailable
from service.storage.store import Store

_log = logging.getLogger(__name__)
_PING_SECONDS = 3
_RETRY_SECONDS = 0.25
_BACKLOG = 16


def channel(store: Store, shard: str, name: str) -> str:
    """On a cluster a channel is in a shard's slot. Elsewhere all databases share their channels."""
    if store.clustered:
        return f"parlour:signals:{{{shard}}}:{name}"
    database = store.servers.database
    return f"parlour:signals:{database}:{name}" if database else f"parlour:signals:{name}"


class Subscriber:
    """The messages that one listener has yet to read. None stands for any that it has missed."""

    __slots__ = ("_empty", "_messages")

    def __init__(self) -> None:
        self._messages: list[bytes | None] = []
        # Held while there is nothing to read. It is far smaller than an Event or a Queue.
        self._empty = threading.Lock()
        self._empty.acquire()

    def put(self, message: bytes | None) -> None:
        if len(self._messages) <= _BACKLOG:
            self._messages.append(message if len(self._messages) < _BACKLOG else None)
        if self._empty.locked():
            with suppress(RuntimeError):
                self._empty.release()

    def wait(self, seconds: float) -> list[bytes | None]:
        """Return the messages as soon as there are any, or nothing when the time is up."""
        self._empty.acquire(timeout=max(seconds, 0))
        messages = self._messages[:]
        del self._messages[: len(messages)]
        return messages


class _Link:
    """A connection to one server, and the channels that it is subscribed to."""

    def __init__(self) -> None:
        self.connection: AbstractConnection | None = None
        self.channels: set[str] = set()
        self.leaving: list[str] = []

    def send(self, *command: str) -> None:
        """Send a command if there is a connection. If that fails, its reader finds out."""
        with suppress(RedisError, OSError):
            if self.connection and self.connection.is_connected:
                self.connection.send_command(*command, check_health=False)


class Signals:
    def __init__(self, store: Store, stopping: threading.Event) -> None:
        self._store, self._stopping = store, stopping
        self._subscribe = "SSUBSCRIBE" if store.clustered else "SUBSCRIBE"
        self._unsubscribe = "SUNSUBSCRIBE" if store.clustered else "UNSUBSCRIBE"
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._links: dict[Server, _Link] = {}
        self._unplaced: set[str] = set()
        self._lock = threading.Lock()
        self._started = False

    @contextmanager
    def subscribe(self, *channels: str) -> Iterator[Subscriber]:
        """Listen to channels. The subscriber gets None each time that a subscription is made."""
        subscriber = Subscriber()
        with self._lock:
            if not self._started:
                self._started = True
                threading.Thread(target=self._maintain, daemon=True).start()
            for channel in channels:
                subscribers = self._subscribers.setdefault(channel, set())
                subscribers.add(subscriber)
                if len(subscribers) == 1:
                    self._place(channel)
                else:
                    subscriber.put(None)
        try:
            yield subscriber
        finally:
            with self._lock:
                for channel in channels:
                    self._leave(channel, subscriber)

    def _leave(self, channel: str, subscriber: Subscriber) -> None:
        self._subscribers[channel].remove(subscriber)
        if self._subscribers[channel]:
            return
        del self._subscribers[channel]
        self._unplaced.discard(channel)
        for link in self._links.values():
            if channel in link.channels:
                link.channels.remove(channel)
                link.leaving += [channel] if link.connection else []
                link.send(self._unsubscribe, channel)

    def wake_all(self) -> None:
        for channel in list(self._subscribers):
            self._deliver(channel, None)

    def _deliver(self, channel: str, message: bytes | None) -> None:
        for subscriber in list(self._subscribers.get(channel, ())):
            subscriber.put(message)

    def _place(self, channel: str) -> bool:
        """Subscribe on the channel's server, or leave that for later. The caller holds the lock."""
        self._unplaced.add(channel)
        try:
            server = self._store.servers.server_for(channel)
        except StoreUnavailable:
            return False
        if server not in self._links:
            self._links[server] = _Link()
            threading.Thread(target=self._listen, args=(server,), daemon=True).start()
        self._unplaced.remove(channel)
        self._links[server].channels.add(channel)
        self._links[server].send(self._subscribe, channel)
        return True

    def _maintain(self) -> None:
        """Place the channels that have lost their server, and prove that each link is alive."""
        next_ping = 0.0
        while not self._stopping.wait(_RETRY_SECONDS):
            with self._lock:
                all(map(self._place, list(self._unplaced)))
                if time.monotonic() > next_ping:
                    next_ping = time.monotonic() + _PING_SECONDS
                    for link in self._links.values():
                        link.send("PING")

    def _listen(self, server: Server) -> None:
        link = self._links[server]
        try:
            self._read(link, server.connect())
        except exceptions.NoPermissionError as error:
            _log.warning("Streams are late, since Redis refuses to pass on signals: %s", error)
            time.sleep(_PING_SECONDS)
            self.wake_all()
        except (RedisError, OSError):
            pass
        except Exception:
            _log.exception("The connection for signals failed.")
        with self._lock:
            del self._links[server]
            self._lose(link, set(link.channels))
        if link.connection:
            link.connection.disconnect()

    def _lose(self, link: _Link, channels: set[str]) -> None:
        if self._store.clustered:
            self._store.servers.invalidate()
        link.channels -= channels
        self._unplaced |= channels

    def _read(self, link: _Link, connection: AbstractConnection) -> None:
        """Deliver what arrives. A redirection raises, and the link's channels are placed anew."""
        with self._lock:
            link.connection = connection
            for channel in link.channels:
                link.send(self._subscribe, channel)
        while True:
            reply = connection.read_response(timeout=3 * _PING_SECONDS)
            if not isinstance(reply, list):
                continue
            kind, channel = reply[0], reply[1].decode()
            if kind in (b"message", b"smessage"):
                self._deliver(channel, reply[2])
            elif kind in (b"subscribe", b"ssubscribe"):
                self._deliver(channel, None)
            elif kind.endswith(b"unsubscribe"):
                with self._lock:
                    if channel in link.leaving:
                        link.leaving.remove(channel)
                    else:  # Its slot has moved to another node.
                        self._lose(link, link.channels & {channel})

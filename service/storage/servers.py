"""Where Redis is: one server, a primary that Sentinel names, or a cluster."""

import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast
from urllib.parse import unquote, urlsplit

import hiredis
from redis import ConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.connection import AbstractConnection, parse_url
from redis.exceptions import ConnectionError, RedisClusterException, ResponseError
from redis.retry import Retry
from redis.sentinel import Sentinel, SentinelConnectionPool

Argument = str | bytes | int | float
Command = tuple[Argument, ...]

CONNECTIONS = 64

_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class StoreUnavailable(Exception):
    """Redis cannot be reached, or cannot take writes. A write may or may not have landed."""


def _options(timeout: float) -> dict[str, Any]:
    """Return connection options with no retries: redis-py's own can take a minute."""
    return {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


def _without_protocol(url: str) -> str:
    """Drop `protocol` from a URL that other programs may share. Replies are read as RESP2."""
    start, _, query = url.partition("?")
    kept = [each for each in query.split("&") if each and not each.startswith("protocol=")]
    return f"{start}?{'&'.join(kept)}" if kept else start


def _split(url: str, default_port: int) -> tuple[list[tuple[str, int]], list[str], dict[str, Any]]:
    """Return the hosts, path and connection options of a URL that names several hosts."""
    parts = urlsplit(url)
    login, _, hosts = parts.netloc.rpartition("@")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    options: dict[str, Any] = dict(parse_url(f"redis://{login}@host?{parts.query}"))
    del options["host"]
    if parts.scheme.startswith("rediss"):
        options["ssl"] = True
    return (
        [(address.hostname or "localhost", address.port or default_port) for address in addresses],
        [unquote(step) for step in parts.path.split("/") if step],
        options,
    )


def client_for(url: str, timeout: float) -> Redis:
    """Return a client of one server, which may be the primary of a Sentinel group."""
    url = _without_protocol(url)
    if "+sentinel://" not in url:
        return Redis.from_url(url, **_options(timeout))
    hosts, path, options = _split(url, 26379)
    login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    asking = _options(timeout / 4) | login
    asking |= {name: value for name, value in options.items() if name.startswith("ssl")}
    sentinel = Sentinel(hosts, sentinel_kwargs=asking)
    group, database = (*path, "mymaster")[0], int(path[1]) if path[1:] else 0
    client: Redis = sentinel.master_for(group, db=database, **options, **_options(timeout))
    return client


class Server:
    """Sends batches of commands to one server, over a bounded number of redis-py connections."""

    def __init__(self, pool: ConnectionPool, timeout: float) -> None:
        self._pool, self._wait = pool, timeout / 3
        self._idle: list[AbstractConnection] = []
        # Not a semaphore: under gevent, releasing one gives up the processor.
        self._free: queue.SimpleQueue[None] = queue.SimpleQueue()
        for _ in range(CONNECTIONS):
            self._free.put(None)

    def connect(self) -> AbstractConnection:
        connection: AbstractConnection = self._pool.connection_class(**self._pool.connection_kwargs)
        # Sending would connect too, but without asking Sentinel where to.
        connection.connect()
        return connection

    def disconnect(self) -> None:
        """Drop the idle connections, so that the server is looked up again in Sentinel or DNS."""
        self._idle = []

    def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands in one round trip. An error reply is returned in its place, not raised."""
        try:
            self._free.get(timeout=self._wait)
        except queue.Empty:
            raise StoreUnavailable("Every connection to Redis is busy.") from None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                return self._send(self.connect(), commands)
            try:
                return self._send(connection, commands)
            except ConnectionError:
                # Redis has restarted, or the answer was lost. Every write is safe to resend.
                self.disconnect()
                return self._send(self.connect(), commands)
        except (RedisError, OSError) as error:
            self.disconnect()
            raise StoreUnavailable(str(error)) from error
        finally:
            self._free.put(None)

    def _send(self, connection: AbstractConnection, commands: Sequence[Command]) -> list[Any]:
        # Taken now, so that a connection which is in use during `disconnect` is not used again.
        idle = self._idle
        connection.send_packed_command([b"".join(map(_pack, commands))], check_health=False)
        replies = []
        for _ in commands:
            try:
                replies.append(connection.read_response())
            except ResponseError as error:
                replies.append(error)
        idle.append(connection)
        return replies


class OneServer:
    def __init__(self, url: str, timeout: float) -> None:
        self._client = client_for(url, timeout)
        self._server = Server(self._client.connection_pool, timeout)
        self._primary: object = None
        self.database = int(self._client.get_connection_kwargs().get("db") or 0)

    def server_for(self, key: str) -> Server:
        return self._server

    def invalidate(self) -> None:
        self._server.disconnect()

    def follow_failover(self) -> None:
        """Leave a primary that Sentinel has replaced, since writes to it would be lost."""
        pool = self._client.connection_pool
        if isinstance(pool, SentinelConnectionPool):
            with suppress(RedisError, OSError):
                known, self._primary = self._primary, pool.get_master_address()
                if known != self._primary:
                    self.invalidate()


class Cluster:
    """The servers of a Redis Cluster. redis-py's cluster client supplies the map of slots."""

    database = 0

    def __init__(self, url: str, timeout: float) -> None:
        self._hosts, _, self._login = _split(_without_protocol(url), 6379)
        self._timeout = timeout
        self._map: RedisCluster | None = None
        self._stale = False
        self._servers: dict[tuple[str, int], Server] = {}

    def server_for(self, key: str) -> Server:
        try:
            if self._map is None or self._stale:
                self._stale = False
                self._map = RedisCluster(
                    startup_nodes=[ClusterNode(*host) for host in self._hosts],
                    require_full_coverage=False,
                    **self._login,
                    **_options(self._timeout / 4),
                )
            node = self._map.get_node_from_key(key)
        except (RedisError, RedisClusterException, OSError) as error:
            self._stale = True
            raise StoreUnavailable(str(error)) from error
        return self.server_at(node.host, node.port)

    def server_at(self, host: str, port: int) -> Server:
        if (host, port) not in self._servers:
            client = Redis(host, port, **self._login, **_options(self._timeout))
            self._servers[host, port] = Server(client.connection_pool, self._timeout)
        return self._servers[host, port]

    def invalidate(self) -> None:
        self._stale = True

    def follow_failover(self) -> None:
        """Do nothing: a cluster's nodes redirect their clients themselves."""

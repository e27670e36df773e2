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

Command = tuple[str | bytes | int | float, ...]

CONNECTIONS = 64

_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class StoreAway(Exception):
    """Redis cannot be reached, or cannot take writes. A write may or may not have landed."""


def _options(timeout: float) -> dict[str, Any]:
    """redis-py's own retries would keep a caller waiting for a minute."""
    return {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


def _split(url: str, default_port: int) -> tuple[list[tuple[str, int]], list[str], dict[str, Any]]:
    """The hosts, the path and the connection options of a URL that names several hosts."""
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
    """A client of one server, which may be the primary of a Sentinel group."""
    if "+sentinel://" not in url:
        return Redis.from_url(url, **_options(timeout))
    hosts, path, options = _split(url, 26379)
    asking = {**_options(timeout / 4), "password": options.pop("sentinel_password", None)}
    asking |= {name: value for name, value in options.items() if name.startswith("ssl")}
    sentinel = Sentinel(hosts, sentinel_kwargs=asking)
    group, database = (*path, "mymaster")[0], int(path[1]) if path[1:] else 0
    client: Redis = sentinel.master_for(group, db=database, **options, **_options(timeout))
    return client


class Server:
    """Sends commands in batches, over a bounded number of redis-py connections.

    The client's own pool and command wrappers cost more CPU than the rules of a move do.
    """

    def __init__(self, pool: ConnectionPool, timeout: float) -> None:
        self._pool, self._patience = pool, timeout / 3
        self._idle: list[AbstractConnection] = []
        # Not a semaphore: under gevent, releasing one gives up the processor.
        self._places: queue.SimpleQueue[None] = queue.SimpleQueue()
        for _ in range(CONNECTIONS):
            self._places.put(None)

    def connect(self) -> AbstractConnection:
        connection: AbstractConnection = self._pool.connection_class(**self._pool.connection_kwargs)
        # Sending would connect too, but without asking Sentinel where to.
        connection.connect()
        return connection

    def hang_up(self) -> None:
        """The next exchange looks the server up afresh, in Sentinel or in DNS."""
        self._idle = []

    def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """One round trip. An error reply is returned in its place, not raised."""
        packed = b"".join(map(_pack, commands))
        try:
            self._places.get(timeout=self._patience)
        except queue.Empty:
            raise StoreAway("Every connection to Redis is busy.") from None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                return self._over(self.connect(), packed, len(commands))
            try:
                return self._over(connection, packed, len(commands))
            except ConnectionError:
                # Redis has restarted, or the answer was lost. Every write is safe to resend.
                self.hang_up()
                return self._over(self.connect(), packed, len(commands))
        except (RedisError, OSError) as error:
            self.hang_up()
            raise StoreAway(str(error)) from error
        finally:
            self._places.put(None)

    def _over(self, connection: AbstractConnection, packed: bytes, count: int) -> list[Any]:
        # Taken now, so that a connection which is in use at a hang-up is not used again.
        idle = self._idle
        connection.send_packed_command([packed], check_health=False)
        replies = []
        for _ in range(count):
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

    def holding(self, key: str) -> Server:
        return self._server

    def forget(self) -> None:
        self._server.hang_up()

    def follow_failover(self) -> None:
        """A primary that has been replaced takes writes, and loses them, until it hears of it."""
        pool = self._client.connection_pool
        if isinstance(pool, SentinelConnectionPool):
            with suppress(RedisError, OSError):
                known, self._primary = self._primary, pool.get_master_address()
                if known != self._primary:
                    self.forget()


class Cluster:
    """redis-py's cluster client keeps the map of slots."""

    def __init__(self, url: str, timeout: float) -> None:
        self._hosts, _, self._login = _split(url, 6379)
        self._timeout = timeout
        self._map: RedisCluster | None = None
        self._stale = False
        self._servers: dict[tuple[str, int], Server] = {}

    def holding(self, key: str) -> Server:
        try:
            if self._map is None:
                nodes = [ClusterNode(*host) for host in self._hosts]
                self._map = RedisCluster(
                    startup_nodes=nodes,
                    require_full_coverage=False,
                    # The URL's names must outlive the addresses that they stand for today.
                    dynamic_startup_nodes=False,
                    **self._login,
                    **_options(self._timeout / 4),
                )
            elif self._stale:
                self._stale = False
                self._map.nodes_manager.initialize()
            node = self._map.get_node_from_key(key)
        except (RedisError, RedisClusterException, OSError) as error:
            self._stale = True
            raise StoreAway(str(error)) from error
        return self.at(node.host, node.port)

    def at(self, host: str, port: int) -> Server:
        if (host, port) not in self._servers:
            client = Redis(host, port, **self._login, **_options(self._timeout))
            self._servers[host, port] = Server(client.connection_pool, self._timeout)
        return self._servers[host, port]

    def forget(self) -> None:
        self._stale = True

    def follow_failover(self) -> None:
        """A cluster's nodes redirect their clients themselves."""

"""Running commands and Lua scripts on whichever Redis server holds their key."""

import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from redis import exceptions as errors

from service.storage.servers import Argument, Cluster, Command, OneServer, Server, StoreUnavailable

NEEDS_CLUSTER_URL = "This Redis is part of a cluster. Use a redis+cluster:// URL."

_CANNOT_WRITE = ("MISCONF", "BUSY", "NOREPLICAS")
_REPLACED = (errors.ReadOnlyError, errors.ClusterDownError)
_TOUCH = Path(__file__).with_name("touch.lua").read_bytes()


class Call(NamedTuple):
    """A command or a script, ready to send. It may be sent twice, so a repeat must be harmless."""

    key: str
    command: Command
    source: bytes | None = None

    def even_when_full(self) -> "Call":
        """Return this call of a script in a form that Redis runs even past its `maxmemory`."""
        assert self.source
        source = self.source.replace(b"#!lua\n", b"#!lua flags=allow-oom\n", 1)
        return Call(self.key, ("EVALSHA", _sha(source), *self.command[2:]), source)


def _sha(source: bytes) -> str:
    return hashlib.sha1(source, usedforsecurity=False).hexdigest()


def command(name: str, key: str, *arguments: Argument) -> Call:
    return Call(key, (name, key, *arguments))


class Script:
    """The Lua file `name` that lies beside `module_file`. Calling it gives a `Call`."""

    def __init__(self, module_file: str, name: str) -> None:
        self._source = Path(module_file).with_name(name).read_bytes()
        self._sha = _sha(self._source)

    def __call__(self, keys: Sequence[str], *arguments: Argument) -> Call:
        return Call(keys[0], ("EVALSHA", self._sha, len(keys), *keys, *arguments), self._source)


class Store:
    """The Redis of REDIS_URL. Every method raises StoreUnavailable while that cannot serve."""

    def __init__(self, url: str, timeout: float, replicas: int = 0) -> None:
        self.servers = Cluster(url, timeout) if "+cluster://" in url else OneServer(url, timeout)
        self.clustered = isinstance(self.servers, Cluster)
        self.replicas, self._timeout = replicas, timeout

    def execute(self, call: Call) -> Any:
        return self.execute_many((call,))[0]

    def execute_many(self, calls: Sequence[Call]) -> list[Any]:
        """Return the replies in order, after one round trip to each server concerned."""
        by_server: dict[Server, list[int]] = {}
        for index, call in enumerate(calls):
            by_server.setdefault(self.servers.server_for(call.key), []).append(index)
        replies: list[Any] = [None] * len(calls)
        for server, indexes in by_server.items():
            answers = self._exchange(server, [calls[index].command for index in indexes])
            for index, answer in zip(indexes, answers, strict=True):
                if isinstance(answer, Exception):
                    (answer,) = self._retry(calls[index], (), answer)
                replies[index] = answer
        return replies

    def write(self, call: Call) -> Any:
        """Execute a call, and wait until PARLOUR_WAIT_REPLICAS replicas have caught up."""
        if not self.replicas:
            return self.execute(call)
        # WAIT covers only what this connection wrote, and a call that is resent writes nothing.
        same_slot = call.key if "{" in call.key else f"{{{call.key}}}"
        touch = ("EVAL", _TOUCH, 1, f"{same_slot}:touch")
        wait = ("WAIT", self.replicas, int(self._timeout * 750))
        reply, _, confirmed = self._retry(call, (touch, wait), None)
        if confirmed < self.replicas:
            self.servers.invalidate()
            raise StoreUnavailable(f"{confirmed} of {self.replicas} replicas confirmed the write.")
        return reply

    def _exchange(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        try:
            return server.exchange(commands)
        except StoreUnavailable:
            self.servers.invalidate()
            raise

    def _retry(self, call: Call, after: Sequence[Command], error: Exception | None) -> list[Any]:
        """Send a call until it succeeds, through a flushed script cache or a slot that moves."""
        give_up = time.monotonic() + self._timeout
        commands = [call.command, *after]
        while time.monotonic() < give_up:
            if isinstance(error, errors.NoScriptError) and call.source:
                commands[0] = ("EVAL", call.source, *call.command[2:])
            elif isinstance(error, errors.TryAgainError):
                time.sleep(0.02)
            elif error and not isinstance(error, errors.AskError):
                failure = self._failure(error)
                raise failure from (None if failure is error else error)
            replies = self._send(call.key, commands, error)
            error = next((reply for reply in replies if isinstance(reply, Exception)), None)
            if error is None:
                return replies
            if error is not replies[0] and isinstance(error, errors.AskError):
                # The call's keys are still here, and new ones go to the slot's next server.
                error = errors.TryAgainError("The slot is on the move.")
        raise StoreUnavailable(f"Redis kept answering: {error}")

    def _failure(self, error: Exception) -> Exception:
        refused = errors.OutOfMemoryError, errors.NoPermissionError
        if isinstance(error, refused) or str(error).startswith(_CANNOT_WRITE):
            return StoreUnavailable(str(error))
        if isinstance(error, _REPLACED) or str(error).startswith("UNBLOCKED"):
            self.servers.invalidate()
            return StoreUnavailable(str(error))
        return error

    def _send(self, key: str, commands: list[Command], error: Exception | None) -> list[Any]:
        """Send commands to the key's server or, if `error` is a redirection, to where it says."""
        if not isinstance(error, errors.AskError):
            return self._exchange(self.servers.server_for(key), commands)
        if not isinstance(self.servers, Cluster):
            raise StoreUnavailable(NEEDS_CLUSTER_URL)
        server = self.servers.server_at(error.host, error.port)
        if isinstance(error, errors.MovedError):
            self.servers.invalidate()
            return self._exchange(server, commands)
        asking = [each for sent in commands for each in (("ASKING",), sent)]
        return self._exchange(server, asking)[1::2]

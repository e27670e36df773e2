"""Running commands and scripts on whichever server holds their key."""

import hashlib
import time
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from redis import exceptions as errors

from service.store.servers import Cluster, Command, OneServer, Server, StoreAway

Argument = str | bytes | int | float

NEEDS_CLUSTER_URL = "This Redis is part of a cluster. Use a redis+cluster:// URL."

_UNWELL = ("MISCONF", "BUSY", "NOREPLICAS")
_REPLACED = (errors.ReadOnlyError, errors.ClusterDownError)


class Call(NamedTuple):
    key: str
    command: Command
    source: bytes | None = None


def command(name: str, key: str, *arguments: Argument) -> Call:
    return Call(key, (name, key, *arguments))


def _lua(name: str) -> list[str]:
    """A script's line of flags, and the rest."""
    return (files("service.store") / "lua" / f"{name}.lua").read_text("utf-8").split("\n", 1)


class Script:
    def __init__(self, name: str, even_when_full: bool = False, uses: Sequence[str] = ()) -> None:
        """Each script that it `uses` becomes a function of its keys and arguments."""
        flags, body = _lua(name)
        if even_when_full:
            flags += " flags=allow-oom"
        used = [f"local function {each}(KEYS, ARGV)\n{_lua(each)[1]}end" for each in uses]
        self._source = "\n".join((flags, *used, body)).encode()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, keys: Sequence[str], *arguments: Argument) -> Call:
        return Call(keys[0], ("EVALSHA", self._sha, len(keys), *keys, *arguments), self._source)

    def around(self, calls: Sequence[Call], *arguments: Argument) -> Call:
        """Passes on calls of the scripts that it uses. Their keys must share a slot."""
        keys: list[Any] = []
        for call in calls:
            count: Any = call.command[2]
            keys += call.command[3 : 3 + count]
            arguments += (count, len(call.command) - 3 - count, *call.command[3 + count :])
        return self(keys, *arguments)


class Link:
    def __init__(self, url: str, timeout: float, replicas: int = 0) -> None:
        self.servers = Cluster(url, timeout) if "+cluster://" in url else OneServer(url, timeout)
        self.replicas, self._timeout = replicas, timeout

    def ask(self, call: Call) -> Any:
        return self.ask_all((call,))[0]

    def ask_all(self, calls: Sequence[Call]) -> list[Any]:
        """One round trip to each server concerned."""
        by_server: dict[Server, list[int]] = {}
        for index, call in enumerate(calls):
            by_server.setdefault(self.servers.holding(call.key), []).append(index)
        replies: list[Any] = [None] * len(calls)
        for server, indexes in by_server.items():
            answers = self._exchange(server, [calls[index].command for index in indexes])
            for index, answer in zip(indexes, answers, strict=True):
                if isinstance(answer, Exception):
                    (answer,) = self._insist(calls[index], (), answer)
                replies[index] = answer
        return replies

    def write(self, call: Call) -> Any:
        """As `ask`, but not answered until enough replicas hold the server's present state."""
        if not self.replicas:
            return self.ask(call)
        # WAIT covers only what this connection wrote, and a call that is resent writes nothing.
        same_slot = call.key if "{" in call.key else f"{{{call.key}}}"
        touch = ("SET", f"{same_slot}:touch", "", "PX", 1000)
        wait = ("WAIT", self.replicas, int(self._timeout * 750))
        reply, _, holding = self._insist(call, (touch, wait), None)
        if holding < self.replicas:
            self.servers.forget()
            raise StoreAway(f"{holding} of {self.replicas} replicas confirmed the write.")
        return reply

    def _exchange(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        try:
            return server.exchange(commands)
        except StoreAway:
            self.servers.forget()
            raise

    def _insist(self, call: Call, after: Sequence[Command], error: Exception | None) -> list[Any]:
        """Send a call until it is answered: past a flushed script cache, and slots on the move."""
        give_up = time.monotonic() + self._timeout
        commands = [call.command, *after]
        while time.monotonic() < give_up:
            if isinstance(error, errors.NoScriptError) and call.source:
                commands[0] = ("EVAL", call.source, *call.command[2:])
            elif isinstance(error, errors.TryAgainError):
                time.sleep(0.02)
            elif error and not isinstance(error, errors.AskError):
                raise self._failure(error)
            replies = self._send(call.key, commands, error)
            error = next((reply for reply in replies if isinstance(reply, Exception)), None)
            if error is None:
                return replies
            if error is not replies[0] and isinstance(error, errors.AskError):
                # The call's keys are still here, and new ones go to the slot's next server.
                error = errors.TryAgainError("The slot is on the move.")
        raise StoreAway(f"Redis kept answering: {error}")

    def _failure(self, error: Exception) -> Exception:
        if isinstance(error, errors.OutOfMemoryError) or str(error).startswith(_UNWELL):
            return StoreAway(str(error))
        if isinstance(error, _REPLACED) or str(error).startswith("UNBLOCKED"):
            self.servers.forget()
            return StoreAway(str(error))
        return error

    def _send(self, key: str, commands: list[Command], error: Exception | None) -> list[Any]:
        if not isinstance(error, errors.AskError):
            return self._exchange(self.servers.holding(key), commands)
        if not isinstance(self.servers, Cluster):
            raise StoreAway(NEEDS_CLUSTER_URL)
        server = self.servers.at(error.host, error.port)
        if isinstance(error, errors.MovedError):
            self.servers.forget()
            return self._exchange(server, commands)
        asking = [each for sent in commands for each in (("ASKING",), sent)]
        return self._exchange(server, asking)[1::2]

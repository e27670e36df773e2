"""A batch of writes to one shard, which Redis makes all at once or not at all."""

from service.storage import keys
from service.storage.servers import Argument
from service.storage.store import Call, Script
from service.storage.tasks import LEASE_MS, Task

_COMMIT = Script(__file__, "commit.lua")


class Commit:
    """Gathers writes for `Runtime.commit`. Every key must be in `shard`. Its jobs are `app`'s.

    A commit is sent again if its answer is lost. One that appends to a log is applied once all the
    same. In any other, each write must be harmless when it is repeated.
    """

    def __init__(self, shard: str, app: str = "") -> None:
        self.shard, self.app = shard, app
        self.to_enqueue: list[Task] = []
        self.even_when_full = False
        self._log: tuple[str, int, bytes] = keys.in_shard(shard, "no-log"), 0, b""
        self._publish = ""
        self._signals: list[Argument] = []
        self._absent: list[str] = []
        self._keys: list[str] = []
        self._writes: list[Argument] = []

    def __bool__(self) -> bool:
        return bool(self._keys)

    def add(self, command: str, key: str, *arguments: Argument) -> None:
        self._keys.append(key)
        self._writes += (len(arguments), command, *arguments)

    def require_log_length(self, key: str, length: int, next_entry: bytes = b"") -> None:
        """Commit only if this list has `length` items. `next_entry` identifies a repeat."""
        self._log = key, length, next_entry

    def require_absent(self, key: str) -> None:
        self._absent.append(key)

    def publish(self, channel: str, message: bytes, sharded: bool) -> None:
        self._publish = "SPUBLISH" if sharded else "PUBLISH"
        self._signals += channel, message

    def schedule(self, task: Task, at: int) -> None:
        """Have a task run at a time, in milliseconds. If it is pending, this only moves it."""
        self.add("ZADD", task.key, at, task.name)

    def enqueue(self, task: Task, now: int) -> None:
        """Have a task run as soon as the commit is made."""
        self.schedule(task, now + LEASE_MS)
        self.to_enqueue.append(task)

    def cancel(self, task: Task) -> None:
        self.add("ZREM", task.key, task.name)

    def call(self) -> Call:
        log, length, next_entry = self._log
        every_key = (log, *self._absent, *self._keys)
        guard = length, next_entry, len(self._absent)
        call = _COMMIT(every_key, *guard, self._publish, *self._writes, *self._signals)
        return call.even_when_full() if self.even_when_full else call

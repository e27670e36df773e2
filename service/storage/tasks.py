"""The task table: all work that is owed, in sorted sets by when it is next due.

A task is written by the same commit as its cause, and stays until it is done. So it is run at
least once, whatever becomes of a queue or a worker.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from redis.exceptions import ClusterCrossSlotError

from service.storage import keys
from service.storage.store import Script, Store, command

if TYPE_CHECKING:
    from service.runtime import Runtime

LEASE_MS = 2000
"""How often the ticker checks on a task, and queues it again unless it is queued or running."""

Trigger = Literal["match_ended", "match_removed"]
Removal = Literal["deleted", "expired", "archived"]
"""A match that is archived leaves Redis, but can still be read."""

# The first release's kinds share a due set. Any other has its own, which a process that does not
# know the kind never reads.
_IN_THE_SHARED_SET = ("clock", "resolve", "bot", "seeded_bot", "hint", "delivery")
_LEASE, _OVERDUE = Script(__file__, "lease.lua"), Script(__file__, "overdue.lua")


class Task(NamedTuple):
    """Work to do on a subject. `number` tells apart the tasks of one kind on one subject."""

    kind: str
    subject: str
    shard: str
    number: int = 0

    @classmethod
    def about(cls, kind: str, id: str, number: int = 0) -> "Task":
        """Return a task whose subject is a match, or anything else with an id from `new_id`."""
        return cls(kind, id, keys.shard_of(id), number)

    @classmethod
    def parse(cls, name: str, shard: str | None = None) -> "Task":
        """Return the task with this `name`. Without `shard`, its subject must be an id."""
        kind, _, rest = name.partition(":")
        subject, _, number = rest.rpartition(":")
        return cls(kind, subject, shard or keys.shard_of(subject), int(number))

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.subject}:{self.number}"

    @property
    def key(self) -> str:
        return due_key(self.shard, self.kind)


@dataclass(frozen=True)
class TaskKind:
    """A kind of task. A feature lists its own as `KINDS` in its `tasks.py`."""

    name: str
    run: "Callable[[Runtime, Task], int | None] | None" = None
    """Does the work, and may return a time at which to run again. If it raises, it is retried."""
    after: Trigger | None = None
    """Gives every match a task of this kind, when it ends or when it is removed."""
    only_if: "Callable[[Runtime, Any], bool] | None" = None
    """Limits `after` to the matches of whose record this is true."""
    on_command: Callable[[Any, Any], None] | None = None
    """Is given a `Transaction` and each command that it has applied, and may change its record."""
    on_commit: Callable[[Any], None] | None = None
    """Is given every match's `Transaction` as it commits, and may add tasks to it."""
    on_remove: Callable[[Any, Removal], None] | None = None
    """Is given the `Transaction` that removes a match, and the reason."""
    on_erase: "Callable[[Runtime, str, str], None] | None" = None
    """Is given the app and the id of an erased player. If it raises, it is called again."""
    on_export: "Callable[[Runtime, str, str], dict[str, list[str]]] | None" = None
    """Is given an app and a player's id. Returns lists of ids, as fields of the player's export."""
    on_missing: "Callable[[Runtime, str], bool] | None" = None
    """Is given the id of a kept match that Redis lacks. Returns whether it has put it back."""
    on_send: "Callable[[Runtime, str, dict[str, Any]], dict[str, Any]] | None" = None
    """Is given a webhook message's type and data as it is sent, and returns fields to add."""
    ends_itself: bool = False
    """Whether `run` cancels or moves the task in a commit, as it must if `on_commit` does too."""
    app_of: Callable[[Store, Task], str] | None = None
    """Says whose a task is, when the ticker queues it, so that apps take turns."""
    job: str = "workers.jobs.run_task"
    """The RQ function. Any other takes the place of `run`, and must end the task itself."""
    shared_queue: str | None = None

    @property
    def queue(self) -> str:
        return self.shared_queue or f"parlour-task-{self.name}"


def due_key(shard: str, kind: str = "clock") -> str:
    return keys.in_shard(shard, "due" if kind in _IN_THE_SHARED_SET else f"due:{kind}")


def lease(store: Store, kinds: Iterable[str], most_a_set: int) -> list[Task]:
    """Take the overdue tasks of these kinds, and put each off for a lease in case it is lost."""
    known = set(kinds)
    sets = {due_key(shard, kind): shard for shard in keys.SHARDS for kind in known}
    # An idle tick is one call, or on a cluster one a shard, and not one a set.
    replies = None
    if not store.clustered:
        with suppress(ClusterCrossSlotError):  # It is a cluster after all, behind a proxy.
            replies = [store.execute(_OVERDUE(list(sets)))]
    if replies is None:
        in_shards = (list({due_key(shard, kind) for kind in known}) for shard in keys.SHARDS)
        replies = store.execute_many([_OVERDUE(each) for each in in_shards])
    overdue = [key.decode() for reply in replies for key in reply]
    leased = store.execute_many([_LEASE((key,), most_a_set, LEASE_MS) for key in overdue])
    found = [(n.decode(), sets[key]) for key, ns in zip(overdue, leased, strict=True) for n in ns]
    return [Task.parse(name, shard) for name, shard in found if name.partition(":")[0] in known]


def any_pending(store: Store, tasks: Sequence[Task]) -> bool:
    return any(store.execute_many([command("ZSCORE", task.key, task.name) for task in tasks]))


def finish(store: Store, task: Task) -> None:
    store.execute(command("ZREM", task.key, task.name))


def postpone(store: Store, task: Task, until: int) -> None:
    store.execute(command("ZADD", task.key, "XX", until, task.name))


def recall(store: Store, kinds: Iterable[str], start: int, end: int, now: int) -> None:
    """Make due now the tasks that were leased while the clock showed a time still to come."""
    for key in {due_key(shard, kind) for shard in keys.SHARDS for kind in kinds}:
        span = command(
            "ZRANGEBYSCORE", key, max(start, now + 1), end + 3 * LEASE_MS, "LIMIT", 0, 500
        )
        while names := store.execute(span):
            store.execute(command("ZADD", key, "XX", *(x for name in names for x in (now, name))))

"""Seeks in Redis.

An app's seeks in one pool share a shard with the matches that are made from them. So one commit
creates a match and gives each of its seeks an outcome, on condition that none has one yet.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from service.auth.credentials import player_key
from service.games.shapes import Level
from service.matches.paired import Plan
from service.matchmaking.pairing import Seeker
from service.storage import keys, signals
from service.storage.commit import Commit
from service.storage.formats import Codec
from service.storage.store import Store, command
from service.storage.tasks import Task

KIND = "pairing"
KEPT_MS = 3 * 24 * 3600 * 1000
"""How long an ended seek can be read: as long as a webhook message about it."""

_LAST_OPPONENTS_MS = 3600 * 1000

SeekStatus = Literal["waiting", "paired", "cancelled", "expired"]


class SeekRecord(Struct, frozen=True):
    seeker: Seeker
    app: str
    player_id: str
    name: str
    pool: str
    queue: str
    """The same for the seeks of an app that can be paired with one another."""
    plan: Plan
    expires: int
    bot: Level
    by_player: bool

    @property
    def id(self) -> str:
        return self.seeker.id

    @property
    def task(self) -> Task:
        return Task(KIND, self.queue, keys.shard_of(self.id))


class Outcome(Struct, frozen=True):
    status: SeekStatus
    match_id: str | None = None


SEEK, OUTCOME, WAITING = Codec(SeekRecord), Codec(Outcome), Outcome("waiting")


def shard_for(app: str, pool: str) -> str:
    return keys.shard_for(f"{app} {pool}")


def queue_key(task: Task) -> str:
    """A hash of the seeks that wait to be paired with one another."""
    return keys.in_shard(task.shard, f"seeks:{task.subject}")


def _seek_key(seek_id: str) -> str:
    """The seek. Expires once it has ended."""
    return keys.in_shard(keys.shard_of(seek_id), f"seek:{seek_id}")


def _outcome_key(seek_id: str) -> str:
    """Set once, when the seek ends. Expires."""
    return f"{_seek_key(seek_id)}:outcome"


def _player_key(app: str, player_id: str, pool: str, part: str) -> str:
    """`waiting` is the id of their seek, `opponents` their last, and `all` a set by time."""
    name = f"seeker:{player_key(app, player_id)}:{pool}:{part}"
    return keys.in_shard(shard_for(app, pool), name)


def channel(store: Store, seek_id: str) -> str:
    return signals.channel(store, keys.shard_of(seek_id), f"seek:{seek_id}")


def load(store: Store, seek_id: str) -> tuple[SeekRecord, Outcome] | None:
    seek, outcome = store.execute(command("MGET", _seek_key(seek_id), _outcome_key(seek_id)))
    return (SEEK.unpack(seek), OUTCOME.unpack(outcome) if outcome else WAITING) if seek else None


def wait_for_replicas(store: Store, seek_id: str) -> None:
    """Return once no failover can undo the outcome that was just read."""
    if store.replicas:
        store.write(command("EXISTS", _outcome_key(seek_id)))


def waiting_of(store: Store, app: str, player_id: str, pool: str) -> SeekRecord | None:
    seek_id = store.execute(command("GET", _player_key(app, player_id, pool, "waiting")))
    found = load(store, seek_id.decode()) if seek_id else None
    return found[0] if found else None


def last_opponents(store: Store, app: str, player_id: str, pool: str) -> frozenset[str]:
    stored = store.execute(command("GET", _player_key(app, player_id, pool, "opponents")))
    return frozenset((stored or b"").decode().split())


def waiting_in(store: Store, task: Task) -> Iterator[SeekRecord]:
    """Yield a queue's seeks, a page at a time. One may come twice."""
    cursor = None
    while cursor != b"0":
        call = command("HSCAN", queue_key(task), cursor or 0, "COUNT", 500)
        cursor, page = store.execute(call)
        yield from map(SEEK.unpack, page[1::2])


def add(commit: Commit, seek: SeekRecord, replaces: bool) -> None:
    """Add a seek, if its player has no other, or the same commit has just ended that."""
    whose, packed, now = (seek.app, seek.player_id, seek.pool), SEEK.pack(seek), seek.seeker.created
    commit.require_absent(_seek_key(seek.id))
    if not replaces:
        commit.require_absent(_player_key(*whose, "waiting"))
    commit.add("SET", _seek_key(seek.id), packed)
    commit.add("SET", _player_key(*whose, "waiting"), seek.id)
    commit.add("ZREMRANGEBYSCORE", _player_key(*whose, "all"), 0, now - KEPT_MS)
    commit.add("HSET", queue_key(seek.task), seek.id, packed)
    # Not queued at once: the ticker starts a few passes a second, however many seeks come.
    commit.add("ZADD", seek.task.key, "LT", now, seek.task.name)


def end(commit: Commit, store: Store, seek: SeekRecord, outcome: Outcome, now: int) -> None:
    """Give a seek its outcome. The commit fails if it has one."""
    whose = seek.app, seek.player_id, seek.pool
    commit.require_absent(_outcome_key(seek.id))
    commit.add("SET", _outcome_key(seek.id), OUTCOME.pack(outcome), "PX", KEPT_MS)
    commit.add("PEXPIRE", _seek_key(seek.id), KEPT_MS)
    commit.add("UNLINK", _player_key(*whose, "waiting"))
    commit.add("ZADD", _player_key(*whose, "all"), now, seek.id)
    commit.add("PEXPIRE", _player_key(*whose, "all"), KEPT_MS)
    commit.add("HDEL", queue_key(seek.task), seek.id)
    commit.publish(channel(store, seek.id), b"ended", store.clustered)


def note_opponents(commit: Commit, seek: SeekRecord, handles: list[str]) -> None:
    key = _player_key(seek.app, seek.player_id, seek.pool, "opponents")
    commit.add("SET", key, " ".join(handles), "PX", _LAST_OPPONENTS_MS)


def ended_of(store: Store, app: str, player_id: str, pool: str) -> list[str]:
    found = store.execute(command("ZRANGE", _player_key(app, player_id, pool, "all"), 0, -1))
    return [each.decode() for each in found]


def forget_player(commit: Commit, store: Store, player_id: str, pool: str) -> None:
    """Remove a player's ended seeks. Their outcomes, which name nobody, still guard them."""
    for seek_id in ended_of(store, commit.app, player_id, pool):
        commit.add("UNLINK", _seek_key(seek_id))
    for part in ("all", "opponents"):
        commit.add("UNLINK", _player_key(commit.app, player_id, pool, part))

"""The one path by which a match changes: load, fire overdue deadlines, decide, commit or retry."""

import random
import threading
import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from service import metrics
from service.auth import callers
from service.auth.idempotency import RECEIPT, Receipt
from service.errors import MatchDamaged, NoSuchMatch, Refusal
from service.matches import access, history, indexes, repository, tasks
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.engine.log import Entry
from service.matches.engine.record import AnyMatch, AnyOrigin, AnyTable, Guest
from service.matches.engine.referee import Referee, TableStep
from service.matches.repository import Loaded, Signal
from service.runtime import Runtime
from service.storage import keys
from service.storage.commit import Commit
from service.storage.tasks import LEASE_MS, Removal, Task, any_pending, postpone

T = TypeVar("T")

RETRY_SECONDS, _LOCK_SECONDS = 10, 0.3
MAX_EDITS, MAX_EDITS_BY_PLAYERS = 2000, 1000
_ENDED_TOKENS = 12
_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


class Conflict(Exception):
    """Somebody else changed the match first."""


class KeptForTasks(NoSuchMatch):
    """The match is gone to its callers, but stays in Redis until the tasks that need it end."""


class Transaction:
    """A match as it was loaded, and the changes that are to be committed together."""

    def __init__(self, runtime: Runtime, loaded: Loaded, match: AnyMatch) -> None:
        self.runtime, self.loaded, self.now, self.match = runtime, loaded, loaded.now, match
        self.before = match if match.table.version else None
        self.entries: list[Entry] = []
        self.writes = Commit(keys.shard_of(match.id), match.app)
        """Add to this whatever else must be written with the match."""
        self.damaged = loaded.log_length != match.table.version if self.before else False
        self.expired = False
        """Whether it is a kept match that the ticker is to move out of Redis."""
        self._replay_cost = match.replay_cost
        self.new_origin: AnyOrigin | None = None
        """Set this if the commit rewrites the origin."""

    @property
    def table(self) -> AnyTable:
        return self.match.table

    @property
    def time(self) -> int:
        return self.match.time(self.now)

    @property
    def referee(self) -> Referee:
        return Referee(self.match.rules, self.match.seed, self.origin)

    def origin(self) -> AnyOrigin:
        return self.new_origin or repository.origin(self.runtime.store, self.match)

    def apply(self, command: commands.Command, at: int | None = None) -> None:
        """Have the engine apply a command, now or at a time on the match's clock."""
        began = time.perf_counter()
        self.log(self.referee.apply(self.table, command, self.time if at is None else at), command)
        self._replay_cost += (
            round(1e6 * (time.perf_counter() - began)) + history.READING_MICROSECONDS
        )
        for kind in self.runtime.task_kinds.values():
            if kind.on_command:
                kind.on_command(self, command)

    def edit(self, command: commands.Command, by: Viewer) -> None:
        """Apply a change that is no part of play. Players cannot use up the app's allowance."""
        most = MAX_EDITS if by.guest is None else MAX_EDITS_BY_PLAYERS
        if self.match.edits >= most:
            raise Refusal("limit_reached", f"This match has had its {most:,} edits.")
        self.apply(command)
        self.match = replace(self.match, edits=self.match.edits + 1)

    def log(self, step: TableStep, command: commands.Command | None) -> None:
        """Take the engine's new table, and add its events to the log."""
        table, waiting_for = step.state, step.state.waiting_for
        for event in step.events:
            commit_id = b"" if self.entries else random.randbytes(6)
            self.entries.append(Entry.of(event, table.at, waiting_for, command, commit_id))
            command = None
        if step.events:
            self.match = replace(self.match, table=table, touched=self.now)

    def set_guest(self, number: int, guest: Guest | None) -> None:
        guests = {key: each for key, each in self.match.guests.items() if key != number}
        self.match = replace(self.match, guests={**guests, number: guest} if guest else guests)

    def note_ended_token(self, guest: int, why: str) -> None:
        """Remember why a guest's token is about to stop working, so as to tell its holder."""
        ended = self.match.guests[guest].token[: access.ENDED_DIGEST]
        latest = [*self.match.ended_tokens.items(), (ended, why)][-_ENDED_TOKENS:]
        self.match = replace(self.match, ended_tokens=dict(latest))

    def fire_deadlines(self) -> None:
        """Apply the deadlines that have passed, in order, giving back the time of any outage."""
        while timed := [(each.due, each) for each in self.table.questions if each.due is not None]:
            due, first = min(timed, key=lambda pair: pair[0])
            horizon, outage = self._uptime(min(question.since for _, question in timed))
            if outage and outage.start < due:
                self.apply(outage, max(self.table.at, outage.start))
            elif due <= horizon:
                self.apply(commands.Expire(first.name), max(self.table.at, due))
            else:
                return

    def _uptime(self, since: int) -> tuple[int, commands.Extend | None]:
        """Return how far deadlines may fire, and the next outage to give back, in match time."""
        if self.match.clock == "manual":
            return self.time, None
        shift = self.table.advanced
        since = max(since, self.table.credited) - shift
        horizon, outages = self.runtime.uptime.as_of(self.now, since)
        outage = next((commands.Extend(start + shift, end + shift) for start, end in outages), None)
        return horizon + shift, outage

    def stage(self) -> bytes:
        """Add the match and all that follows from it to `writes`. Returns its first new entry."""
        runtime, before, writes, loaded = self.runtime, self.before, self.writes, self.loaded
        if before is None or self.table.over:
            self.match = tasks.with_listeners(runtime, self.match)
        if self.table.over and self.match.listeners and not self.match.ended:
            self.match = replace(self.match, ended=self.now)
        if self._replay_cost > history.checkpoint_interval(loaded.record):
            self._replay_cost = 0
            repository.save_checkpoint(writes, self.match)
        self.match = match = replace(self.match, replay_cost=self._replay_cost)
        entries = [repository.ENTRY.pack(entry) for entry in self.entries]
        record = repository.save(writes, loaded, before, match)
        repository.append(writes, match.id, entries)
        if before:
            told = Signal(before.table.version, [], loaded.now, match.game, record, entries)
            whole = loaded.followed and not self.damaged
            repository.publish(writes, runtime.store, match.id, told if whole else None)
        indexes.update(writes, match.id, before, match)
        command = self.entries[0].command if entries else None
        bot_moved = isinstance(command, commands.Act) and command.bot
        tasks.update(writes, runtime.settings, before, match, self.now, bot_moved)
        for kind in runtime.task_kinds.values():
            if kind.on_commit:
                kind.on_commit(self)
        self.loaded = loaded._replace(record=record, log_length=match.table.version)
        return entries[0] if entries else b""

    def commit(self) -> None:
        """Write the changes, if there are any. Raises Conflict."""
        length = self.loaded.log_length
        if self.entries or (self.damaged and self.writes):
            self._send(length, self.stage())
        elif self.writes:
            self._send(length, b"")

    def remove(self, reason: Removal) -> bool:
        """Remove the match. Returns False if a task still needs it, and it is at most hidden."""
        match = tasks.with_listeners(self.runtime, self.match)
        needed = any_pending(self.runtime.store, tasks.triggered(match, "match_ended"))
        if needed and (self.loaded.deleted or reason == "archived"):
            return False
        for kind in self.runtime.task_kinds.values():
            if kind.on_remove and not self.loaded.deleted:
                kind.on_remove(self, reason)
        repository.delete(self.writes, match, keep_for_tasks=needed)
        repository.publish(self.writes, self.runtime.store, match.id)
        indexes.update(self.writes, match.id, match, None)
        if needed:
            indexes.list_for_erasure(self.writes, match)
            self.writes.schedule(Task.about(tasks.CLOCK, match.id), self.now + LEASE_MS)
        else:
            tasks.remove(self.writes, match, self.now, for_good=reason != "archived")
        self._send(self.loaded.log_length, b"")
        return not needed

    def _send(self, log_length: int, first_entry: bytes) -> None:
        writes, self.writes = self.writes, Commit(self.writes.shard, self.match.app)
        writes.require_log_length(repository.log_key(self.match.id), log_length, first_entry)
        if not self.runtime.commit(writes):
            raise Conflict


def begin(runtime: Runtime, loaded: Loaded, fire_deadlines: bool = True) -> Transaction:
    """Start a transaction on a loaded match, once it is up to date. Raises Conflict."""
    txn = Transaction(runtime, loaded, loaded.match())
    expiry = tasks.expiry(txn.match, runtime.settings)
    txn.expired = expiry is not None and expiry <= loaded.now
    if loaded.deleted or (txn.expired and not tasks.is_for_the_archive(txn.match)):
        raise NoSuchMatch if txn.remove("expired") else KeptForTasks
    if txn.expired and not (txn.table.over or txn.damaged):
        txn.apply(commands.Abort(idle=True))
    if fire_deadlines and not txn.damaged:
        txn.fire_deadlines()
    if not txn.entries:
        return txn
    # Deadlines have a commit of their own, so that they stand even if the request is refused.
    txn.commit()
    for entry in txn.entries:
        if isinstance(entry.command, commands.Expire) and txn.match.clock is None:
            metrics.DEADLINE_LATENESS.observe((loaded.now - entry.at) / 1000)
    return Transaction(runtime, txn.loaded, txn.match)


def run(
    runtime: Runtime,
    match_id: str,
    decide: Callable[[Transaction], T],
    request: MatchRequest | None = None,
    even_if_damaged: bool = False,
    even_if_archived: bool = False,
) -> T:
    """Apply `decide` to the match and commit, retrying on a conflict. Returns what it returned.

    With a request, the first load also counts it against its rate limit and finds its receipt.
    With a request, or `even_if_archived`, a kept match is brought back from the archive.
    `even_if_damaged` is for deleting or repairing the match, and leaves its deadlines unfired.
    """
    caller = request.caller if request and not request.caller.admitted else None
    if not keys.is_id(match_id):
        if caller:
            callers.admit(runtime, caller)
        raise NoSuchMatch
    give_up, pause = time.monotonic() + RETRY_SECONDS, 0.0
    while time.monotonic() < give_up:
        count = callers.count_request(runtime, caller, match_id) if caller else None
        loaded = repository.load(
            runtime.store, match_id, request.key.name if request else "", count
        )
        if caller:
            callers.check_rate_limit(runtime, caller, loaded.rate_limit)
            caller = None
        wants_kept = (request or even_if_archived) and keys.may_be_kept(match_id)
        if wants_kept and loaded.record is None and _restore(runtime, match_id):
            continue
        try:
            txn = begin(runtime, loaded, fire_deadlines=not even_if_damaged)
            if txn.damaged and not even_if_damaged:
                raise MatchDamaged(match_id)
            if txn.expired and wants_kept:
                clock = Task.about(tasks.CLOCK, match_id)
                postpone(runtime.store, clock, txn.now + tasks.READ_AGAIN_MS)
            outcome = decide(txn)
            txn.commit()
        except Conflict:
            metrics.CONFLICTS.inc()
            time.sleep(random.uniform(0, pause))
            pause = min(2 * pause + 0.001, 0.05)
        else:
            return outcome
    raise Refusal("overloaded", "This match is changing too fast. Try again.", retry_after=1)


def _restore(runtime: Runtime, match_id: str) -> bool:
    kinds = runtime.task_kinds.values()
    return any(kind.on_missing(runtime, match_id) for kind in kinds if kind.on_missing)


def current(runtime: Runtime, match_id: str, even_if_archived: bool = False) -> AnyMatch:
    """Return a match, after firing whatever was overdue."""
    return run(runtime, match_id, lambda txn: txn.match, even_if_archived=even_if_archived)


def read(request: MatchRequest) -> Snapshot:
    """Return the match for a caller who is allowed to see it."""

    def snapshot(txn: Transaction) -> Snapshot:
        viewer = _retrying(request, txn) or access.authorize(request, txn.match, txn.now)
        return request.snapshot(txn.match, viewer, txn.time)

    return run(request.runtime, request.match_id, snapshot, request)


def _retrying(request: MatchRequest, txn: Transaction) -> Viewer | None:
    stored = txn.loaded.receipt
    return access.authorize_retry(request, txn.match, RECEIPT.unpack(stored)) if stored else None


def update(
    request: MatchRequest,
    decide: Callable[[Transaction, Viewer], Viewer | None],
    authorize: Callable[[MatchRequest, AnyMatch, int], Viewer] = access.authorize,
) -> Snapshot:
    """Make a caller's change, once however often it is sent. Returns the match just after it.

    `decide` returns a viewer only if the change makes the caller somebody else, as a join does.
    """
    key = request.key

    def once(txn: Transaction) -> Snapshot:
        viewer = _retrying(request, txn) or authorize(request, txn.match, txn.now)
        if txn.loaded.receipt:
            receipt = key.read_receipt(txn.loaded.receipt)
            then = history.as_of(request.runtime, txn.match, receipt.version)
            return request.snapshot(then, Viewer(receipt.guest, viewer.owner), receipt.at)
        request.check_version(txn.match)
        txn.writes.even_when_full = request.caller.frees_space
        viewer = decide(txn, viewer) or viewer
        if key.name:
            receipt = Receipt(key.fingerprint, txn.time, txn.table.version, viewer.guest)
            repository.save_receipt(txn.writes, request.match_id, key.name, receipt)
        return request.snapshot(txn.match, viewer, txn.time)

    # A process's writers to one match take turns, to save retries. The commit is the real guard.
    lock = _locks.setdefault(request.match_id, threading.Lock())
    locked = lock.acquire(timeout=_LOCK_SECONDS)
    try:
        return run(request.runtime, request.match_id, once, request)
    finally:
        if locked:
            lock.release()

"""Erasing a seat or a player.

A player's erasure is a task from its start, so that it is finished whatever is away or killed.
Redis comes first. Whatever writes SQL reads the match under the lock that erasing takes there,
so a task that comes late finds nobody to bring back.
"""

from contextlib import suppress

from msgspec.structs import replace

from service.auth import player_tokens
from service.errors import MatchDamaged, NoSuchMatch
from service.matches import access, indexes, repository, transaction
from service.matches.access import MatchRequest, Viewer
from service.matches.engine import commands
from service.matches.transaction import KeptForTasks, Transaction
from service.runtime import Runtime
from service.storage import keys, listings
from service.storage.commit import Commit
from service.storage.sql.database import DatabaseUnavailable
from service.storage.store import command
from service.storage.tasks import Task

KIND = "erasure"
_HEAD_START_MS = 10_000


def _key(task: Task) -> str:
    """A hash of whom an unfinished erasure is of, and when it was asked for."""
    return keys.in_shard(task.shard, f"erasure:{task.subject}")


def erase_seat(request: MatchRequest, seat: int) -> None:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        _erase(txn, access.guest_in(txn.match, seat, "seat"))

    transaction.update(request, decide)


def erase_seats(runtime: Runtime, match_id: str, seats: list[int]) -> None:
    """Erase people who were erased elsewhere just as this match was being made."""

    def decide(txn: Transaction) -> None:
        for seat in seats:
            _erase(txn, access.guest_in(txn.match, seat, "seat"))

    with suppress(NoSuchMatch):
        transaction.run(runtime, match_id, decide)


def erase_player(runtime: Runtime, app: str, player_id: str, now: int) -> None:
    """Erase a player everywhere. A damaged match is refused, once the rest is done."""
    task = Task.about(KIND, keys.new_id(now, keys.shard_for(player_id)))
    commit = Commit(task.shard)
    commit.even_when_full = True
    commit.add("HSET", _key(task), "app", app, "player_id", player_id, "at", now)
    commit.schedule(task, now + _HEAD_START_MS)
    runtime.commit(commit)
    player_tokens.end_all(runtime.store, app, player_id)
    damaged = _from_matches(runtime, app, player_id)
    with suppress(DatabaseUnavailable):
        _from_the_rest(runtime, task, app, player_id)
    if damaged:
        raise damaged


def finish(runtime: Runtime, task: Task) -> None:
    """Do what an erasure's own request could not."""
    app, player_id, at = runtime.store.execute(
        command("HMGET", _key(task), "app", "player_id", "at")
    )
    if app:
        _from_matches(runtime, app.decode(), player_id.decode(), int(at))
        _from_the_rest(runtime, task, app.decode(), player_id.decode(), int(at))


def _from_the_rest(
    runtime: Runtime, task: Task, app: str, player_id: str, at: float = float("inf")
) -> None:
    away = None
    for kind in runtime.task_kinds.values():
        try:
            if kind.on_erase:
                kind.on_erase(runtime, app, player_id)
        except DatabaseUnavailable as error:
            away = error
    if away:
        raise away
    _from_matches(runtime, app, player_id, at)  # One may have been restored, or paired, meanwhile.
    commit = Commit(task.shard)
    commit.even_when_full = True
    commit.add("UNLINK", _key(task))
    commit.cancel(task)
    runtime.commit(commit)


def _from_matches(
    runtime: Runtime, app: str, player_id: str, created_by: float = float("inf")
) -> MatchDamaged | None:
    """Erase a player from the matches in Redis. Returns the refusal of any that is damaged."""
    damaged, listing = None, indexes.of_player(app, player_id)

    def decide(txn: Transaction) -> None:
        txn.writes.even_when_full = True
        number, match = txn.match.guest_of(player_id), txn.match
        if number is not None and (match.created <= created_by or match.terms.paired):
            _erase(txn, number)

    seen, cursor = set[str](), None
    while True:
        ids = listings.newest(runtime.store, listing, cursor, 100)
        # After the last page it starts again, since a rematch made meanwhile is at the top.
        if cursor is None and seen.issuperset(ids):
            return damaged
        for match_id in (each for each in ids if each not in seen):
            try:
                transaction.run(runtime, match_id, decide)
            except KeptForTasks:
                _from_a_hidden_match(runtime, match_id, player_id)
            except NoSuchMatch:
                pass
            except MatchDamaged as error:
                damaged = error
        seen.update(ids)
        cursor = ids[-1] if len(ids) == 100 else None


def _from_a_hidden_match(runtime: Runtime, match_id: str, player_id: str) -> None:
    """Erase a player from a match that has been removed, and waits only for its tasks."""
    while (loaded := repository.load(runtime.store, match_id)).record:
        match, commit = loaded.match(), Commit(keys.shard_of(match_id))
        if match.guest_of(player_id) is None:
            return
        commit.even_when_full = True
        commit.require_log_length(log := repository.log_key(match_id), loaded.log_length)
        repository.save(commit, loaded, match, match.without_player(player_id))
        # Its last event once more, so that two erasures at once take turns.
        commit.add("RPUSH", log, runtime.store.execute(command("LINDEX", log, -1)) or b"")
        commit.add("ZREM", indexes.of_player(match.app, player_id)(commit.shard), match_id)
        runtime.commit(commit)


def _erase(txn: Transaction, number: int) -> None:
    guest, seat = txn.match.guests[number], txn.table.seat_of(number)
    if guest.name is None or seat is None:
        return
    txn.apply(commands.Erase(seat))
    txn.set_guest(number, guest.erased())
    if txn.match.takes_joins and seat == txn.table.host:
        txn.match = replace(txn.match, listed=False)
    if txn.table.status == "waiting" and txn.table.seats[seat].invited:
        txn.apply(commands.Vacate(seat))  # Nobody is left to accept.
        txn.set_guest(number, None)

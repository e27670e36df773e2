"""Copying a match to the archive, and back.

An archived match is put back in Redis when it is asked for, so every route works on it as on any
other. If it changes there, it is archived again.
"""

from msgspec.structs import replace
from sqlalchemy import Connection

from service.archive import repository as archive
from service.archive.repository import ArchivedMatch
from service.auth import rate_limits
from service.matches import indexes, repository, tasks
from service.matches.engine.record import AnyMatch
from service.matches.repository import Loaded
from service.runtime import Runtime
from service.storage import health, keys
from service.storage.commit import Commit
from service.storage.formats import FORMAT, NewerFormat
from service.storage.sql.database import lock_app
from service.storage.store import Store, command
from service.storage.tasks import Task, any_pending

KIND = "archive"
MAX_RESTORES = 3000
"""A minute, for one app. Each takes room in Redis for a minute."""

_BATCH = 20


def deletion_of(match_id: str) -> Task:
    return Task.about(KIND, match_id, 1)


def saving_again(match_id: str) -> Task:
    """Return the task for a change that is not in the log, which a running `save` would miss."""
    return Task.about(KIND, match_id, 2)


def save(runtime: Runtime, task: Task, app: str) -> None:
    def work(connection: Connection) -> int:
        lock_app(connection, app)
        # Read under the lock, so that an erasure or a deletion is seen here or comes after this.
        loaded = repository.load(runtime.store, task.subject)
        if loaded.record and not loaded.deleted:
            archive.save(connection, _whole(runtime.store, loaded))
        return loaded.log_length

    tasks.finish_unless_changed(runtime, task, runtime.database.write(work) if app else 0)


def _whole(store: Store, loaded: Loaded) -> ArchivedMatch:
    """Return a match with its own copy of any shared deck, and no claim on other keys."""
    match = loaded.match()
    assert loaded.record
    alone = replace(match, code=None, receipt=None)
    origin = repository.origin(store, match)
    later = {name: replace(deck, shared=False) for name, deck in origin.later_decks.items()}
    return ArchivedMatch(
        FORMAT,
        match.game,
        repository.record_codec(match.game).repack(loaded.record, match, alone),
        repository.origin_codec(match.game).pack(
            replace(origin, shared_deck=None, later_decks=later)
        ),
        store.execute(command("LRANGE", repository.log_key(match.id), 0, loaded.log_length - 1)),
        repository.review(store, match.id) or b"",
    )


def delete(runtime: Runtime, match_id: str, app: str) -> None:
    """With no `app` the match has left Redis, so no task can be writing its first copy."""

    def work(connection: Connection) -> None:
        stored = None if app else archive.load(connection, match_id)
        if whose := app or (stored and stored.app):
            lock_app(connection, whose)
            archive.remove(connection, match_id)

    runtime.database.write(work)


def restore(runtime: Runtime, match_id: str) -> bool:
    """Put an archived match back in Redis. Returns whether it may be there now."""
    store, database = runtime.store, runtime.database
    if not database.is_configured or any_pending(store, [deletion_of(match_id)]):
        return False
    if not (stored := database.read(lambda sql: archive.load(sql, match_id))):
        return False
    if stored.archived.format > FORMAT:
        raise NewerFormat(f"It was archived in format {stored.archived.format}.")
    rate_limits.check(store, f"restores:{stored.app}", MAX_RESTORES, "reads of archived matches")
    match = stored.archived.match()
    if runtime.commit(_writing(match, stored.archived, health.now(store, keys.shard_of(match_id)))):
        is_deleted = any_pending(store, [deletion_of(match_id)])
        if (
            is_deleted
            or database.read(lambda sql: archive.revision(sql, match_id)) != stored.revision
        ):
            runtime.commit(_undoing(match))  # It was erased from, or deleted, meanwhile.
    return True


def _writing(match: AnyMatch, archived: ArchivedMatch, now: int) -> Commit:
    commit, key = Commit(keys.shard_of(match.id)), repository.match_key(match.id)
    commit.require_absent(key)
    commit.add("HSET", key, "format", archived.format, "app", match.app, "game", match.game)
    commit.add("HSET", key, "record", archived.record, "origin", archived.origin)
    repository.append(commit, match.id, archived.log)
    if archived.review:
        repository.save_review(commit, match.id, archived.review)
    indexes.list_for_erasure(commit, match)
    commit.schedule(Task.about(tasks.CLOCK, match.id), now + tasks.READ_AGAIN_MS)
    return commit


def _undoing(match: AnyMatch) -> Commit:
    commit = Commit(keys.shard_of(match.id))
    commit.require_log_length(repository.log_key(match.id), match.table.version)
    repository.delete(commit, match, keep_for_tasks=False)
    indexes.update(commit, match.id, match, None)
    return commit


def erase_player(runtime: Runtime, app: str, player_id: str) -> None:
    def from_some(connection: Connection) -> bool:
        lock_app(connection, app)
        match_ids = archive.of_player(connection, app, player_id, _BATCH)
        for stored in filter(None, [archive.load(connection, each) for each in match_ids]):
            old, match = stored.archived, stored.archived.match()
            codec = repository.record_codec(old.game)
            record = codec.repack(old.record, match, match.without_player(player_id))
            archive.save(connection, replace(old, record=record))
        return len(match_ids) == _BATCH

    while runtime.database.is_configured and runtime.database.write(from_some):
        pass

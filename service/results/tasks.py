"""The task that records a match's result."""

from sqlalchemy import Connection

from service.auth import directory
from service.matches import repository
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch
from service.matches.tasks import finish_unless_changed
from service.matches.transaction import Transaction
from service.players import notices, results
from service.results import recording
from service.runtime import Runtime
from service.storage.sql.database import lock_app
from service.storage.tasks import Task, TaskKind

KIND = "result"


def _has_players(runtime: Runtime, match: AnyMatch) -> bool:
    is_wanted = match.table.status == "finished" and (match.terms.rated or match.player_ids)
    return bool(is_wanted) and not match.terms.puzzle and runtime.database.is_configured


def _record(runtime: Runtime, task: Task) -> None:
    store, app = runtime.store, repository.app_of(runtime.store, task)

    def work(connection: Connection) -> tuple[int, list[notices.Addressed]]:
        lock_app(connection, app)
        # Read under the lock, so that an erasure is either seen here or comes after this.
        if not (loaded := repository.load(store, task.subject)).record:
            return loaded.log_length, []
        match = loaded.match()
        handles = {each: directory.handle_of(store, app, each) for each in match.player_ids}
        is_new = recording.record(connection, match, handles, loaded.now)
        return loaded.log_length, results.notices_of_match(connection, match.id) if is_new else []

    version, news = runtime.database.write(work) if app else (0, [])
    for player_id, notice in news:
        notices.send(store, app, player_id, notice)
    finish_unless_changed(runtime, task, version)


def _on_commit(txn: Transaction) -> None:
    """Go over the result again when one of its seats is erased."""
    is_recorded = txn.before and KIND in txn.before.listeners
    if is_recorded and any(isinstance(each.command, commands.Erase) for each in txn.entries):
        txn.writes.enqueue(Task.about(KIND, txn.match.id), txn.now)


KINDS = [
    TaskKind(
        KIND,
        _record,
        after="match_ended",
        only_if=_has_players,
        on_commit=_on_commit,
        ends_itself=True,
        app_of=repository.app_of,
    )
]

"""The archive's task: to copy a kept match that has ended or changed, or to delete the copy."""

from service.archive import service
from service.archive.service import KIND, deletion_of
from service.matches.repository import app_of
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage import tasks
from service.storage.tasks import Removal, Task, TaskKind


def _run(runtime: Runtime, task: Task) -> None:
    app = app_of(runtime.store, task)
    if task == deletion_of(task.subject):
        service.delete(runtime, task.subject, app)
        tasks.finish(runtime.store, task)
    else:
        service.save(runtime, task, app)


def _on_commit(txn: Transaction) -> None:
    if txn.match.terms.keep and txn.before and txn.before.table.over:
        txn.writes.enqueue(Task.about(KIND, txn.match.id), txn.now)


def _on_remove(txn: Transaction, reason: Removal) -> None:
    if reason == "deleted" and txn.match.terms.keep and txn.table.over:
        txn.writes.enqueue(deletion_of(txn.match.id), txn.now)


KINDS = [
    TaskKind(
        KIND,
        _run,
        after="match_ended",
        only_if=lambda runtime, match: match.terms.keep,
        on_commit=_on_commit,
        on_remove=_on_remove,
        on_erase=service.erase_player,
        on_missing=service.restore,
        ends_itself=True,
        app_of=app_of,
    )
]

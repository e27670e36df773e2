"""A tournament's tasks: to move it on, and to note each match that ends or is removed."""

from service.matches.repository import app_of
from service.matches.transaction import Transaction
from service.storage.tasks import Removal, Task, TaskKind
from service.tournaments import rounds, service


def _on_remove(txn: Transaction, reason: Removal) -> None:
    if txn.match.tournament and not txn.table.over:
        txn.writes.enqueue(Task.about(rounds.TABLE_KIND, txn.match.id), txn.now)


KINDS = [
    TaskKind(
        rounds.KIND,
        rounds.advance,
        on_erase=service.erase_player,
        on_export=service.export_player,
        app_of=lambda store, task: task.subject.partition(":")[0],
    ),
    TaskKind(
        rounds.TABLE_KIND,
        rounds.record_table,
        after="match_ended",
        only_if=lambda runtime, match: match.tournament is not None,
        on_remove=_on_remove,
        app_of=app_of,
    ),
]

"""The task of a match that waits for the server's ruling. It runs among the bots."""

from service.games.contract import Referral
from service.matches.engine.record import AnyMatch
from service.matches.repository import app_of
from service.matches.transaction import Transaction
from service.storage import queues
from service.storage.tasks import Task, TaskKind

KIND = "ruling"


def for_the_server(match: AnyMatch | None) -> list[Referral]:
    return [each for each in match.table.referrals if each.umpire == "server"] if match else []


def _on_commit(txn: Transaction) -> None:
    before, now = for_the_server(txn.before), for_the_server(txn.match)
    if now and not before:
        txn.writes.enqueue(Task.about(KIND, txn.match.id), txn.now)
    elif before and not now:
        txn.writes.cancel(Task.about(KIND, txn.match.id))


KINDS = [
    TaskKind(
        KIND,
        on_commit=_on_commit,
        app_of=app_of,
        job="workers.jobs.give_rulings",
        shared_queue=queues.BOTS,
    )
]

"""`turn_expiring`: one reminder for each turn, a while before its time runs out."""

from typing import NamedTuple

from service.auth.credentials import digest
from service.matches import indexes, transaction
from service.matches.engine.record import OpenQuestion
from service.matches.repository import match_key
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage.store import command
from service.storage.tasks import Task
from service.webhooks import deliveries
from service.webhooks.messages import TURN_EXPIRING
from service.webhooks.repository import Subscription

KIND = "reminder"
_LEFT_BY_DEFAULT = 0.25
_MARK_MS = 24 * 3600 * 1000


class _Reminder(NamedTuple):
    at: int
    """On the match's own clock."""
    subscription: Subscription
    seat: int
    asked: OpenQuestion

    def mark(self, match_id: str) -> str:
        """A key that is there once it has been sent. Expires after the turn."""
        which = f"{self.subscription.webhook} {self.seat} {self.asked.name} {self.asked.since}"
        return f"{match_key(match_id)}:reminded:{digest(which)}"


def on_commit(txn: Transaction) -> None:
    if wanting := _wanting(txn):
        _schedule(txn, _reminders(txn, wanting))


def remind(runtime: Runtime, task: Task) -> None:
    """Send the reminders that are due, and move the task to the next."""

    def decide(txn: Transaction) -> None:
        reminders, owed = _reminders(txn, _wanting(txn)), []
        due = [each for each in reminders if each.at <= txn.time]
        marks = [each.mark(task.subject) for each in due]
        sent = runtime.store.execute_many([command("EXISTS", mark) for mark in marks])
        for (at, subscription, seat, asked), mark, was_sent in zip(due, marks, sent, strict=True):
            if not was_sent:
                txn.writes.require_absent(mark)
                txn.writes.add("SET", mark, "", "PX", (asked.due or at) - at + _MARK_MS)
                message = deliveries.about_a_turn(TURN_EXPIRING, txn.match, seat, asked)
                owed.append((subscription, message))
        deliveries.add(txn, owed)
        _schedule(txn, [each for each in reminders if each.at > txn.time])

    transaction.run(runtime, task.subject, decide)


def _wanting(txn: Transaction) -> list[Subscription]:
    return [each for each in deliveries.subscriptions(txn) if each.wants(TURN_EXPIRING)]


def _reminders(txn: Transaction, wanting: list[Subscription]) -> list[_Reminder]:
    """Return one for each timed turn that is longer than the notice that a subscription wants."""
    found = []
    for seat, asked in indexes.turns(txn.match).items():
        whole = asked.due - asked.since if asked.due else 0
        for each in wanting:
            notice = 1000 * (each.remind_seconds or 0) or int(whole * _LEFT_BY_DEFAULT)
            if notice < whole:
                found.append(_Reminder(asked.since + whole - notice, each, seat, asked))
    return found


def _schedule(txn: Transaction, reminders: list[_Reminder]) -> None:
    task, first = Task.about(KIND, txn.match.id), min((r.at for r in reminders), default=None)
    if first is not None and first <= txn.time:
        txn.writes.enqueue(task, txn.now)
    elif first is None or txn.match.clock == "manual":
        txn.writes.cancel(task)
    else:
        txn.writes.schedule(task, first - txn.table.advanced)

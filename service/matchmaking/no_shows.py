"""Sparing a paired table the wait for somebody who never came."""

from contextlib import suppress

from service import metrics
from service.errors import MatchOver
from service.matches import repository, transaction
from service.matches.engine import commands
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage.tasks import Task

KIND = "no_show"
MISSED_SECONDS = 60
"""A person who lets so long a deadline pass before their first action is a no-show."""

_OPENING = 500
"""Events in which everybody has had a turn."""


def on_commit(txn: Transaction) -> None:
    before = txn.before
    if not (txn.match.terms.paired and before) or txn.table.over or txn.table.version > _OPENING:
        return
    expired = {e.command.question for e in txn.entries if isinstance(e.command, commands.Expire)}
    for asked in (each for each in before.table.questions if each.name in expired):
        if asked.due and asked.due - asked.since >= 1000 * MISSED_SECONDS:
            as_bits = sum(1 << seat for seat in asked.seats)
            txn.writes.enqueue(Task.about(KIND, txn.match.id, as_bits), txn.now)


def dismiss(runtime: Runtime, task: Task) -> None:
    """Make the task's seats resign if they have never acted, and somebody else has."""

    def decide(txn: Transaction) -> int:
        log = repository.read_log(runtime.store, txn.match.id, 0, txn.table.version)
        done = (entry.command for _, entry in log if entry.command)
        acted = {each["seat"] for each in done if each["type"] == "act"}
        count = 0
        for number, seat in enumerate(txn.table.seats if acted else ()):
            is_absent = task.number >> number & 1 and number not in acted and not seat.bot
            if is_absent and not seat.resigned:
                with suppress(MatchOver):
                    txn.apply(commands.Dismiss(number, no_show=True))
                    count += 1
        return count

    metrics.NO_SHOWS.inc(transaction.run(runtime, task.subject, decide))

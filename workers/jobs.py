"""The RQ jobs. Each looks at what is stored now, so one that is late or doubled does no harm."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from service import logs
from service.app import create_runtime
from service.errors import MatchDamaged, NoSuchMatch
from service.matches import transaction
from service.matches.engine import commands
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage import tasks
from service.storage.formats import NewerFormat
from service.storage.servers import StoreUnavailable
from service.storage.sql.database import DatabaseUnavailable
from service.storage.tasks import Task
from workers import ticker
from workers.webhooks import attempts

_log = logging.getLogger(__name__)

running: dict[int, Task] = {}
"""The task that each thread is working on."""

_QUIET_SECONDS = 10
_quiet_until = 0.0

runtime = cache(create_runtime)


def run_task(name: str, request_id: str | None, shard: str) -> None:
    """Run a feature's task, and end it. One of an unknown kind is left for a newer worker."""

    def work(runtime: Runtime, task: Task) -> None:
        if (kind := runtime.task_kinds.get(task.kind)) and kind.run:
            if again := kind.run(runtime, task):
                tasks.postpone(runtime.store, task, again)
            elif not kind.ends_itself:
                tasks.finish(runtime.store, task)

    _run(Task.parse(name, shard), request_id, work)


def settle_tie(name: str, request_id: str | None) -> None:
    def resolve(txn: Transaction) -> None:
        if txn.table.status == "resolving":
            txn.apply(commands.Resolve())

    def work(runtime: Runtime, task: Task) -> None:
        transaction.run(runtime, task.subject, resolve)

    _run(Task.parse(name), request_id, work)


def play_bots(name: str, request_id: str | None) -> None:
    from workers import bot_jobs  # Only the bots' lane pays for loading them.

    _run(Task.parse(name), request_id, bot_jobs.play_bots)


def give_hint(name: str, request_id: str | None) -> None:
    from workers import bot_jobs

    _run(Task.parse(name), request_id, bot_jobs.give_hint)


def give_rulings(name: str, request_id: str | None) -> None:
    from workers import bot_jobs

    _run(Task.parse(name), request_id, bot_jobs.give_rulings)


def make_review(name: str, request_id: str | None) -> None:
    from workers import review_job

    def work(runtime: Runtime, task: Task) -> None:
        review_job.make_review(runtime, task, is_others_turn=lambda: len(running) > 1)

    _run(Task.parse(name), request_id, work)


def deliver_webhook(name: str, request_id: str | None) -> None:
    _run(Task.parse(name), request_id, attempts.attempt)


def _run(task: Task, request_id: str | None, work: Callable[[Runtime, Task], None]) -> None:
    """Do a task's work. If that fails, the ticker queues the task again when its lease is up."""
    began = time.monotonic()
    logs.request_id.set(request_id)
    running[threading.get_ident()] = task
    try:
        try:
            work(runtime(), task)
        except NoSuchMatch:
            tasks.finish(runtime().store, task)
        except MatchDamaged:
            ticker.set_aside(runtime(), task)
    except DatabaseUnavailable as error:
        _report_database_away(error)
    except StoreUnavailable as error:
        _log.warning("The job %s will be tried again. Redis is away: %s", task.name, error)
    except NewerFormat as error:
        _log.warning("The job %s is left for a newer worker: %s", task.name, error)
    else:
        milliseconds = round(1000 * (time.monotonic() - began), 1)
        logs.info("job", job=task.kind, subject=task.subject, ms=milliseconds)
    finally:
        del running[threading.get_ident()]


def _report_database_away(error: Exception) -> None:
    """Say it now and then, and not for each of the tasks that wait."""
    global _quiet_until
    if time.monotonic() > _quiet_until:
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        _log.warning("Results and the archive wait while the database is away: %s", error)

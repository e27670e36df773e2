"""The ticker: fires deadlines, removes expired matches, and queues again what has been lost."""

import logging
import random
import time
from concurrent.futures import ThreadPoolExecutor, wait

from service.errors import MatchDamaged, NoSuchMatch
from service.matches import transaction
from service.matches.tasks import CLOCK, set_clock
from service.runtime import Runtime
from service.storage import health, tasks
from service.storage.formats import NewerFormat
from service.storage.servers import StoreUnavailable
from service.storage.tasks import Task
from service.storage.uptime import Outage

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
_MOST_A_SET = 16
# Commits that are under way together share one sync of Redis's file.
_THREADS = 8
_SET_ASIDE_MS = 10 * 60 * 1000


def run(runtime: Runtime) -> None:
    away, recalled, next_look = False, None, 0.0
    with ThreadPoolExecutor(_THREADS) as threads:
        while not runtime.stopping.is_set():
            busy = False
            try:
                busy, away = tick(runtime, threads), False
                if time.monotonic() > next_look:
                    next_look = time.monotonic() + 1
                    recalled = _after_a_clock_step(runtime, recalled)
            except StoreUnavailable as error:
                if not away:
                    _log.warning("What is due waits while Redis is away: %s", error)
                away = True
            except Exception:
                _log.exception("A tick failed.")
            if not busy:
                # At random, so that an older ticker cannot always be first to a newer one's task.
                runtime.stopping.wait(_TICK_SECONDS * random.uniform(0.7, 1))


def tick(runtime: Runtime, threads: ThreadPoolExecutor) -> bool:
    """Run or queue whatever is overdue. Returns whether so much was that more may be."""

    def app_of(task: Task) -> str:
        kind = runtime.task_kinds[task.kind]
        return kind.app_of(runtime.store, task) if kind.app_of else ""

    overdue = tasks.lease(runtime.store, _kinds(runtime), _MOST_A_SET)
    # Begun first, so that deadlines fire even while the queue is away.
    checks = [threads.submit(_check, runtime, task) for task in overdue if task.kind == CLOCK]
    try:
        runtime.queues.enqueue_if_lost([task for task in overdue if task.kind != CLOCK], app_of)
    finally:
        wait(checks)
    for check in checks:
        check.result()
    return len(overdue) >= _MOST_A_SET


def _kinds(runtime: Runtime) -> list[str]:
    """Name the kinds that have tasks. Some are only hooks."""
    return [CLOCK, *(k.name for k in runtime.task_kinds.values() if k.run or k.shared_queue)]


def _after_a_clock_step(runtime: Runtime, recalled: Outage | None) -> Outage | None:
    """If Redis's clock has been set back, free the tasks that were leased while it was ahead."""
    runtime.uptime.refresh()
    if (undone := runtime.uptime.undone) and undone != recalled:
        tasks.recall(runtime.store, _kinds(runtime), *undone, health.now(runtime.store))
    return undone


def set_aside(runtime: Runtime, task: Task) -> None:
    """Put off a task of a damaged match, so that it takes no time from the others."""
    _log.error("Match %s is damaged. Run `parlour repair`, or delete it.", task.subject)
    tasks.postpone(runtime.store, task, health.now(runtime.store) + _SET_ASIDE_MS)


def _check(runtime: Runtime, task: Task) -> None:
    """Load a match, which fires what is overdue in it, and removes it if it has expired."""

    def archive_or_reset(txn: transaction.Transaction) -> None:
        if txn.expired:
            txn.remove("archived")
        elif txn.match.touched != txn.now and (txn.match.next_deadline or txn.now + 1) > txn.now:
            set_clock(txn.writes, runtime.settings, txn.match)

    try:
        transaction.run(runtime, task.subject, archive_or_reset)
    except MatchDamaged:
        set_aside(runtime, task)
    except transaction.KeptForTasks:
        pass
    except NoSuchMatch:
        tasks.finish(runtime.store, task)
    except NewerFormat as error:
        _log.warning("Match %s is left for a newer worker: %s", task.subject, error)
    except StoreUnavailable:
        raise
    except Exception:
        _log.exception("The clock of match %s failed.", task.subject)

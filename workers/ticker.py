"""The ticker: fires deadlines, removes expired matches, and queues again what has been lost."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor, wait

from service.matches.changing import current
from service.parlour import Parlour
from service.refusals import NoSuchMatch
from service.store.due import Errand
from service.store.servers import StoreAway

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
_MOST_A_SHARD = 16
# Commits that are under way together share one sync of Redis's file.
_THREADS = 8


def run(parlour: Parlour, stopping: threading.Event) -> None:
    away = False
    with ThreadPoolExecutor(_THREADS) as threads:
        while not stopping.is_set():
            busy = False
            try:
                busy, away = tick(parlour, threads), False
            except StoreAway as error:
                if not away:
                    _log.warning("What is due waits while Redis is away: %s", error)
                away = True
            except Exception:
                _log.exception("A tick failed.")
            if not busy:
                stopping.wait(_TICK_SECONDS)


def tick(parlour: Parlour, threads: ThreadPoolExecutor) -> bool:
    """Whether so much was due that more may be."""
    errands = parlour.store.due.lease(_MOST_A_SHARD)
    clocks = [errand for errand in errands if errand.kind == "clock"]
    # Begun first, so that deadlines fire even while the queue is away.
    looks = [threads.submit(_look, parlour, errand) for errand in clocks]
    try:
        parlour.store.queues.hurry_again([errand for errand in errands if errand.kind != "clock"])
    finally:
        wait(looks)
    for look in looks:
        look.result()
    return len(errands) >= _MOST_A_SHARD


def _look(parlour: Parlour, errand: Errand) -> None:
    """Loading a match is enough: it fires what is overdue, and removes what has expired."""
    try:
        current(parlour, errand.subject)
    except NoSuchMatch:
        parlour.store.due.drop(errand)
    except StoreAway:
        raise
    except Exception:
        _log.exception("The clock of match %s failed.", errand.subject)

"""One worker process: `python -m workers.lane NAME` serves that lane's queues until SIGTERM."""

import logging
import os
import secrets
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty
from rq.utils import now

from service import logs, metrics
from service.storage.queues import (
    LANES,
    PLAY_AND_HINTS,
    REVIEWS,
    RUNNING_MARK_SECONDS,
    is_queue_fault,
)
from workers import jobs, ticker
from workers.webhooks import thread_limits

_log = logging.getLogger(__name__)

_DRAIN_SECONDS = 12
_PASSED_OVER_SECONDS = 2
_BOT_NICENESS = 5
_QUIET_SECONDS = 10


class _QueueFaults(logging.Filter):
    """Logs a queue that is away now and then. RQ would, once a second on every thread."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        told = (*(record.exc_info or ()), *(record.args or ()))
        error = next(filter(is_queue_fault, told), None)
        if error:
            self.report(error)
        return error is None

    def report(self, error: object) -> None:
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            _log.warning("The queue is away: %s", error)


_queue_faults = _QueueFaults()


class ThreadWorker(SimpleWorker):
    """An RQ worker for a thread. RQ's `work` takes the signals, so it needs the main one."""

    death_penalty_class = TimerDeathPenalty

    def __init__(self, lane: str, queue_names: Sequence[str]) -> None:
        queues = jobs.runtime().queues.for_worker(queue_names)
        name = f"{lane}-{os.getpid()}-{secrets.token_hex(8)}"
        super().__init__(
            queues, name, connection=queues[0].connection, serializer=JSONSerializer, worker_ttl=25
        )
        self.busy = threading.Lock()

    def work_until(self, stopping: threading.Event) -> None:
        self.register_birth()  # type: ignore[no-untyped-call]
        served = dict.fromkeys(self.queue_names(), time.monotonic())
        while not stopping.is_set():
            self.check_for_suspension(burst=False)
            if self.should_run_maintenance_tasks:
                self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            try:
                job, queue = self._dequeue(served)
            except DequeueTimeout:
                self.heartbeat()
                continue
            with self.busy:
                if stopping.is_set():
                    # This thread was already waiting on the queue when the signal came.
                    queue.intermediate_queue.remove(job.id)
                    queue.push_job_id(job.id, at_front=True)
                else:
                    _note_lateness(job)
                    self.execute_job(job, queue)

    def _dequeue(self, served: dict[str, float]) -> tuple[Job, Queue]:
        """Take a job by priority, except that a queue which was long passed over comes first."""
        long_ago = time.monotonic() - _PASSED_OVER_SECONDS
        order = sorted(self.queues, key=lambda queue: served[queue.name] > long_ago)
        taken = Queue.dequeue_any(
            order,
            self.dequeue_timeout,
            self.connection,
            serializer=JSONSerializer,
            death_penalty_class=TimerDeathPenalty,
        )
        assert taken
        # Those ahead of it were empty, so they have not been passed over.
        for queue in order[: order.index(taken[1]) + 1]:
            served[queue.name] = time.monotonic()
        return taken


def _note_lateness(job: Job) -> None:
    if job.enqueued_at:
        waited = (now() - job.enqueued_at).total_seconds()
        metrics.JOB_LATENESS.labels(job.description).observe(max(waited, 0))


def _queues_of_threads(lane: str) -> list[Sequence[str]]:
    """Give reviews and each kind of feature task a thread, so that a slow one holds up no other."""
    if lane == "referee":
        kinds = jobs.runtime().task_kinds.values()
        return [
            LANES[lane],
            *([kind.queue] for kind in kinds if kind.run and not kind.shared_queue),
        ]
    if lane == "bots":
        return [PLAY_AND_HINTS, [REVIEWS]]
    return [LANES[lane]] * thread_limits.THREADS


def _work(lane: str, queues: Sequence[str], workers: dict[int, ThreadWorker]) -> None:
    """Keep a worker going on this thread, through its server's restarts."""
    stopping, thread = jobs.runtime().stopping, threading.get_ident()
    while not stopping.is_set():
        try:
            _sign_off([workers.pop(thread)] if thread in workers else [])
            workers[thread] = ThreadWorker(lane, queues)
            workers[thread].work_until(stopping)
        except Exception as error:
            _queue_faults.report(error)
        stopping.wait(0.5)


def _mark_running() -> None:
    while True:
        time.sleep(RUNNING_MARK_SECONDS)
        jobs.runtime().queues.mark_running(list(jobs.running.values()))


def _sign_off(workers: list[ThreadWorker]) -> None:
    with suppress(Exception):
        for worker in workers:
            worker.register_death()  # type: ignore[no-untyped-call]


def main(lane: str) -> None:
    runtime = jobs.runtime()
    logs.configure(runtime.settings.log_level)
    logging.getLogger("rq.worker").addFilter(_queue_faults)
    stop = {signal.SIGTERM, signal.SIGINT}
    signal.pthread_sigmask(signal.SIG_BLOCK, stop)

    ticking = threading.Thread(target=ticker.run, args=(runtime,), daemon=True)
    if lane == "referee":
        ticking.start()
    if lane == "bots":
        # On a shared machine, a search gives way to requests and deadlines.
        os.nice(_BOT_NICENESS)
        from workers import bot_jobs

        threading.Thread(target=bot_jobs.warm, daemon=True).start()
    threading.Thread(target=_mark_running, daemon=True).start()
    workers: dict[int, ThreadWorker] = {}
    for queues in _queues_of_threads(lane):
        threading.Thread(target=_work, args=(lane, queues, workers), daemon=True).start()

    signal.sigwait(stop)
    runtime.stop()
    logs.info("stopping", lane=lane, jobs=len(jobs.running))
    give_up = time.monotonic() + _DRAIN_SECONDS
    while time.monotonic() < give_up and any(w.busy.locked() for w in list(workers.values())):
        time.sleep(0.02)
    if ticking.is_alive():
        ticking.join(max(give_up - time.monotonic(), 0))
    # On a thread, since a queue that is frozen would hold it for longer than a drain.
    farewell = threading.Thread(target=_sign_off, args=(list(workers.values()),), daemon=True)
    farewell.start()
    farewell.join(1)
    # Not sys.exit: a thread may be in the middle of a compilation.
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])

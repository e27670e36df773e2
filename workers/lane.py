"""One worker process: `python -m workers.lane NAME` serves that lane's queues until SIGTERM."""

import logging
import os
import secrets
import signal
import sys
import threading
import time
from contextlib import suppress

from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty
from rq.utils import now

from service import logs, metrics
from service.store.queue import VOUCH_SECONDS, is_queue_fault
from workers import jobs, ticker
from workers.webhooks import gates

_log = logging.getLogger(__name__)

_DRAIN_SECONDS = 12
_BOT_NICENESS = 5
_COMPLAINT_SECONDS = 10


class _Complaints(logging.Filter):
    """While the queue is away, RQ would log an error a second on every thread."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        told = (*(record.exc_info or ()), *(record.args or ()))
        error = next(filter(is_queue_fault, told), None)
        if error:
            self.hear(error)
        return error is None

    def hear(self, error: object) -> None:
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + _COMPLAINT_SECONDS
            _log.warning("The queue is away: %s", error)


_complaints = _Complaints()


class LaneWorker(SimpleWorker):
    """An RQ worker that runs on a thread, and outlives its server's restarts."""

    death_penalty_class = TimerDeathPenalty
    max_connection_wait_time = 1.0

    def __init__(self, lane: str) -> None:
        queues = jobs.parlour().store.queues.for_worker(lane)
        name = f"{lane}-{os.getpid()}-{secrets.token_hex(8)}"
        super().__init__(
            queues, name, connection=queues[0].connection, serializer=JSONSerializer, worker_ttl=25
        )
        self.busy = threading.Lock()

    def _install_signal_handlers(self) -> None:
        """The main thread takes the signals."""

    def subscribe(self) -> None:
        """RQ's remote commands would cost each thread another, and another connection."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        with self.busy:
            if jobs.stopping.is_set():
                # This thread was already waiting on the queue when the signal came.
                queue.intermediate_queue.remove(job.id)
                queue.push_job_id(job.id, at_front=True)
            else:
                _note_lateness(job)
                super().execute_job(job, queue)
            self._stop_requested = jobs.stopping.is_set()


def _note_lateness(job: Job) -> None:
    if job.enqueued_at:
        waited = (now() - job.enqueued_at).total_seconds()
        metrics.JOB_LATENESS.labels(job.description).observe(max(waited, 0))


def _work(lane: str, workers: dict[int, LaneWorker], place: int) -> None:
    while not jobs.stopping.is_set():
        try:
            workers[place] = LaneWorker(lane)
            workers[place].work(logging_level="WARNING")
        except Exception as error:
            _complaints.hear(error)
        jobs.stopping.wait(0.5)


def _vouch() -> None:
    while True:
        time.sleep(VOUCH_SECONDS)
        jobs.parlour().store.queues.vouch_for(list(jobs.in_hand.values()))


def _sign_off(workers: list[LaneWorker]) -> None:
    with suppress(Exception):
        for worker in workers:
            worker.register_death()  # type: ignore[no-untyped-call]


def main(lane: str) -> None:
    parlour = jobs.parlour()
    logs.configure(parlour.settings.log_level)
    logging.getLogger("rq.worker").addFilter(_complaints)
    stop = {signal.SIGTERM, signal.SIGINT}
    signal.pthread_sigmask(signal.SIG_BLOCK, stop)

    ticking = threading.Thread(target=ticker.run, args=(parlour, jobs.stopping), daemon=True)
    if lane == "referee":
        ticking.start()
    if lane == "bots":
        # On a shared machine, a search gives way to requests and deadlines.
        os.nice(_BOT_NICENESS)
        from workers import thinking

        threading.Thread(target=thinking.warm, daemon=True).start()
    threading.Thread(target=_vouch, daemon=True).start()
    workers: dict[int, LaneWorker] = {}
    for place in range(gates.THREADS if lane == "webhooks" else 1):
        threading.Thread(target=_work, args=(lane, workers, place), daemon=True).start()

    signal.sigwait(stop)
    jobs.stopping.set()
    logs.info("stopping", lane=lane, jobs=len(jobs.in_hand))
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

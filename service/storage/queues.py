"""The RQ queues. They only get tasks to workers quickly: the task table is the record."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from redis import RedisError
from redis.client import Pipeline
from redis.exceptions import ClusterCrossSlotError
from rq import Queue
from rq.serializers import JSONSerializer
from rq.utils import as_text

from service import logs
from service.storage.servers import StoreUnavailable, client_for
from service.storage.tasks import Task, TaskKind

REFEREE, WEBHOOKS = "parlour-referee", "parlour-webhooks"
BOTS, SEEDED_BOTS, HINTS = "parlour-bots", "parlour-seeded-bots", "parlour-hints"
REVIEWS = "parlour-reviews"
# A seeded bot cannot think less under load, so it comes after those that can.
PLAY_AND_HINTS = BOTS, SEEDED_BOTS, HINTS
LANES = {"referee": (REFEREE,), "bots": (*PLAY_AND_HINTS, REVIEWS), "webhooks": (WEBHOOKS,)}
"""Each lane's queues, in order of priority. A lane has worker processes of its own."""

RUNNING_MARK_SECONDS = 0.5

_log = logging.getLogger(__name__)
_FAIR_PLACE = Path(__file__).with_name("fair_place.lua").read_text()
_BACKOFF_SECONDS = 1
_MOST_SEARCHES = 16
# RQ would keep for ever a job that a worker took as it died.
_JOB_SECONDS = 3600


def is_queue_fault(error: object) -> bool:
    return isinstance(error, RedisError)


def queued_key(task: Task) -> str:
    """The id of the task's latest job. Expires."""
    return f"parlour:queued:{hashlib.sha256(task.name.encode()).hexdigest()[:24]}"


def running_key(task: Task) -> str:
    """There for as long as a live worker is running the task. Expires."""
    return f"{queued_key(task)}:running"


class Queues:
    def __init__(self, url: str, timeout: float, kinds: Mapping[str, TaskKind]) -> None:
        self._url, self._timeout, self._kinds = url, timeout, kinds
        self._client = client_for(url, timeout)
        names = [name for lane in LANES.values() for name in lane]
        names += [kind.queue for kind in kinds.values() if kind.run]
        self._queues = {n: Queue(n, self._client, serializer=JSONSerializer) for n in names}
        self._back_off_until = 0.0

    def for_worker(self, names: Sequence[str]) -> list[Queue]:
        """Return queues on a client of their own, since a worker lengthens its client's timeout."""
        client = client_for(self._url, self._timeout)
        return [Queue(name, client, serializer=JSONSerializer) for name in names]

    def enqueue(self, tasks: Sequence[Task], app: str = "") -> None:
        """Queue an app's tasks. If that fails, the ticker does it when their lease is up."""
        if not tasks or time.monotonic() < self._back_off_until:
            return
        if self._back_off_until:
            # One caller finds out whether the queue is back, and the others do not wait with it.
            self._back_off_until = time.monotonic() + self._timeout
        try:
            self._push([(task, app) for task in tasks if task.kind in self._kinds])
            self._back_off_until = 0.0
        except StoreUnavailable as error:
            self._back_off_until = time.monotonic() + _BACKOFF_SECONDS
            _log.warning("The queue is away, and jobs will be late: %s", error)

    def enqueue_if_lost(
        self, tasks: Sequence[Task], app_of: Callable[[Task], str] = lambda task: ""
    ) -> None:
        """Queue only the tasks that are neither queued nor running, so that no backlog doubles."""
        if not tasks:
            return
        with self._pipeline() as pipeline:
            job_ids = self._client.mget(map(queued_key, tasks))
            queues = [self._queues[self._kinds[task.kind].queue] for task in tasks]
            waiting = self._waiting(list(zip(queues, job_ids, strict=True)))
            for task in tasks:
                pipeline.exists(running_key(task))
                pipeline.expire(queued_key(task), 60)
            found = zip(tasks, waiting, pipeline.execute()[::2], strict=True)
        self._push([(t, app_of(t)) for t, queued, running in found if not (queued or running)])

    def _waiting(self, jobs: Sequence[tuple[Queue, Any]]) -> list[bool]:
        """Return whether each job is in its queue. For many, one read is cheaper than a search."""
        with self._pipeline() as pipeline:
            if len(jobs) <= _MOST_SEARCHES:
                for queue, job_id in jobs:
                    pipeline.lpos(queue.key, as_text(job_id or ""))
                return [place is not None for place in pipeline.execute()]
            for key in {queue.key for queue, _ in jobs}:
                pipeline.lrange(key, 0, -1)
            queued = {job_id for listed in pipeline.execute() for job_id in listed}
        return [job_id in queued for _, job_id in jobs]

    def mark_running(self, tasks: Sequence[Task]) -> None:
        """Note that these tasks are being run. The note lapses if their worker dies or freezes."""
        with suppress(StoreUnavailable), self._pipeline() as pipeline:
            for task in tasks:
                pipeline.set(running_key(task), "", px=int(3000 * RUNNING_MARK_SECONDS))
            pipeline.execute()

    def spans_slots(self) -> bool:
        """Return whether the server is a cluster behind a proxy, on which RQ cannot run."""
        with self._pipeline() as pipeline:
            pipeline.eval("return 0", 2, *(self._queues[name].key for name in (BOTS, REFEREE)))
            return isinstance(pipeline.execute(raise_on_error=False)[0], ClusterCrossSlotError)

    def depths(self, names: Sequence[str] = ()) -> dict[str, int]:
        """Return the number of jobs that wait in each of these queues, or in all."""
        names = names or tuple(self._queues)
        with self._pipeline() as pipeline:
            for name in names:
                pipeline.llen(self._queues[name].key)
            return dict(zip(names, pipeline.execute(), strict=True))

    def _push(self, tasks: Sequence[tuple[Task, str]]) -> None:
        with self._pipeline() as pipeline:
            for task, app in tasks:
                kind, request_id = self._kinds[task.kind], logs.request_id.get()
                data = Queue.prepare_data(
                    kind.job,
                    args=(task.name, request_id, *([task.shard] if kind.run else [])),
                    description=task.kind,
                    timeout=-1,
                    ttl=_JOB_SECONDS,
                    result_ttl=1,  # With 0, RQ deletes the job in several more round trips.
                    failure_ttl=600,
                )
                queue = self._queues[kind.queue]
                (job,) = queue.enqueue_many([data], pipeline=pipeline)
                turns = f"parlour:turns:{queue.name}"
                pipeline.eval(_FAIR_PLACE, 3, queue.key, turns, f"{turns}:apps", job.id, app)
                pipeline.set(queued_key(task), job.id, ex=60)
            pipeline.execute()

    @contextmanager
    def _pipeline(self) -> Iterator[Pipeline]:
        try:
            with self._client.pipeline(transaction=False) as pipeline:
                yield pipeline
        except (RedisError, OSError) as error:
            raise StoreUnavailable(str(error)) from error

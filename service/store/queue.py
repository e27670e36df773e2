"""The RQ queues. They only hurry errands along: the due sets are the record of what is owed."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer
from rq.utils import as_text

from service import logs
from service.store import keys
from service.store.due import Errand, ErrandKind
from service.store.servers import StoreAway, client_for

_log = logging.getLogger(__name__)
_REST_SECONDS = 1
VOUCH_SECONDS = 0.5
# RQ would keep for ever a job that a worker took as it died.
_JOB_SECONDS = 3600


class Route(NamedTuple):
    queue: str
    function: str


ROUTES: dict[ErrandKind, Route] = {
    "resolve": Route("parlour-referee", "workers.jobs.settle_tie"),
    "bot": Route("parlour-bots", "workers.jobs.play_bots"),
    "hint": Route("parlour-bots", "workers.jobs.give_hint"),
    "seeded_bot": Route("parlour-seeded-bots", "workers.jobs.play_bots"),
    "delivery": Route("parlour-webhooks", "workers.jobs.deliver_webhook"),
}
LANES = {
    "referee": (ROUTES["resolve"].queue,),
    # A seeded bot cannot think less under load, so it waits until nobody else does.
    "bots": (ROUTES["bot"].queue, ROUTES["seeded_bot"].queue),
    "webhooks": (ROUTES["delivery"].queue,),
}
"""Each lane has workers of its own, so that none waits for another. Queues are in order of rank."""


def is_queue_fault(error: object) -> bool:
    return isinstance(error, RedisError)


class Queues:
    def __init__(self, url: str, timeout: float) -> None:
        self._url, self._timeout = url, timeout
        self._client = client_for(url, timeout)
        self._queues = {
            queue.name: queue for lane in LANES for queue in self._of(lane, shared=True)
        }
        self._resting_until = 0.0

    def _of(self, lane: str, shared: bool) -> list[Queue]:
        client = self._client if shared else client_for(self._url, self._timeout)
        return [Queue(name, client, serializer=JSONSerializer) for name in LANES[lane]]

    def for_worker(self, lane: str) -> list[Queue]:
        """On a client of their own, since a worker lengthens its client's timeout."""
        return self._of(lane, shared=False)

    def hurry(self, errands: Sequence[Errand]) -> None:
        """Queue errands. If that fails, the ticker will do it once their lease is up."""
        if not errands or time.monotonic() < self._resting_until:
            return
        if self._resting_until:
            # One caller finds out whether the queue is back, and the others do not wait with it.
            self._resting_until = time.monotonic() + self._timeout
        try:
            self._enqueue(errands)
            self._resting_until = 0.0
        except (RedisError, OSError) as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            _log.warning("The queue is away, and jobs will be late: %s", error)

    def _enqueue(self, errands: Sequence[Errand]) -> None:
        with self._client.pipeline(transaction=False) as pipeline:
            for errand in errands:
                route = ROUTES[errand.kind]
                data = Queue.prepare_data(
                    route.function,
                    args=(str(errand), logs.request_id.get()),
                    description=errand.kind,
                    timeout=-1,
                    ttl=_JOB_SECONDS,
                    result_ttl=0,
                    failure_ttl=600,
                )
                (job,) = self._queues[route.queue].enqueue_many([data], pipeline=pipeline)
                pipeline.set(keys.queued(str(errand)), job.id, ex=60)
            pipeline.execute()

    def hurry_again(self, errands: Sequence[Errand]) -> None:
        """Queue those that are neither waiting nor running, so that a backlog does not breed."""
        if not errands:
            return
        try:
            latest = self._client.mget([keys.queued(str(errand)) for errand in errands])
            with self._client.pipeline(transaction=False) as pipeline:
                for errand, job_id in zip(errands, latest, strict=True):
                    queue = self._queues[ROUTES[errand.kind].queue]
                    pipeline.lpos(queue.key, as_text(job_id or ""))
                    pipeline.exists(keys.running(str(errand)))
                    pipeline.expire(keys.queued(str(errand)), 60)
                replies = pipeline.execute()
            found = zip(errands, replies[::3], replies[1::3], strict=True)
            self._enqueue([each for each, place, running in found if place is None and not running])
        except (RedisError, OSError) as error:
            raise StoreAway(str(error)) from error

    def vouch_for(self, errands: Sequence[Errand]) -> None:
        """Say that these are being worked on. A worker that is dead or frozen stops saying so."""
        with suppress(RedisError, OSError), self._client.pipeline(transaction=False) as pipeline:
            for errand in errands:
                pipeline.set(keys.running(str(errand)), "", px=int(3000 * VOUCH_SECONDS))
            pipeline.execute()

    def depths(self, lane: str | None = None) -> dict[str, int]:
        names = LANES[lane] if lane else tuple(self._queues)
        try:
            with self._client.pipeline(transaction=False) as pipeline:
                for name in names:
                    pipeline.llen(self._queues[name].key)
                return dict(zip(names, pipeline.execute(), strict=True))
        except (RedisError, OSError) as error:
            raise StoreAway(str(error)) from error

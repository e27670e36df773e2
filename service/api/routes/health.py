"""What an orchestrator and a monitor ask."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from service import metrics
from service.api import answers
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.games.shapes import Shape
from service.refusals import Refusal
from service.store.queue import Queues
from service.store.servers import StoreAway

routes = Routes("operations", "Probes and metrics.")


class Health(Shape, frozen=True):
    """All is well."""

    status: Literal["ok"]


@routes.operation("GET /healthz", "nobody", Answer(200, "It is alive.", Health))
def check_health(ask: Ask) -> Response:
    """Whether the process is alive"""
    return answers.json(Health("ok"))


@routes.operation(
    "GET /readyz", "nobody", Answer(200, "It is ready.", Health), refusals=["unavailable"]
)
def check_readiness(ask: Ask) -> Response:
    """Whether the store takes writes"""
    if ask.parlour.store.signals.closing:
        raise Refusal("unavailable", "This process is stopping. Use another.", retry_after=1)
    ask.parlour.store.health.probe()
    return answers.json(Health("ok"))


@routes.operation(
    "GET /metrics", "nobody", Answer(200, "In Prometheus's text format.", None, ("text/plain",))
)
def get_metrics(ask: Ask) -> Response:
    """Metrics, summed over this command's processes"""
    text = generate_latest(metrics.registry([_QueueDepth(ask.parlour.store.queues)]))
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


class _QueueDepth(Collector):
    def __init__(self, queues: Queues) -> None:
        self._queues = queues

    def collect(self) -> Iterator[GaugeMetricFamily]:
        family = GaugeMetricFamily("parlour_queue_depth", "Jobs that wait.", labels=["queue"])
        with suppress(StoreAway):
            for queue, depth in self._queues.depths().items():
                family.add_metric([queue], depth)
        yield family

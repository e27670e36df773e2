"""What an orchestrator and a monitor ask."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from service import metrics
from service.auth.callers import Role
from service.errors import Refusal
from service.games.shapes import Shape
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.storage import health
from service.storage.queues import Queues
from service.storage.servers import StoreUnavailable

blp = Blueprint("operations", __name__, description="Probes and metrics.")


class Health(Shape, frozen=True):
    """All is well."""

    status: Literal["ok"]


@blp.get("/healthz")
@allow(Role.PUBLIC)
@blp.response(200, struct(Health), description="It is alive.")
def check_health() -> Response:
    """Whether the process is alive"""
    return respond(Health("ok"))


@blp.get("/readyz")
@allow(Role.PUBLIC)
@blp.response(200, struct(Health), description="It is ready.")
@describe(["unavailable"])
def check_readiness() -> Response:
    """Whether the store takes writes"""
    if context.runtime().stopping.is_set():
        raise Refusal("unavailable", "This process is stopping. Use another.", retry_after=1)
    health.probe(context.runtime().store)
    return respond(Health("ok"))


@blp.get("/metrics")
@allow(Role.PUBLIC)
@blp.response(200, description="In Prometheus's text format.")
@describe(media=["text/plain"])
def get_metrics() -> Response:
    """Metrics, summed over this command's processes"""
    text = generate_latest(metrics.registry([_QueueDepth(context.runtime().queues)]))
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


class _QueueDepth(Collector):
    def __init__(self, queues: Queues) -> None:
        self._queues = queues

    def collect(self) -> Iterator[GaugeMetricFamily]:
        family = GaugeMetricFamily("parlour_queue_depth", "Jobs that wait.", labels=["queue"])
        with suppress(StoreUnavailable):
            for queue, depth in self._queues.depths().items():
                family.add_metric([queue], depth)
        yield family

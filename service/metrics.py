"""Prometheus metrics. The processes of one `parlour` command share a folder, and are summed."""

import os
from collections.abc import Iterable
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

_LATENESS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)

REQUESTS = Counter("parlour_requests", "Requests answered.", ("operation", "status"))
REQUEST_SECONDS = Histogram(
    "parlour_request_seconds",
    "Time to answer, long-polls aside.",
    ("operation",),
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5),
)
CONFLICTS = Counter("parlour_commit_conflicts", "Commits that lost a race, and were tried again.")
STREAMS = Gauge("parlour_streams", "Open streams and long-polls.", multiprocess_mode="livesum")
JOB_LATENESS = Histogram(
    "parlour_job_lateness_seconds", "Time that a job was queued.", ("kind",), buckets=_LATENESS
)
DEADLINE_LATENESS = Histogram(
    "parlour_deadline_lateness_seconds", "Time from a deadline to its firing.", buckets=_LATENESS
)
BOT_FAILURES = Counter("parlour_bot_failures", "Decisions that fell back to a legal move.")
WEBHOOK_FAILURES = Counter("parlour_webhook_failures", "Webhook attempts that failed.")
SEEKS = Counter("parlour_seeks", "Seeks that have reached a status.", ("status",))
SEEK_WAIT = Histogram(
    "parlour_seek_wait_seconds", "Time that a seek waited to be paired.", buckets=_LATENESS[3:]
)
NO_SHOWS = Counter("parlour_no_shows", "Paired players who never played, and were made to resign.")
TOURNAMENT_PAIRING = Histogram(
    "parlour_tournament_pairing_seconds", "Time to pair a round.", buckets=_LATENESS
)
CHAT = Counter("parlour_chat_messages", "Messages sent, deleted and reported.", ("action",))
# So that each series is there from the start, and its first increase can be seen.
for _status in ("waiting", "paired", "cancelled", "expired"):
    SEEKS.labels(_status)
for _action in ("sent", "deleted", "reported"):
    CHAT.labels(_action)


def registry(more: Iterable[Collector] = ()) -> CollectorRegistry:
    collected = CollectorRegistry()
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    ours = MultiProcessCollector(None) if shared else REGISTRY
    for collector in (ours, *more):
        collected.register(collector)
    return collected


def forget_streams() -> None:
    """For when the whole API has died, and with it the process that would mark its workers dead."""
    for path in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob("gauge_live*.db"):
        path.unlink(missing_ok=True)

"""What is done for every request: its id, its standing headers, a log line and its metrics."""

import re
import time
from functools import cache
from random import getrandbits

from flask import Flask, Response
from prometheus_client import Counter, Histogram

from service import logs, metrics
from service.http import context
from service.storage import keys

_REQUEST_ID = re.compile(r"[A-Za-z0-9_.:-]{1,64}")
_PROBES = ("check_health", "check_readiness", "get_metrics")


def init_app(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)


def _begin() -> None:
    given = context.state().request.headers.get("X-Request-ID", "")
    logs.request_id.set(given if _REQUEST_ID.fullmatch(given) else f"{getrandbits(64):016x}")


def _finish(response: Response) -> Response:
    headers = response.headers
    if not headers.getlist("Cache-Control"):
        headers.add("Cache-Control", "private, no-cache")
    headers.add("X-Content-Type-Options", "nosniff")
    headers.add("X-Request-ID", logs.request_id.get() or "")
    _record(context.state(), response.status_code)
    return response


def _record(state: context.RequestState, status: int) -> None:
    """Log and count a request, without its path or query: they may hold a ticket or a player id."""
    request, seconds = state.request, time.perf_counter() - state.began
    operation = _operation(request.endpoint) if request.method != "OPTIONS" else "other"
    count, timing = _series(operation, status)
    count.inc()
    if not state.long_poll:
        timing.observe(seconds)
    if status == 200 and operation in _PROBES:
        return
    match_id = str((request.view_args or {}).get("match_id", state.match_id))
    logs.info(
        "request",
        operation=operation,
        status=status,
        match=match_id if keys.is_id(match_id) else None,
        ms=round(seconds * 1000, 1),
    )


@cache
def _operation(endpoint: str | None) -> str:
    blueprint, _, name = (endpoint or "").rpartition(".")
    return "other" if blueprint in ("", "pages") else name


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.REQUEST_SECONDS.labels(operation)

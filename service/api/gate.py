"""What happens around every request: its id, CORS, a line in the log, and its metrics."""

import re
import time
from collections.abc import Iterable
from functools import cache
from random import getrandbits
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram

from service import logs, metrics
from service.api.load import Load
from service.parlour import Parlour
from service.store import keys

_REQUEST_ID = re.compile(r"[A-Za-z0-9_.:-]{1,64}")
_PROBES = ("check_health", "check_readiness", "get_metrics")
_ALWAYS = ("X-Content-Type-Options", "nosniff"), ("Cache-Control", "private, no-cache")
_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Location, Retry-After, X-Request-ID")
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, "
        "Parlour-Seat, X-Request-ID",
    ),
    ("Access-Control-Max-Age", "7200"),
)


class Gate:
    def __init__(self, app: WSGIApplication, parlour: Parlour) -> None:
        self._app, self._parlour, self._load = app, parlour, Load(parlour.settings)
        self._origins = {origin.rstrip("/") for origin in parlour.settings.cors_origins}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, status = time.perf_counter(), "500"
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = f"{getrandbits(64):016x}"
        logs.request_id.set(request_id)
        environ["parlour"], environ["parlour.load"] = self._parlour, self._load

        def start(line: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            nonlocal status
            status = line[:3]
            headers += (*_ALWAYS, ("X-Request-ID", request_id))
            if self._origins:
                headers += self._cors(environ)
            return start_response(line, headers, error)

        self._load.in_hand += 1
        try:
            return self._app(environ, start)
        finally:
            self._load.in_hand -= 1
            _record(environ, status, time.perf_counter() - began)

    def _cors(self, environ: WSGIEnvironment) -> list[tuple[str, str]]:
        origin = "*" if "*" in self._origins else environ.get("HTTP_ORIGIN", "")
        headers = [("Vary", "Origin")]
        if origin in self._origins:
            headers += (("Access-Control-Allow-Origin", origin), _EXPOSED)
            if environ["REQUEST_METHOD"] == "OPTIONS":
                headers += _PREFLIGHT
        return headers


def _record(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    """No path and no query: they may hold a ticket or a player's id."""
    operation = environ.get("parlour.operation", "other")
    count, timing = _series(operation, status)
    count.inc()
    if "parlour.waited" not in environ:
        timing.observe(seconds)
    if status == "200" and operation in _PROBES:
        return
    match_id = environ.get("parlour.match", "")
    logs.info(
        "request",
        operation=operation,
        status=int(status),
        match=match_id if keys.is_id(match_id) else None,
        ms=round(seconds * 1000, 1),
    )


@cache
def _series(operation: str, status: str) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.REQUEST_SECONDS.labels(operation)

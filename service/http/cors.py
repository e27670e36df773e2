"""Letting browsers call from the origins in PARLOUR_CORS_ORIGINS."""

import re
from collections.abc import Sequence

from flask import Flask, Response, request
from flask_cors import CORS

_EXPOSED = ["ETag", "Location", "Parlour-Time", "Retry-After", "X-Request-ID"]
_ALLOWED = ["Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match"]
_ALLOWED += ["Last-Event-ID", "Parlour-Seat", "Parlour-View", "X-Request-ID"]


def init_app(app: Flask, origins: Sequence[str]) -> None:
    if not origins:
        return
    app.after_request(_complete)  # Added first, so that it runs after flask-cors.
    # flask-cors would read an origin with a bracket or a star in it as a pattern.
    exact = [re.compile(re.escape(origin.rstrip("/")) + r"\Z") for origin in origins]
    CORS(
        app,
        origins="*" if "*" in origins else exact,
        send_wildcard="*" in origins,
        always_send="*" in origins,
        methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=_ALLOWED,
        expose_headers=_EXPOSED,
        max_age=7200,
        vary_header=False,
    )


def _complete(response: Response) -> Response:
    """Keep caches from serving one origin's answer to another, and list every allowed header."""
    response.headers.add("Vary", "Origin")
    if request.method == "OPTIONS" and "Access-Control-Allow-Origin" in response.headers:
        response.headers["Access-Control-Allow-Headers"] = ", ".join(_ALLOWED)
    return response

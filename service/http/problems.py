"""Errors, as RFC 9457 problem details."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from itertools import islice
from typing import Annotated, Any

from flask import Flask, Response, has_request_context, request
from msgspec import Meta
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from service.errors import CODES, Refusal, invalid_fields
from service.games.sealed import encode
from service.games.shapes import Shape
from service.storage.formats import NewerFormat
from service.storage.servers import StoreUnavailable
from service.storage.sql.database import DatabaseUnavailable

PROBLEM = "application/problem+json"
MAX_ERRORS = 50

_KEY_HEADERS = ("X-API-Key", "API-Key", "X-Auth-Token")
_log = logging.getLogger(__name__)

# For the errors that Flask raises, and for a route that calls `abort`.
_BY_STATUS = {
    400: ("unreadable", "The request cannot be read."),
    404: ("not_found", "There is no such route. /docs lists them."),
    405: ("method_not_allowed", "Use one of the methods in the `Allow` header."),
    500: ("internal_error", "The fault is ours. Its log entry has this `X-Request-ID`."),
} | {
    CODES[code].status: (code, CODES[code].meaning)
    for code in ("unauthorized", "forbidden", "too_large", "invalid_request", "rate_limited")
}


class Problem(Shape, frozen=True, omit_defaults=True):
    """A refusal. It changes nothing."""

    type: str
    title: str
    status: int
    code: Annotated[
        str, Meta(description="Stable. Later releases may add more.", examples=[*CODES])
    ]
    detail: Annotated[str, Meta(description="What to do next, for a developer to read.")]
    errors: Annotated[
        dict[str, list[str]], Meta(description="On a 422: by field, such as `options.mode`.")
    ] = {}  # noqa: RUF012
    match_id: Annotated[str, Meta(description="On `already_paired`: the seek's match.")] = ""


def init_app(app: Flask) -> None:
    """Answer every error as a problem. A fault goes Flask's way first, so that monitors see it."""
    app.register_error_handler(Refusal, response)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(StoreUnavailable, _unavailable)
    app.register_error_handler(DatabaseUnavailable, _database_away)
    app.register_error_handler(NewerFormat, _unavailable)
    app.logger.addFilter(_without_path)


def body(refusal: Refusal) -> bytes:
    title, errors = HTTPStatus(refusal.status).phrase, refusal.errors or {}
    told = refusal.code, refusal.detail, errors, refusal.match_id
    problem = Problem("about:blank", title, refusal.status, *told)
    return encode(problem) + b"\n"


def response(refusal: Refusal) -> Response:
    if refusal.code == "unauthorized" and has_request_context():
        for name in (name for name in _KEY_HEADERS if name in request.headers):
            refusal.detail = f"The `{name}` header is not read. {refusal.detail}"
    answer = Response(body(refusal), refusal.status, content_type=PROBLEM)
    if refusal.retry_after:
        answer.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        answer.headers["WWW-Authenticate"] = "Bearer"
    return answer


def from_validation(messages: Any) -> Refusal:
    """Turn marshmallow's nested messages into a 422, with fields such as `seats.0.name`."""
    return invalid_fields(dict(islice(_flattened("", messages), MAX_ERRORS)))


def _flattened(place: str, messages: Any) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield place[:200] or "body", messages
        return
    for name, inner in messages.items():
        yield from _flattened(place if name == "_schema" else f"{place}.{name}".lstrip("."), inner)


def _http_error(error: HTTPException) -> Response:
    status, told = error.code or 500, getattr(error, "data", {})
    if "messages" in told and status == 422:
        (messages,) = told["messages"].values()  # webargs puts them under their location.
        return response(from_validation(messages))
    code, detail = _BY_STATUS.get(status) or _BY_STATUS[400 if status < 500 else 500]
    refusal = Refusal(code, told.get("message", detail))
    refusal.status = status
    answer = response(refusal)
    answer.headers.update(told.get("headers") or {})
    if isinstance(error, MethodNotAllowed):
        answer.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return answer


def _unavailable(error: Exception) -> Response:
    _log.warning("The store cannot serve a request: %s", error)
    detail = "The store is away. Send the same request again, with its `Idempotency-Key`."
    return response(Refusal("unavailable", detail, retry_after=1))


def _database_away(error: Exception) -> Response:
    _log.warning("The database cannot serve a request: %s", error)
    detail = "The database is away, though play goes on. Send the same request again."
    return response(Refusal("unavailable", detail, retry_after=2))


def _without_path(record: logging.LogRecord) -> bool:
    """Reword Flask's line for a fault, since the path in it may hold a player's id."""
    if record.funcName == "log_exception":
        record.msg, record.args = "A request failed.", ()
    return True

"""Errors, as RFC 9457 problem details."""

import logging
from http import HTTPStatus
from typing import Annotated

from flask import Response
from msgspec import Meta
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from service.games.sealed import encode
from service.games.shapes import Shape
from service.refusals import CODES, Refusal
from service.store.formats import UnknownFormat
from service.store.servers import StoreAway

PROBLEM = "application/problem+json"

_log = logging.getLogger(__name__)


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


def body(refusal: Refusal) -> bytes:
    title, errors = HTTPStatus(refusal.status).phrase, refusal.errors or {}
    problem = Problem("about:blank", title, refusal.status, refusal.code, refusal.detail, errors)
    return encode(problem) + b"\n"


def response(error: Exception) -> Response:
    refusal = _as_refusal(error)
    answer = Response(body(refusal), refusal.status, content_type=PROBLEM)
    if refusal.retry_after:
        answer.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        answer.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        answer.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return answer


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreAway | UnknownFormat):
        _log.warning("The store cannot serve a request: %s", error)
        detail = "The store is away. Send the same request again, with its `Idempotency-Key`."
        return Refusal("unavailable", detail, retry_after=1)
    if isinstance(error, NotFound):
        return Refusal("not_found", "There is no such route. /docs lists them.")
    if isinstance(error, MethodNotAllowed):
        return Refusal("method_not_allowed", "Use one of the methods in the `Allow` header.")
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return Refusal("unreadable", "The request cannot be read.")
    _log.error("A request failed.", exc_info=error)
    return Refusal("internal_error", "The fault is ours. Its log entry has this `X-Request-ID`.")

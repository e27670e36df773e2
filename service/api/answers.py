"""Turning what a use case gives into a response."""

import re
from functools import lru_cache
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from service.api.ask import Ask
from service.games.sealed import encode
from service.matches import pictures, views
from service.matches.visits import Glimpse

JSON = "application/json"
PICTURES = {"text": "text/plain", "svg": "image/svg+xml"}

_STATUS_LINES = {int(status): f"{status.value} {status.phrase}" for status in HTTPStatus}
_TAG = re.compile(r'(?:W/)?"?([0-9]{1,10})(?:-[\w-]+)?"?')
_VARY = ("Vary", "Accept, Authorization, Parlour-Seat")
_INERT = ("Content-Security-Policy", "default-src 'none'; sandbox")


class _Ready(Response):
    """Sent as it stands. Werkzeug's header objects would cost more than the rules of a move."""

    def __init__(self, status: int, headers: list[tuple[str, str]], value: object = None) -> None:
        self._line, self._fields, self._body = _STATUS_LINES[status], headers, b""
        if value is not None:
            self._body = encode(value) + b"\n"
            headers += ("Content-Type", JSON), ("Content-Length", str(len(self._body)))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        start_response(self._line, self._fields)
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self._body]


def json(value: object, status: int = 200, location: str | None = None) -> Response:
    return _Ready(status, [("Location", location)] if location else [], value)


def nothing() -> Response:
    return _Ready(204, [])


def match(
    glimpse: Glimpse, status: int = 200, shape: type[views.Match] = views.Match, *more: object
) -> Response:
    headers = [("ETag", _etag(glimpse)), _VARY]
    if status == 201:
        headers.append(("Location", f"/v1/matches/{glimpse.match.id}"))
    return _Ready(status, headers, views.view(glimpse, shape, *more))


def _etag(glimpse: Glimpse, marks: str = "") -> str:
    """The version, and who is looking: two seats' views of one version differ."""
    seat = glimpse.seat
    whose = ("x" if seat is None else f"s{seat}") + ("a" if glimpse.viewer.owner else "")
    return f'"{glimpse.match.table.version}-{whose}{marks}"'


def as_asked(ask: Ask, glimpse: Glimpse, held: str = "", present: int | None = None) -> Response:
    """The view or a picture of it, unless its ETag is among those `held`.

    A view of the past shows today's names, so its ETag also holds the `present` version.
    """
    form = ask.query["format"] or _preferred(ask.header("ACCEPT"))
    marks = "" if form == "json" else f"-{form}"
    tag = _etag(glimpse, marks if present is None else f"{marks}-of{present}")
    headers = [("ETag", tag), _VARY]
    if tag in held or held == "*":
        return _Ready(304, headers)
    if form == "json":
        return _Ready(200, headers, views.view(glimpse))
    picture = pictures.picture(ask.parlour.store, glimpse, form)
    return Response(picture, 200, [*headers, _INERT], mimetype=PICTURES[form])


@lru_cache(64)
def _preferred(accept: str) -> str:
    """JSON wins a tie, and so is also the answer to a header that names none of the three."""
    ranges = MIMEAccept([(kind.partition(";")[0], q) for kind, q in parse_accept_header(accept)])
    offered = {"json": JSON, **PICTURES}
    return max(offered, key=lambda form: ranges.quality(offered[form]))


def versions_in_if_match(ask: Ask) -> list[int] | None:
    """None if any version will do. A bare version number serves as well as an ETag."""
    header = ask.header("IF_MATCH").strip()
    if header in ("", "*"):
        return None
    tags = (_TAG.fullmatch(each.strip()) for each in header.split(","))
    return [int(tag[1]) for tag in tags if tag]

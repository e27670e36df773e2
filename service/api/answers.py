"""Turning what a use case gives into a response."""

import re

import msgspec
from flask import Response

from service.api.ask import Ask
from service.matches import views
from service.matches.visits import Glimpse

JSON = "application/json"

encode = msgspec.json.Encoder().encode
_TAG = re.compile(r'(?:W/)?"?([0-9]{1,10})(?:-[\w-]+)?"?')
_VARY = ("Vary", "Accept, Authorization, Parlour-Seat")


def json(value: object, status: int = 200, location: str | None = None) -> Response:
    headers = [("Location", location)] if location else None
    return Response(encode(value) + b"\n", status, headers, content_type=JSON)


def nothing(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def match(
    glimpse: Glimpse, status: int = 200, shape: type[views.Match] = views.Match, *more: object
) -> Response:
    headers = [("ETag", etag(glimpse)), _VARY]
    if status == 201:
        headers.append(("Location", f"/v1/matches/{glimpse.match.id}"))
    body = encode(views.view(glimpse, shape, *more)) + b"\n"
    return Response(body, status, headers, content_type=JSON)


def etag(glimpse: Glimpse) -> str:
    """The version, and who is looking: two seats' views of one version differ."""
    seat = glimpse.seat
    whose = ("x" if seat is None else f"s{seat}") + ("a" if glimpse.viewer.owner else "")
    return f'"{glimpse.match.table.version}-{whose}"'


def unchanged(ask: Ask, tag: str) -> Response | None:
    held = ask.header("IF_NONE_MATCH")
    return Response(None, 304, [("ETag", tag), _VARY]) if tag in held or held == "*" else None


def versions_in_if_match(ask: Ask) -> list[int] | None:
    """None if any version will do. A bare version number serves as well as an ETag."""
    header = ask.header("IF_MATCH").strip()
    if header in ("", "*"):
        return None
    tags = (_TAG.fullmatch(each.strip()) for each in header.split(","))
    return [int(tag[1]) for tag in tags if tag]

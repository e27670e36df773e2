"""Completing an operation's description with all that follows from its role, method and path."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Annotated, Any

from msgspec import Meta

from service.auth.callers import Role
from service.chat.schemas import ChatMessage, RemovedMessages
from service.errors import CODES
from service.games.shapes import MAX_SEATS, Shape
from service.http.context import KEY_PATTERN
from service.http.contract import glossary
from service.http.contract.links import LINKS
from service.http.contract.nodes import ref
from service.http.problems import PROBLEM
from service.http.routing import JSON, STRUCT, struct
from service.http.streams import EVENT_STREAM
from service.matches.views import Match

Operation = dict[str, Any]

_TEXT = {"type": "string"}
_HEADER_SCHEMAS = {
    "Idempotency-Key": {"type": "string", "pattern": KEY_PATTERN},
    "Parlour-Seat": {"type": "integer", "minimum": 0, "maximum": MAX_SEATS - 1},
    "Parlour-View": {"type": "string", "enum": ["app", "seat"]},
    "Last-Event-ID": {"type": "string", "pattern": "^[0-9]{0,15}$"},
    "Retry-After": {"type": "integer"},
}
_SEAT: dict[str, list[str]] = {"seatToken": []}
_APP: dict[str, list[str]] = {"appKey": []}
_PLAYER: dict[str, list[str]] = {"playerToken": []}
_CALLERS: dict[Role, tuple[list[dict[str, list[str]]], str]] = {
    Role.PUBLIC: ([], "Needs no credential."),
    Role.ANYONE: ([_SEAT, _PLAYER, _APP, {}], "Takes a token, an app key, or neither."),
    Role.SEAT: (
        [_SEAT, _PLAYER, _APP],
        "Takes a seat's token or its player's, or an app key with `Parlour-Seat`.",
    ),
    Role.SEAT_OR_APP: (
        [_SEAT, _PLAYER, _APP],
        "Takes a seat's token or its player's, or an app key.",
    ),
    Role.APP: ([_APP], "Takes an app key."),
    Role.APP_OR_OPEN_MODE: ([_APP, {}], "Takes an app key, except in open mode."),
    Role.PLAYER_OR_APP: ([_PLAYER, _APP], "Takes a player's token or an app key."),
    Role.PLAYER_APP_OR_OPEN_MODE: (
        [_PLAYER, _APP, {}],
        "Takes a player's token or an app key, except in open mode.",
    ),
}


class StreamEnd(Shape, frozen=True):
    """The data of a stream's last message. Do not connect again."""

    reason: Annotated[str, Meta(description="`match_over`, or the code of a refusal.")]


def complete(path: str, item: dict[str, Any]) -> Iterator[Operation]:
    """Complete a path's operations in place, and yield each."""
    for parameter in item.get("parameters", ()):
        parameter |= glossary.meaning("path", parameter["name"])
        if parameter["name"] == "seat":
            parameter["schema"]["maximum"] = MAX_SEATS - 1
    for method, operation in item.items():
        if method != "parameters":
            role = operation.pop("x-role", None)
            if role:
                _add_role(operation, role, path, method)
            _complete_responses(operation, _refusal_codes(operation, role, path, method))
            yield operation


def _add_role(operation: Operation, role: Role, path: str, method: str) -> None:
    operation["security"], who = _CALLERS[role]
    operation["description"] = f"{operation.get('description', '')}\n\n{who}".strip()
    headers = ["Idempotency-Key"] if method != "get" else []
    if "{match_id}" in path and role not in (Role.APP, Role.APP_OR_OPEN_MODE):
        headers.append("Parlour-Seat")
    if "{match_id}" in path and _shows_a_match(operation):
        headers.append("Parlour-View")
    if "{match_id}" in path and method != "get":
        headers.append("If-Match")
    parameters = operation.setdefault("parameters", [])
    for name in (*headers, *operation.pop("x-headers", ())):
        parameters.append({"in": "header", "name": name, **_header(name)})


def _shows_a_match(operation: Operation) -> bool:
    return "204" not in operation["responses"] or "200" in operation["responses"]


def _header(name: str) -> dict[str, Any]:
    return glossary.meaning("headers", name) | {"schema": _HEADER_SCHEMAS.get(name, _TEXT)}


def _refusal_codes(operation: Operation, role: Role | None, path: str, method: str) -> set[str]:
    codes = {"unreadable", "invalid_request", "internal_error", *operation.pop("x-refusals", ())}
    if role:
        codes.add("invalid_token")
    if role and role is not Role.PUBLIC:
        codes |= {"unauthorized", "forbidden", "rate_limited", "unavailable", "overloaded"}
    if "{" in path:
        codes.add("not_found")
    if role and "{match_id}" in path:
        codes |= {"match_damaged"} if method == "get" else {"match_damaged", "version_mismatch"}
    if role and method in ("post", "put", "patch"):
        codes |= {"too_large", "idempotency_key_reused"}
    return codes


def _complete_responses(operation: Operation, codes: set[str]) -> None:
    # A reference is to one of flask-smorest's own errors.
    responses = {s: r for s, r in sorted(operation.get("responses", {}).items()) if "$ref" not in r}
    message = operation.pop("x-message", None)
    for media in operation.pop("x-media", ()):
        responses["200"].setdefault("content", {})[media] = _content(media, message)
    for status, response in responses.items():
        named = response.get("content", {}).get(JSON, {}).get("schema", {}).get(STRUCT)
        shape = resolve_name(named) if named else object
        headers = ["ETag", "Parlour-Time"] if status == "304" or issubclass(shape, Match) else []
        if "`Location`" in response["description"] or (status == "201" and hasattr(shape, "id")):
            headers.append("Location")
        if named and operation.get("operationId") in LINKS:
            response["links"] = LINKS[operation["operationId"]]
        response |= _with_headers(*headers)
    operation["responses"] = responses | _refusals(codes)


def _content(media: str, message: dict[str, str] | None) -> dict[str, Any]:
    if media != EVENT_STREAM:
        return {"schema": _TEXT}
    meaning = "Server-sent events. `x-messages` gives each message's data, by its name."
    of_a_match = {"message": ref("Event"), "view": ref("Match")}
    of_a_match |= {"chat": struct(ChatMessage), "chat_removed": struct(RemovedMessages)}
    own = {"message": message} if message else of_a_match
    return {
        "schema": {"type": "string", "description": meaning},
        "x-messages": own | {"end": struct(StreamEnd)},
    }


def _with_headers(*headers: str) -> dict[str, Any]:
    told = {name: _header(name) | {"required": True} for name in headers}
    return {"headers": told} if told else {}


def _refusals(codes: set[str]) -> dict[str, Any]:
    by_status: dict[int, list[str]] = {}
    for code, (status, meaning) in CODES.items():
        if code in codes:
            by_status.setdefault(status, []).append(f"`{code}`: {meaning}")
    headers = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
    return {
        str(status): {
            "description": "\n\n".join(meanings),
            "content": {PROBLEM: {"schema": ref("Problem")}},
            **_with_headers(*headers.get(status, ())),
        }
        for status, meanings in by_status.items()
    }

"""What the contract says of one operation, worked out from its declaration."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from service.api import schemas
from service.api.answers import JSON
from service.api.ask import KEY_PATTERN
from service.api.contract.components import ref
from service.api.problems import PROBLEM
from service.games.shapes import MAX_SEATS
from service.matches.views import Match
from service.refusals import CODES

if TYPE_CHECKING:
    from service.api.routing import Answer, Operation

_TEXT = {"type": "string"}
_HEADERS = {
    "Idempotency-Key": (
        {"type": "string", "pattern": KEY_PATTERN},
        "The same key and body give the first answer again for 24 hours, and do nothing. "
        "With no token or app key, it must be a UUID.",
    ),
    "Parlour-Seat": (
        {"type": "integer", "minimum": 0, "maximum": MAX_SEATS - 1},
        "With an app key: the seat to act and see as.",
    ),
    "If-Match": (_TEXT, "A view's ETag. The action is refused if the match has moved on."),
    "If-None-Match": (_TEXT, "A view's ETag."),
    "Last-Event-ID": ({"type": "string", "pattern": "^[0-9]{0,10}$"}, "Wins over `after`."),
}
_SEAT: dict[str, list[str]] = {"seatToken": []}
_APP: dict[str, list[str]] = {"appKey": []}
_SECURITY = {
    "nobody": [],
    "anyone": [_SEAT, _APP, {}],
    "seat": [_SEAT, _APP],
    "seat or app": [_SEAT, _APP],
    "app": [_APP],
    "app or open mode": [_APP, {}],
}


def describe(operation: "Operation") -> dict[str, Any]:
    parameters: list[dict[str, Any]] = [{"in": "query", "schema": operation.query}]
    for name in _header_names(operation):
        schema, meaning = _HEADERS[name]
        parameters.append({"in": "header", "name": name, "description": meaning, "schema": schema})
    described = {
        "operationId": operation.id,
        "security": _SECURITY[operation.who],
        "parameters": parameters,
        "responses": {
            **{str(answer.status): _answer(answer) for answer in operation.answers},
            **_refusals(operation),
        },
    }
    if body := _request_body(operation):
        described["requestBody"] = body
    return described


def _header_names(operation: "Operation") -> Iterator[str]:
    if operation.method == "POST":
        yield "Idempotency-Key"
    if "<match_id>" in operation.rule and "app" not in operation.who.split()[0]:
        yield "Parlour-Seat"
    yield from operation.headers


def _request_body(operation: "Operation") -> dict[str, Any] | None:
    body = operation.body
    if body == "deck":
        file = {"type": "string", "format": "binary"}
        form = {"type": "object", "properties": {"file": file}, "required": ["file"]}
        content = {JSON: ref("DeckUpload"), "application/octet-stream": file}
        content["multipart/form-data"] = form
        return {"required": True, "content": {k: {"schema": v} for k, v in content.items()}}
    if isinstance(body, str):
        return {"required": True, "content": {JSON: {"schema": ref("Action")}}}
    if type(body) is schemas.Body:
        return None
    required = any(field.required for field in body.fields.values())
    return {"required": required, "content": {JSON: {"schema": body}}}


def _answer(answer: "Answer") -> dict[str, Any]:
    described: dict[str, Any] = {"description": answer.meaning}
    content: dict[str, Any] = {JSON: {"schema": ref(answer.shape.__name__)}} if answer.shape else {}
    content |= {media: {"schema": _TEXT} for media in answer.media}
    if content:
        described["content"] = content
    if answer.status == 304 or (answer.shape and issubclass(answer.shape, Match)):
        described["headers"] = {"ETag": {"schema": _TEXT, "required": True}}
    if "`Location`" in answer.meaning:
        described["headers"] = {"Location": {"schema": _TEXT, "required": True}}
    return described


def refusal_codes(operation: "Operation") -> list[str]:
    codes = {"unreadable", "invalid_request", "invalid_token", "internal_error"}
    if operation.who != "nobody":
        codes |= {"unauthorized", "forbidden", "rate_limited", "unavailable", "overloaded"}
    if "<" in operation.rule:
        codes.add("not_found")
    if operation.method == "POST":
        codes |= {"too_large", "idempotency_key_reused"}
    return [code for code in CODES if code in codes or code in operation.refusals]


def _refusals(operation: "Operation") -> dict[str, Any]:
    by_status: dict[int, list[str]] = {}
    for code in refusal_codes(operation):
        by_status.setdefault(CODES[code].status, []).append(f"`{code}`")
    described: dict[str, Any] = {}
    for status, codes in by_status.items():
        content = {PROBLEM: {"schema": ref("Problem")}}
        described[str(status)] = {"description": ", ".join(codes), "content": content}
        if status in (429, 503):
            seconds = {"schema": {"type": "integer"}, "required": True}
            described[str(status)]["headers"] = {"Retry-After": seconds}
    return described

"""What the contract says of one operation, worked out from its declaration."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from service.api import schemas
from service.api.answers import JSON
from service.api.ask import KEY_PATTERN
from service.api.contract import names
from service.api.contract.links import LINKS
from service.api.contract.nodes import ref
from service.api.problems import PROBLEM
from service.api.streams import EVENT_STREAM
from service.games.shapes import MAX_SEATS, Shape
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
    "If-None-Match": (_TEXT, "A view's ETag. If the view still has it, the answer is a 304."),
    "Last-Event-ID": ({"type": "string", "pattern": "^[0-9]{0,10}$"}, "Wins over `after`."),
}
_ANSWER_HEADERS = {
    "ETag": (_TEXT, "The view's version and viewer, for `If-Match` and `If-None-Match`."),
    "Location": (_TEXT, "The path to GET it from."),
    "Retry-After": ({"type": "integer"}, "Seconds."),
    "WWW-Authenticate": (_TEXT, "`Bearer`."),
}
_STREAM = {
    "schema": {
        "type": "string",
        "description": "Server-sent events. `x-messages` gives each message's data, by its name.",
    },
    "x-messages": {"message": ref("Event"), "view": ref("Match"), "end": ref("StreamEnd")},
}
_SEAT: dict[str, list[str]] = {"seatToken": []}
_APP: dict[str, list[str]] = {"appKey": []}
_CALLERS = {
    "nobody": ([], "Needs no credential."),
    "anyone": ([_SEAT, _APP, {}], "Takes a seat token, an app key, or neither."),
    "seat": ([_SEAT, _APP], "Takes a seat token, or an app key with `Parlour-Seat`."),
    "seat or app": ([_SEAT, _APP], "Takes a seat token or an app key."),
    "app": ([_APP], "Takes an app key."),
    "app or open mode": ([_APP, {}], "Takes an app key, except in open mode."),
}


class StreamEnd(Shape, frozen=True):
    """The data of a stream's last message. Do not connect again."""

    reason: Annotated[str, Meta(description="`match_over`, or the code of a refusal.")]


def describe(operation: "Operation") -> dict[str, Any]:
    parameters: list[dict[str, Any]] = [{"in": "query", "schema": operation.query}]
    for name in _header_names(operation):
        schema, meaning = _HEADERS[name]
        parameters.append({"in": "header", "name": name, "description": meaning, "schema": schema})
    described = {
        "operationId": operation.id,
        "security": _CALLERS[operation.who][0],
        "parameters": parameters,
        "responses": {
            **{str(answer.status): _answer(operation, answer) for answer in operation.answers},
            **_refusals(operation),
        },
    }
    if body := _request_body(operation):
        described["requestBody"] = body
    return described


def who_may_call(operation: "Operation") -> str:
    return _CALLERS[operation.who][1]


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
        form = {
            "description": "The deck as its one file. The other fields are as in the query.",
            "type": "object",
            "properties": {"file": file, **dict.fromkeys(operation.query.fields, _TEXT)},
            "required": ["file"],
            "additionalProperties": False,
        }
        content = {JSON: ref("NewDeck"), "application/octet-stream": file}
        content["multipart/form-data"] = form
        return {"required": True, "content": {k: {"schema": v} for k, v in content.items()}}
    if isinstance(body, str):
        return {"required": True, "content": {JSON: {"schema": ref("Action")}}}
    if type(body) is schemas.Body:
        return None
    required = any(field.required for field in body.fields.values())
    return {"required": required, "content": {JSON: {"schema": body}}}


def _answer(operation: "Operation", answer: "Answer") -> dict[str, Any]:
    described: dict[str, Any] = {"description": answer.meaning}
    content: dict[str, Any] = {}
    if answer.shape:
        content[JSON] = {"schema": ref(names.of_shape(answer.shape))}
    for media in answer.media:
        content[media] = dict(_STREAM) if media == EVENT_STREAM else {"schema": _TEXT}
    if content:
        described["content"] = content
    headers = []
    if answer.status == 304 or (answer.shape and issubclass(answer.shape, Match)):
        headers.append("ETag")
    if "`Location`" in answer.meaning or (answer.status == 201 and hasattr(answer.shape, "id")):
        headers.append("Location")
    if answer.shape and operation.id in LINKS:
        described["links"] = LINKS[operation.id]
    return described | _with_headers(*headers)


def _with_headers(*headers: str) -> dict[str, Any]:
    told = {
        name: {"description": meaning, "required": True, "schema": schema}
        for name, (schema, meaning) in _ANSWER_HEADERS.items()
        if name in headers
    }
    return {"headers": told} if told else {}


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
        by_status.setdefault(CODES[code].status, []).append(f"`{code}`: {CODES[code].meaning}")
    described: dict[str, Any] = {}
    for status, codes in by_status.items():
        content = {PROBLEM: {"schema": ref("Problem")}}
        headers = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
        described[str(status)] = {"description": "\n\n".join(codes), "content": content}
        described[str(status)] |= _with_headers(*headers.get(status, ()))
    return described

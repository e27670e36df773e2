"""What the contract says of the messages that Parlour sends to an app."""

from typing import Any

from service.api.answers import JSON
from service.api.contract import names
from service.api.contract.nodes import ref
from service.matches.notices import EventMessage, YourTurnMessage

MESSAGES = {"your_turn": YourTurnMessage, "event": EventMessage}

_HEADERS = {
    "webhook-id": "The delivery's `id`. Every attempt has the same, so use it to drop repeats.",
    "webhook-timestamp": "When this attempt was signed, in seconds since 1970.",
    "webhook-signature": "`v1,` and the base64 of an HMAC-SHA256 of `ID.TIMESTAMP.BODY`.",
}


def describe(name: str) -> dict[str, Any]:
    message = MESSAGES[name]
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    operation = {
        "operationId": f"receive_{name}",
        "tags": ["webhooks"],
        "summary": message.__doc__,
        "description": "Signed to the Standard Webhooks scheme. Sent at least once, in any order.",
        "security": [],
        "parameters": [{"name": n, "description": text, **header} for n, text in _HEADERS.items()],
        "requestBody": {
            "required": True,
            "content": {JSON: {"schema": ref(names.of_shape(message))}},
        },
        "responses": {"2XX": {"description": "Delivered. Anything else is tried again."}},
    }
    return {"post": operation}

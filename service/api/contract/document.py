"""The whole OpenAPI document: flask-smorest's, completed with the shapes and the webhooks."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from flask import Flask, Response
from flask_smorest import Api

from service.api import schemas
from service.api.answers import JSON
from service.api.contract import components
from service.api.problems import Problem
from service.api.routing import Routes
from service.games.decks.deck import DeckUpload
from service.matches.notices import EventMessage, YourTurnMessage
from service.refusals import CODES

_DESCRIPTION = """\
Referees two tabletop games, Mamie Moule Maki and Macaryoshka. The games are their authors' work, \
and Parlour is unofficial.

Create a match, then post one of the `legal_actions` in your view whenever `waiting_for` has your \
seat. Later releases may add fields, events, error codes and games: ignore those that you do not \
know.

Errors are `application/problem+json`, each with one of these codes.

| Status | Code | Meaning |
|---|---|---|
""" + "\n".join(f"| {kind.status} | `{code}` | {kind.meaning} |" for code, kind in CODES.items())

_CREDENTIALS = {
    "seatToken": "Acts and sees as one seat. Given when a match is created or joined.",
    "appKey": "Creates and manages an app's own things. `parlour apps create NAME` makes one.",
}
_MESSAGES = {"your_turn": YourTurnMessage, "event": EventMessage}


class Contract(Api):  # type: ignore[misc]
    def __init__(self, app: Flask, routes: Sequence[Routes]) -> None:
        info = {"description": _DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}}
        super().__init__(app, spec_kwargs={"info": info})
        self._routes = routes
        for name, meaning in _CREDENTIALS.items():
            scheme = {"type": "http", "scheme": "bearer", "description": meaning}
            self.spec.components.security_scheme(name, scheme)
        for seat in schemas.SEAT_KINDS.values():
            self.spec.components.schema(type(seat).__name__, schema=seat)
        for each in routes:
            self.register_blueprint(each)

    def _register_error_handlers(self) -> None:
        """Errors are problem details, and not flask-smorest's own."""

    @cached_property
    def text(self) -> str:
        document = self.spec.to_dict()
        answers = (a for each in self._routes for op in each.operations for a in op.answers)
        shapes = [Problem, DeckUpload, *_MESSAGES.values(), *(a.shape for a in answers if a.shape)]
        made = document["components"]
        made["schemas"] = components.generate(shapes, made["schemas"])
        document["webhooks"] = {name: _webhook(name, shape) for name, shape in _MESSAGES.items()}
        return json.dumps(document, indent=1, ensure_ascii=False) + "\n"

    def _openapi_json(self) -> Response:
        return Response(self.text, content_type=JSON)


def _webhook(name: str, message: type) -> dict[str, Any]:
    headers = [
        {"in": "header", "name": f"webhook-{part}", "required": True, "schema": {"type": "string"}}
        for part in ("id", "timestamp", "signature")
    ]
    operation = {
        "operationId": f"receive_{name}",
        "summary": message.__doc__,
        "description": "Signed to the Standard Webhooks scheme. Sent at least once, in any order.",
        "parameters": headers,
        "requestBody": {
            "required": True,
            "content": {JSON: {"schema": components.ref(message.__name__)}},
        },
        "responses": {"2XX": {"description": "Delivered. Anything else is tried again."}},
    }
    return {"post": operation}

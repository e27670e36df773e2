"""The whole OpenAPI document: flask-smorest's, completed with the shapes and the webhooks."""

import json
from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

from flask import Flask, Response
from flask_smorest import Api

from service.api import schemas
from service.api.answers import JSON
from service.api.contract import examples, glossary, sides, webhooks
from service.api.contract.components import Components
from service.api.contract.nodes import Schemas, named_in
from service.api.contract.operations import StreamEnd, who_may_call
from service.api.problems import Problem
from service.api.routing import Routes
from service.games.decks.deck import DeckUpload
from service.games.shapes import MAX_SEATS
from service.refusals import CODES

_DESCRIPTION = """\
Referees two tabletop games, Mamie Moule Maki and Macaryoshka. The games are their authors' work, \
and Parlour is unofficial.

Create a match, then post one of the `legal_actions` in your view whenever `waiting_for` has your \
seat. Every answer has an `X-Request-ID`, which is also in the service's log.

Later releases may add routes, fields, events, error codes and games. Ignore the fields that you \
do not know. An event or a game that is new to this document fits one of its `Unknown…` schemas.

Errors are `application/problem+json`, each with one of these codes.

| Status | Code | Meaning |
|---|---|---|
""" + "\n".join(f"| {kind.status} | `{code}` | {kind.meaning} |" for code, kind in CODES.items())

_CREDENTIALS = {
    "seatToken": "Acts and sees as one seat. Given when a match is created or joined.",
    "appKey": "Creates and manages an app's own things. `parlour apps create NAME` makes one.",
}


class Contract(Api):  # type: ignore[misc]
    def __init__(self, app: Flask, routes: Sequence[Routes]) -> None:
        info = {"description": _DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}}
        servers = [{"url": "/", "description": "The service that gave this document."}]
        super().__init__(app, spec_kwargs={"info": info, "servers": servers})
        self._operations = [operation for each in routes for operation in each.operations]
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
        return json.dumps(self._document(), indent=1, ensure_ascii=False) + "\n"

    def _openapi_json(self) -> Response:
        return Response(self.text, content_type=JSON)

    def _document(self) -> dict[str, Any]:
        draft = deepcopy(self.spec.to_dict())
        shapes = [answer.shape for op in self._operations for answer in op.answers if answer.shape]
        components = Components(
            [Problem, DeckUpload, StreamEnd, *webhooks.MESSAGES.values(), *shapes]
        )
        operations = [op for path in draft["paths"].values() for op in _completed(path, components)]
        callers = {op.id: who_may_call(op) for op in self._operations}
        for op in operations:
            op["description"] = (
                f"{op.get('description', '')}\n\n{callers[op['operationId']]}".strip()
            )
        hooks = {name: webhooks.describe(name) for name in webhooks.MESSAGES}
        sent = set(named_in([[op.get("requestBody"), op.get("parameters")] for op in operations]))
        received = set(named_in([hooks, *(op["responses"] for op in operations)]))
        made = components.schemas(self._requests(draft["components"]["schemas"]))
        made = sides.separated(made, sent, received, components.whole)
        examples.add([*operations, *(hook["post"] for hook in hooks.values())])
        return {
            **{part: draft[part] for part in ("openapi", "info", "servers", "tags", "paths")},
            "webhooks": hooks,
            "components": {
                "schemas": {name: glossary.explained(name, made[name]) for name in sorted(made)},
                "securitySchemes": draft["components"]["securitySchemes"],
            },
        }

    def _requests(self, made: Schemas) -> Schemas:
        """flask-smorest leaves out their docstrings, and adds schemas of its own."""
        bodies = [*schemas.SEAT_KINDS.values(), *(op.body for op in self._operations)]
        told = {type(body).__name__: {"description": body.__doc__} for body in bodies}
        return {name: told[name] | schema for name, schema in made.items() if name in told}


def _completed(path: dict[str, Any], components: Components) -> list[dict[str, Any]]:
    """A path's operations."""
    for parameter in path.get("parameters", ()):
        parameter |= glossary.path_parameter(parameter["name"])
        if parameter["name"] == "seat":
            parameter["schema"]["maximum"] = MAX_SEATS - 1
    operations = [each for method, each in path.items() if method != "parameters"]
    for operation in operations:
        # flask-smorest's catch-all would let any status pass for a documented one.
        del operation["responses"]["default"]
        for parameter in operation.get("parameters", ()):
            schema = components.tidied(parameter["schema"])
            parameter["schema"] = {k: v for k, v in schema.items() if v is not None}
    return operations

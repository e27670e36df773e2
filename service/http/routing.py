"""What a route is written with: the blueprint, `@allow`, and Structs as answers."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response
from marshmallow import Schema

from service.auth import callers
from service.auth.callers import Role
from service.games.sealed import encode
from service.http import context
from service.http.parser import PARSER
from service.matches import transaction

View = Callable[..., Any]

JSON, STRUCT = "application/json", "x-struct"
_NOTHING = Schema()


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """flask-smorest's blueprint, with the strict parser."""

    ARGUMENTS_PARSER = PARSER

    def arguments(self, schema: Schema, *, location: str = "json", **options: Any) -> Any:
        """Read a query or a body as usual, and note for `@allow` that the route takes one."""
        decorate = super().arguments(schema, location=location, **options)
        return lambda view: _noting(**{f"reads_{location}": True})(decorate(view))


def allow(role: Role, deferred: bool = False, raw_body: bool = False) -> Callable[[View], View]:
    """Let in only callers with this role: in the match, if the path has a `match_id`.

    Put it just under the route's own decorator. The function's name becomes the operation's id.
    A query or a body that the route does not read is refused, so no slip is ignored in silence.

    `deferred` saves a round trip on the busiest routes. The credential is then judged by the
    route's first `transaction.read` or `transaction.update`, so it must do nothing before that.
    """

    def decorate(view: View) -> View:
        told = {"operationId": view.__name__, "x-role": role, **getattr(view, "described", {})}
        no_query = not hasattr(view, "reads_query")
        no_body = not (raw_body or hasattr(view, "reads_json"))

        @wraps(Blueprint.doc(**told)(view))
        def guarded(**path: Any) -> Any:
            state = context.state()
            runtime, caller = state.runtime, state.read_caller(role)
            if no_query and state.request.query_string:
                PARSER.parse(_NOTHING, location="query")
            if role is Role.PUBLIC:
                return view(**path)
            callers.require_credential(runtime, caller)
            with state.capacity:
                if no_body and state.request.method == "POST":
                    PARSER.parse(_NOTHING, location="json")
                if not deferred:
                    if "match_id" in path:
                        transaction.read(context.match_request(path["match_id"]))
                    else:
                        callers.admit_without_match(runtime, caller)
                    state.caller = caller._replace(admitted=True)
                return view(**path)

        return guarded

    return decorate


def describe(
    refusals: Sequence[str] = (),
    headers: Sequence[str] = (),
    media: Sequence[str] = (),
    message: type | None = None,
) -> Callable[[View], View]:
    """Document a route's own error codes, request headers, formats, and its stream's `message`."""
    told: dict[str, object] = {"x-refusals": refusals, "x-headers": headers, "x-media": media}
    return _noting(described=told | ({"x-message": struct(message)} if message else {}))


def _noting(**attributes: object) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        vars(view).update(attributes)
        return view

    return decorate


def struct(shape: type) -> dict[str, str]:
    """Name a msgspec Struct as the schema of a `@blp.response`. `respond` encodes it."""
    return {STRUCT: f"{shape.__module__}:{shape.__qualname__}"}


def respond(value: object, status: int = 200, location: str | None = None) -> Response:
    """Answer with a Struct, or with None for a 204. A marshmallow dump would cost more."""
    if value is None:
        response = Response(status=204)
        del response.headers["Content-Type"]
        return response
    headers = {"Location": context.public_url(location)} if location else None
    return Response(encode(value) + b"\n", status, headers, content_type=JSON)

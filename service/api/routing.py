"""Declaring an operation once, for both Flask and the contract."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Literal, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Response, request
from flask_smorest import Blueprint

from service.api import queries, schemas
from service.api.ask import Ask
from service.api.contract.operations import describe

Handler = Callable[..., Response]
Who = Literal["nobody", "anyone", "seat", "seat or app", "app", "app or open mode"]
"""Who may call. The use cases enforce it, and a test checks every route against it."""

_NO_QUERY, _NO_BODY = queries.Query(), schemas.Body()


class Answer(NamedTuple):
    status: int
    meaning: str
    shape: type | None = None
    media: tuple[str, ...] = ()
    """What else it can be, besides JSON."""


class Operation(NamedTuple):
    id: str
    method: str
    rule: str
    who: Who
    answers: Sequence[Answer]
    refusals: Sequence[str]
    """Besides those that follow from its method, its path and who may call."""
    query: queries.Query
    body: schemas.Body | Literal["action", "deck"]
    headers: Sequence[str]


class Routes(Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)
        self.operations: list[Operation] = []

    def operation(
        self,
        route: str,
        who: Who,
        *answers: Answer,
        refusals: Sequence[str] = (),
        query: queries.Query = _NO_QUERY,
        body: schemas.Body | Literal["action", "deck"] = _NO_BODY,
        headers: Sequence[str] = (),
    ) -> Callable[[Handler], Handler]:
        """The handler gets an `Ask`, the path's parts and, if `body` is given, what it loaded."""
        method, rule = route.split()

        def register(handler: Handler) -> Handler:
            name = handler.__name__
            declared = Operation(name, method, rule, who, answers, refusals, query, body, headers)
            self.operations.append(declared)

            def serve(environ: WSGIEnvironment, path: dict[str, Any]) -> Response:
                environ["parlour.operation"] = name
                ask = Ask(environ["parlour"], environ["parlour.load"], environ, query)
                if who in ("seat", "seat or app", "app"):
                    ask.require_credential()
                if who != "nobody":
                    ask.load.check_room_for_request()
                if method == "POST" and body != "deck":
                    ask.read_json()
                    if not isinstance(body, str):
                        ask.json = body.read(ask.json)
                return handler(ask, **path)

            @self.doc(**describe(declared))  # type: ignore[untyped-decorator]
            @wraps(handler)
            def view(**path: Any) -> Response:
                return serve(request.environ, path)

            view.serve = serve
            self.route(rule, methods=[method])(view)
            return handler

        return register

"""Creating a match, seeing it, and playing it."""

from typing import Any

from flask import Response, request

from service.auth.callers import Role
from service.errors import invalid
from service.http import context, streams
from service.http.routing import Blueprint, allow, describe, struct
from service.matches import creation, responses, schemas, service, transaction
from service.matches.orders import Order
from service.matches.views import CreatedMatch, Match

blp = Blueprint("matches", __name__, description="Creating a match, seeing it, and playing it.")

IN_PLAY = ("not_your_turn", "stale_action", "illegal_action", "match_over", "match_not_started")
"""The refusals of whatever a seat can do only on its turn."""

_PICTURES = tuple(responses.PICTURES.values())


@blp.post("/v1/matches")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.NewMatch())
@blp.response(201, struct(CreatedMatch), description="The match, with a token for each person.")
@describe(["limit_reached", "match_damaged", "not_configured"])
def create_match(order: Order) -> Response:
    """Create a match

    With a player's token it is casual. The one person with no `handle` is that player, and the
    others are invited by `handle`, or join by code.
    """
    key = context.idempotency_key()
    snapshot, tokens = creation.create(context.runtime(), context.caller(), key, order)
    context.state().match_id = snapshot.match.id
    return responses.match(snapshot, 201, CreatedMatch, tokens)


@blp.get("/v1/matches/<match_id>")
@allow(Role.ANYONE, deferred=True)
@blp.arguments(schemas.ViewQuery(), location="query")
@blp.response(200, struct(Match), description="The caller's view, or a picture of it.")
@blp.alt_response(304, description="The view still has the `If-None-Match` ETag.")
@describe(headers=["If-None-Match"], media=_PICTURES)
def get_match(query: dict[str, Any], match_id: str) -> Response:
    """See a match

    With `wait`, this is a long-poll: it answers as soon as the version passes `after`, or with
    the unchanged view when the time is up. With `at`, it gives the view as it was. `Accept` or
    `format` chooses a picture instead: text for a terminal, or an SVG.
    """
    asked = context.match_request(match_id)
    snapshot = transaction.read(asked)
    version, held = snapshot.match.table.version, request.headers.get("If-None-Match", "")
    if query["at"] is None:
        after = version if query["after"] is None else query["after"]
        snapshot = streams.long_poll(asked, snapshot, after, query["wait"])
        return responses.view(snapshot, query["format"], held)
    if query["after"] is not None or query["wait"]:
        raise invalid("at", "The past does not change. Leave out `after` and `wait`.")
    then = service.look_back(asked.runtime, snapshot, query["at"])
    return responses.view(then, query["format"], held, present=version)


@blp.post("/v1/matches/<match_id>/actions")
@allow(Role.SEAT, deferred=True)
@blp.arguments(schemas.FormatQuery(), location="query")
@blp.arguments(schemas.Action())
@blp.response(200, struct(Match), description="The view just after the action, or a picture of it.")
@describe([*IN_PLAY, "limit_reached"], media=_PICTURES)
def take_action(query: dict[str, Any], action: dict[str, Any], match_id: str) -> Response:
    """Take an action

    Post one of the view's `legal_actions`, or `{"type": "resign"}`. Once this answers 200, the
    action is stored. Without `If-Match`, actions that are legal together all land.
    """
    snapshot = service.act(context.match_request(match_id), action)
    return responses.view(snapshot, query["format"])


@blp.post("/v1/matches/<match_id>/clock")
@allow(Role.APP_OR_OPEN_MODE)
@blp.arguments(schemas.ClockRequest())
@blp.response(
    200, struct(Match), description="The view, once the deadlines that passed have fired."
)
@describe(["not_a_sandbox", "limit_reached"])
def advance_clock(body: dict[str, float], match_id: str) -> Response:
    """Move a sandbox's clock"""
    return responses.match(service.advance_clock(context.match_request(match_id), body["advance"]))

"""An app's own matches and players."""

from typing import Any, get_args

from flask import Response
from marshmallow import validate

from service.apps import service
from service.auth import callers
from service.auth.callers import Role
from service.errors import Refusal
from service.http import context
from service.http.fields import optional
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import lists
from service.matches.engine.record import Status
from service.matches.responses import match
from service.matches.schemas import MAX_PLAYER_ID, GamePageQuery
from service.matches.views import JoinedMatch, Match

blp = Blueprint(
    "apps", __name__, description="What an app can do with its own matches and players."
)


class MatchesQuery(GamePageQuery):
    status = optional("Only those with this status.", validate.OneOf(get_args(Status)))
    player_id = optional("Only this player's.", validate.Length(1, MAX_PLAYER_ID))


@blp.get("/v1/matches")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(MatchesQuery(), location="query")
@blp.response(200, struct(lists.MatchPage), description="A page of them.")
def list_matches(query: dict[str, Any]) -> Response:
    """List the app's matches

    With a player's token, that player's. In open mode, with no credential, the list leaves out
    private matches and player ids. A kept match leaves the list when it would have expired.
    """
    runtime, caller = context.runtime(), context.caller()
    if caller.player:
        query["player_id"] = callers.player_named(runtime, caller, query["player_id"] or "me")
    elif query["player_id"] is not None and not caller.app:
        raise Refusal("unauthorized", "`player_id` takes an app key, even in open mode.")
    return respond(lists.of_app(runtime, caller, **query))


@blp.post("/v1/matches/<match_id>/abort")
@allow(Role.SEAT_OR_APP)
@blp.response(200, struct(Match), description="The match, aborted.")
@describe(["match_over"])
def abort_match(match_id: str) -> Response:
    """End a match with no result

    For the app or, with the word game's `host_controls`, the host.
    """
    return match(service.abort(context.match_request(match_id)))


@blp.delete("/v1/matches/<match_id>")
@allow(Role.APP, deferred=True)
@blp.response(204, description="It is gone.")
def delete_match(match_id: str) -> Response:
    """Delete a match, with its log, its join code and its webhook deliveries"""
    service.delete(context.match_request(match_id))
    return respond(None)


@blp.post("/v1/matches/<match_id>/seats/<int:seat>/token")
@allow(Role.APP)
@blp.response(200, struct(JoinedMatch), description="The seat's view, and its new token.")
@describe(["limit_reached"])
def reissue_token(match_id: str, seat: int) -> Response:
    """Give a seat a new token

    The old token stops working in this match, with its tickets and its streams.
    """
    snapshot, token = service.reissue(context.match_request(match_id), seat)
    return match(snapshot, 200, JoinedMatch, token)


@blp.get("/v1/players/<path:player_id>/inbox")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(GamePageQuery(), location="query")
@blp.response(200, struct(lists.Inbox), description="A page of them, most urgent first.")
def get_inbox(query: dict[str, Any], player_id: str) -> Response:
    """List the matches that wait for a player"""
    runtime, caller = context.runtime(), context.caller()
    player_id = callers.player_named(runtime, caller, player_id)
    return respond(lists.inbox(runtime, caller, player_id, **query))

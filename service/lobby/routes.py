"""Getting people to a table."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.lobby import rematch, service
from service.lobby.schemas import (
    JoinPreview,
    JoinRequest,
    RematchRequest,
    StartRequest,
    VacateQuery,
)
from service.matches import lists
from service.matches.responses import match
from service.matches.schemas import GamePageQuery
from service.matches.views import JoinedMatch, Match

blp = Blueprint("lobby", __name__, description="Open seats, invitations, join codes and rematches.")


@blp.get("/v1/lobby")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(GamePageQuery(), location="query")
@blp.response(200, struct(lists.MatchPage), description="A page of them, with their join codes.")
def list_lobby(query: dict[str, Any]) -> Response:
    """List the app's listed matches that have an open seat"""
    return respond(lists.lobby(context.runtime(), context.caller(), **query))


@blp.post("/v1/joins")
@allow(Role.ANYONE)
@blp.arguments(JoinRequest())
@blp.response(201, struct(JoinedMatch), description="The seat's view, and its token.")
@describe(
    [
        "not_found",
        "seat_taken",
        "already_seated",
        "cannot_start",
        "limit_reached",
        "version_mismatch",
        "match_damaged",
        "not_configured",
    ],
    ["If-Match", "Parlour-View"],
)
def join_match(body: dict[str, Any]) -> Response:
    """Take an open seat

    The code is the only credential needed. A retry gives the same seat and token if it has the same
    `Idempotency-Key`, or the same app key and `player_id`. With `late_joins`, a join to a match in
    play takes over a bot's seat. With a player's token, the seat is that player's.
    """
    snapshot, token = service.join(context.match_request(match_id=""), **body)
    return match(snapshot, 201, JoinedMatch, token)


@blp.get("/v1/joins/<code>")
@allow(Role.ANYONE)
@blp.response(200, struct(JoinPreview), description="The match that has this code.")
@describe(["match_damaged"])
def preview_join(code: str) -> Response:
    """See what a code would join

    A wrong code counts as a guess, as it does in joining.
    """
    return respond(JoinPreview.of(service.preview(context.match_request(match_id=""), code)))


@blp.post("/v1/matches/<match_id>/code")
@allow(Role.SEAT_OR_APP)
@blp.response(200, struct(Match), description="The view, with its new `join_code`.")
@describe(["match_started", "match_over", "limit_reached"])
def change_join_code(match_id: str) -> Response:
    """Replace the join code

    For the app, or the host. The old code stops working.
    """
    return match(service.change_code(context.match_request(match_id)))


@blp.post("/v1/matches/<match_id>/seats/<int:seat>/accept")
@allow(Role.SEAT_OR_APP)
@blp.response(
    200, struct(Match), description="The view. After the last acceptance, it has started."
)
@describe(["match_over", "cannot_start"])
def accept_invitation(match_id: str, seat: int) -> Response:
    """Accept an invitation

    For that seat, or the app. To decline, vacate the seat. Send `If-Match` to accept only the
    options that you saw.
    """
    return match(service.accept(context.match_request(match_id), seat))


@blp.delete("/v1/matches/<match_id>/seats/<int:seat>")
@allow(Role.SEAT_OR_APP)
@blp.arguments(VacateQuery(), location="query")
@blp.response(204, description="The seat is open or its bot's, and its token no longer works.")
@describe(["match_started", "match_over", "limit_reached", "illegal_action"])
def vacate_seat(query: dict[str, bool], match_id: str, seat: int) -> Response:
    """Leave a lobby, decline an invitation, or kick somebody

    Anybody may leave. The app, or the person who has been seated longest, may kick. Once play has
    begun, only a latecomer's seat can be vacated. With the word game's `host_controls`, any other
    seat is made to resign instead, while three or more are playing.
    """
    service.vacate(context.match_request(match_id), seat, query["new_code"])
    return respond(None)


@blp.post("/v1/matches/<match_id>/start")
@allow(Role.SEAT_OR_APP)
@blp.arguments(StartRequest(), required=False)
@blp.response(200, struct(Match), description="The match, started.")
@describe(["match_started", "match_over", "cannot_start"])
def start_match(body: dict[str, Any], match_id: str) -> Response:
    """Start with bots, or with those present

    For the app, or the person who has been seated longest. If seats are taken away, the others
    are renumbered in order: read `you` again. Tokens stay with their people.
    """
    return match(service.start(context.match_request(match_id), body["bots"]))


@blp.post("/v1/matches/<match_id>/rematch")
@allow(Role.SEAT_OR_APP)
@blp.arguments(RematchRequest(), required=False)
@blp.response(
    201, struct(Match), description="The new match: as it began or, if it needs consent, as it is."
)
@describe(
    [
        "match_not_over",
        "match_not_started",
        "cannot_start",
        "stale_action",
        "match_over",
        "limit_reached",
    ]
)
def create_rematch(body: dict[str, Any], match_id: str) -> Response:
    """Play again, with the next seat first

    Everybody who asks gets the same new match. Each seat's token works in it too.

    It needs consent if the match was created with `"rematch": "all"`, or if a seat asks with new
    `options` or after the app's abort. The other people are then invited, and accept by asking too.
    """
    return match(rematch.rematch(context.match_request(match_id), body["options"]), 201)

"""Erasing a seat, or a player."""

from flask import Response

from service.auth import callers
from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.erasure import service
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond

blp = Blueprint("erasure", __name__)


@blp.delete("/v1/matches/<match_id>/seats/<int:seat>/player", tags=["apps"])
@allow(Role.APP)
@blp.response(204, description="They are erased.")
def erase_seat(match_id: str, seat: int) -> Response:
    """Erase one seat's name and player id"""
    service.erase_seat(context.match_request(match_id), seat)
    return respond(None)


@blp.delete("/v1/players/<path:player_id>", tags=["apps"])
@allow(Role.PLAYER_OR_APP)
@blp.response(204, description="They are erased.")
@describe(["match_damaged"])
def erase_player(player_id: str) -> Response:
    """Erase a player

    Their name, id, player's tokens and ratings go, from every match, result and message. Their
    seats, moves and answers stay, so that the others' matches go on and still verify. If the
    database is away, its part is done as soon as it is back.
    """
    runtime, caller, key = context.runtime(), context.caller(), context.idempotency_key()
    erased = caller.acting_app, callers.player_named(runtime, caller, player_id)
    run_once(runtime.store, key, lambda now: service.erase_player(runtime, *erased, now))
    return respond(None)

"""Finding opponents."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.http import context, streams
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matchmaking import service
from service.matchmaking.schemas import Seek, SeekQuery, SeekRequest

blp = Blueprint("seeks", __name__, description="Finding opponents.")


@blp.post("/v1/seeks")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(SeekRequest())
@blp.response(201, struct(Seek), description="The seek, waiting.")
@describe(["not_configured"])
def create_seek(body: dict[str, Any]) -> Response:
    """Look for a match

    It is paired with seeks for the same game, options and table size, and by rating if it is
    rated. It replaces any seek that its player has waiting in the same pool.
    """
    seek = service.create(context.runtime(), context.caller(), context.idempotency_key(), body)
    return respond(seek, 201, f"/v1/seeks/{seek.id}")


@blp.get("/v1/seeks/<seek_id>")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(SeekQuery(), location="query")
@blp.response(200, struct(Seek), description="The seek.")
def get_seek(query: dict[str, Any], seek_id: str) -> Response:
    """See a seek, or wait for its match"""
    runtime, caller = context.runtime(), context.caller()
    seek = service.get(runtime, caller, seek_id)
    if seek.status == "waiting" and query["wait"]:
        seek = streams.wait(
            query["wait"], lambda left: service.wait(runtime, caller, seek_id, left)
        )
    return respond(seek)


@blp.delete("/v1/seeks/<seek_id>")
@allow(Role.PLAYER_OR_APP)
@blp.response(204, description="It has ended, and will have no match.")
@describe(["already_paired"])
def cancel_seek(seek_id: str) -> Response:
    """Cancel a seek"""
    runtime, caller, key = context.runtime(), context.caller(), context.idempotency_key()
    run_once(runtime.store, key, lambda now: service.cancel(runtime, caller, seek_id))
    return respond(None)

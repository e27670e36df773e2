"""Asking for a hint, and reading it."""

from flask import Response

from service.auth.callers import Role
from service.hints import service
from service.hints.service import Hint
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches.routes import IN_PLAY

blp = Blueprint("hints", __name__)


@blp.post("/v1/matches/<match_id>/hints", tags=["matches"])
@allow(Role.SEAT)
@blp.response(202, struct(Hint), description="The search is queued. GET the `Location`.")
@describe([*IN_PLAY, "hints_off", "limit_reached"])
def ask_for_hint(match_id: str) -> Response:
    """Ask for a hint

    On your own turn. The table sees that you asked, and you alone see the answer.
    """
    hint = service.ask(context.match_request(match_id))
    return respond(hint, 202, f"/v1/matches/{match_id}/hints/{hint.version}")


@blp.get("/v1/matches/<match_id>/hints/<int:version>", tags=["matches"])
@allow(Role.SEAT)
@blp.response(200, struct(Hint), description="The hint, pending or done.")
def get_hint(match_id: str, version: int) -> Response:
    """Read a hint"""
    return respond(service.read(context.match_request(match_id), version))

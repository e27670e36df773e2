"""Exporting an ended match."""

from flask import Response

from service.auth.callers import Role
from service.exports import service
from service.exports.schemas import Export
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import transaction

blp = Blueprint("exports", __name__)


@blp.get("/v1/matches/<match_id>/export", tags=["matches"])
@allow(Role.ANYONE)
@blp.response(200, struct(Export), description="The whole match.")
@describe(["match_not_over"])
def export_match(match_id: str) -> Response:
    """Export an ended match

    With its seed and every action, drafts included. `parlour verify FILE` replays it. With
    `secret_seed`, or a seat that is hidden, only the app can have it.
    """
    snapshot = transaction.read(context.match_request(match_id))
    return respond(service.export(context.runtime().store, snapshot))

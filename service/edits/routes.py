"""Editing a match, and one of its seats."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.edits import service
from service.http import context
from service.http.fields import Flag, RequestSchema, described
from service.http.routing import Blueprint, allow, describe, struct
from service.matches.responses import match
from service.matches.schemas import changed_options_field, metadata_field, name_field
from service.matches.views import Match

blp = Blueprint("edits", __name__)


class MatchChanges(RequestSchema):
    """What to change in a match. A field that is left out stays as it is."""

    metadata = metadata_field("Replaces all of the app's own data. For the app alone.")
    options = changed_options_field()


class SeatChanges(RequestSchema):
    """What to change in a seat. A field that is left out stays as it is."""

    name = name_field(load_default=None)
    hidden = Flag(
        load_default=None,
        metadata=described("Withhold what the seat wrote, or show it again. For the app alone."),
    )


@blp.patch("/v1/matches/<match_id>", tags=["matches"])
@allow(Role.SEAT_OR_APP)
@blp.arguments(MatchChanges(), required=False)
@blp.response(200, struct(Match), description="The view, changed.")
@describe(["match_started", "match_over", "limit_reached"])
def update_match(body: dict[str, Any], match_id: str) -> Response:
    """Change a match's metadata, or a lobby's options

    The app or the host may change `options` while the match waits. Whoever else had accepted an
    invitation is then asked again.
    """
    return match(service.edit_match(context.match_request(match_id), **body))


@blp.patch("/v1/matches/<match_id>/seats/<int:seat>", tags=["matches"])
@allow(Role.SEAT_OR_APP)
@blp.arguments(SeatChanges(), required=False)
@blp.response(200, struct(Match), description="The view, changed.")
@describe(["limit_reached"])
def update_seat(body: dict[str, Any], match_id: str, seat: int) -> Response:
    """Rename a seat, or withhold what it wrote

    The app may rename any person or bot, and a seat itself unless it is hidden. Others see a hidden
    seat's answers, reasons and defences as `[hidden]`, in the past too, except that judges see the
    entries of an open category. The export is then the app's alone.
    """
    return match(service.edit_seat(context.match_request(match_id), seat, **body))

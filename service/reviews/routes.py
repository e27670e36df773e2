"""Asking for a review, and reading it."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import responses, views
from service.matches.schemas import FormatQuery
from service.reviews import pictures, service
from service.reviews.schemas import Review

blp = Blueprint("reviews", __name__)

_REFUSALS = ["match_not_over", "no_review"]


@blp.post("/v1/matches/<match_id>/review", tags=["matches"])
@allow(Role.SEAT_OR_APP)
@blp.response(202, struct(Review), description="GET the `Location` until it is `done`.")
@describe(_REFUSALS)
def ask_for_review(match_id: str) -> Response:
    """Ask for a review

    Of a Macaryoshka match that has ended. It is made once, and all its seats see the same.
    """
    review = service.ask(context.match_request(match_id))
    return respond(review, 202, f"/v1/matches/{match_id}/review")


@blp.get("/v1/matches/<match_id>/review", tags=["matches"])
@allow(Role.SEAT_OR_APP)
@blp.arguments(FormatQuery(), location="query")
@blp.response(200, struct(Review), description="The review, pending or done, or a picture of it.")
@describe(_REFUSALS, media=tuple(responses.PICTURES.values()))
def get_review(query: dict[str, Any], match_id: str) -> Response:
    """Read a review

    `Accept` or `format` chooses text for a terminal, or an SVG graph of the win chances.
    """
    snapshot, review = service.read(context.match_request(match_id))
    form = query["format"] or responses.accepted_form()
    if form == "json":
        response = respond(review)
    else:
        names = [seat.display_name for seat in views.seats(snapshot.match, None, owner=False)]
        draw = pictures.as_text if form == "text" else pictures.as_svg
        picture = draw(review, names, snapshot.match.table.options.colours)
        response = Response(picture, 200, [responses.INERT], mimetype=responses.PICTURES[form])
    response.vary.add("Accept")
    return response

"""An app's ruling, as the umpire of its match."""

from typing import Any

from flask import Response
from marshmallow import fields

from service.auth.callers import Role
from service.games.contract import Ruling
from service.http import context
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.http.routing import Blueprint, allow, describe, struct
from service.matches import responses, transaction
from service.matches.engine import commands
from service.matches.views import Match

MAX_RULING_TEXT = 500

blp = Blueprint("rulings", __name__)


def _id(meaning: str, **options: Any) -> fields.String:
    valid = strict.Matching("^[a-z0-9]{1,16}$", error="Give an id from the view, as it is.")
    return fields.String(validate=valid, metadata=described(meaning), **options)


class RulingRequest(RequestSchema):
    """The umpire's decision on an open vote."""

    entry = _id("The entry that is voted on.", required=True)
    accept = strict.Flag(
        required=True, metadata=described("Said of the entry or, in a merge or split, the motion.")
    )
    vote = _id("Name the vote, and a late ruling cannot land on another.", load_default=None)
    text = strict.line(
        MAX_RULING_TEXT, load_default=None, metadata=described("A reason, which the table sees.")
    )


@blp.post("/v1/matches/<match_id>/rulings", tags=["matches"])
@allow(Role.APP)
@blp.arguments(RulingRequest())
@blp.response(200, struct(Match), description="The view just after the ruling.")
@describe(["illegal_action", "stale_action", "match_over", "match_not_started"])
def give_ruling(body: dict[str, Any], match_id: str) -> Response:
    """Rule on a vote, as its umpire

    In a word game with `"umpire": "app"`, when the webhook `ruling_wanted` asks. A ruling against
    an entry takes effect once an author has had their say, or at the vote's deadline.
    """
    rule = commands.Rule(Ruling("app", body["entry"], body["accept"], body["vote"], body["text"]))
    request = context.match_request(match_id)
    return responses.match(transaction.update(request, lambda txn, viewer: txn.apply(rule)))

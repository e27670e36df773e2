"""Creating a match, seeing it, and playing it."""

from typing import cast

from flask import Response

from service.api import answers, queries, schemas, streams
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.matches import creation, export, hints, history, play
from service.matches.views import CreatedMatch, Match
from service.matches.visits import Glimpse
from service.refusals import invalid

routes = Routes("matches", "Creating a match, seeing it, and playing it.")

_IN_PLAY = ("not_your_turn", "stale_action", "illegal_action", "match_over", "match_not_started")
_PICTURES = tuple(answers.PICTURES.values())


@routes.operation(
    "POST /v1/matches",
    "app or open mode",
    Answer(201, "The match, with a token for each person.", CreatedMatch),
    body=schemas.NewMatch(),
)
def create_match(ask: Ask) -> Response:
    """Create a match"""
    order = cast(creation.Order, ask.json)
    glimpse, tokens = creation.create(ask.parlour, ask.caller, ask.attempt, order)
    ask.environ["parlour.match"] = glimpse.match.id
    return answers.match(glimpse, 201, CreatedMatch, tokens)


@routes.operation(
    "GET /v1/matches/<match_id>",
    "anyone",
    Answer(200, "The caller's view, or a picture of it.", Match, _PICTURES),
    Answer(304, "The view still has the `If-None-Match` ETag."),
    query=queries.ViewQuery(),
    headers=["If-None-Match"],
)
def get_match(ask: Ask, match_id: str) -> Response:
    """See a match

    With `wait`, this is a long-poll: it answers as soon as the version passes `after`, or with
    the unchanged view when the time is up. With `at`, it gives the view as it was. `Accept` or
    `format` chooses a picture instead: text for a terminal, or an SVG.
    """
    visit, after, at = ask.visit(match_id), ask.query["after"], ask.query["at"]
    glimpse = visit.look()
    version, held = glimpse.match.table.version, ask.header("IF_NONE_MATCH")
    if at is None:
        glimpse = streams.long_poll(ask, visit, glimpse, version if after is None else after)
        return answers.as_asked(ask, glimpse, held)
    if after is not None or ask.query["wait"]:
        raise invalid("at", "The past does not change. Leave out `after` and `wait`.")
    if at > version:
        raise invalid("at", f"The match is only at version {version}.")
    then = history.as_of(ask.parlour.store, glimpse.match, at)
    return answers.as_asked(ask, Glimpse(then, glimpse.viewer, then.table.at), held, version)


@routes.operation(
    "POST /v1/matches/<match_id>/actions",
    "seat",
    Answer(200, "The view just after the action, or a picture of it.", Match, _PICTURES),
    refusals=[*_IN_PLAY, "limit_reached", "version_mismatch"],
    query=queries.FormatQuery(),
    body="action",
    headers=["If-Match"],
)
def take_action(ask: Ask, match_id: str) -> Response:
    """Take an action

    Post one of the view's `legal_actions`, or `{"type": "resign"}`. Once this answers 200, the
    action is stored. Without `If-Match`, actions that are legal together all land.
    """
    glimpse = play.act(ask.visit(match_id), ask.json, answers.versions_in_if_match(ask))
    return answers.as_asked(ask, glimpse)


@routes.operation(
    "POST /v1/matches/<match_id>/hints",
    "seat",
    Answer(202, "The search is queued. GET the `Location`.", hints.Hint),
    refusals=[*_IN_PLAY, "hints_off", "limit_reached"],
)
def ask_for_hint(ask: Ask, match_id: str) -> Response:
    """Ask for a hint

    On your own turn. The table sees that you asked, and you alone see the answer.
    """
    hint = hints.ask(ask.visit(match_id))
    return answers.json(hint, 202, f"/v1/matches/{match_id}/hints/{hint.version}")


@routes.operation(
    "GET /v1/matches/<match_id>/hints/<int:version>",
    "seat",
    Answer(200, "The hint, pending or done.", hints.Hint),
)
def get_hint(ask: Ask, match_id: str, version: int) -> Response:
    """Read a hint"""
    return answers.json(hints.read(ask.visit(match_id), version))


@routes.operation(
    "POST /v1/matches/<match_id>/clock",
    "app or open mode",
    Answer(200, "The view, once the deadlines that passed have fired.", Match),
    refusals=["not_a_sandbox", "limit_reached"],
    body=schemas.ClockRequest(),
)
def advance_clock(ask: Ask, match_id: str) -> Response:
    """Move a sandbox's clock"""
    return answers.match(play.advance_clock(ask.visit(match_id), ask.json["advance"]))


@routes.operation(
    "GET /v1/matches/<match_id>/export",
    "anyone",
    Answer(200, "The whole match.", export.Export),
    refusals=["match_not_over"],
)
def export_match(ask: Ask, match_id: str) -> Response:
    """Export an ended match

    With its seed and every action, drafts included. `parlour verify FILE` replays it.
    """
    return answers.json(export.export(ask.visit(match_id)))

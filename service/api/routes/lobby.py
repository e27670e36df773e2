"""Getting people to a table."""

from flask import Response

from service.api import answers, queries, schemas
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.apps import callers
from service.matches import lists, lobby, rematch
from service.matches.views import JoinedMatch, Match

routes = Routes("lobby", "Open seats, join codes and rematches.")


@routes.operation(
    "GET /v1/lobby",
    "app or open mode",
    Answer(200, "A page of them, with their join codes.", lists.MatchPage),
    query=queries.GamePageQuery(),
)
def list_lobby(ask: Ask) -> Response:
    """List the app's listed matches that have an open seat"""
    app = callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=True)
    return answers.json(lists.lobby(ask.parlour, app, ask.caller.app == app, **ask.query))


@routes.operation(
    "POST /v1/joins",
    "anyone",
    Answer(201, "The seat's view, and its token.", JoinedMatch),
    refusals=["not_found", "seat_taken", "already_seated", "cannot_start", "limit_reached"],
    body=schemas.JoinRequest(),
)
def join_match(ask: Ask) -> Response:
    """Take an open seat

    The code is the only credential needed. A retry gives the same seat and token if it has the same
    `Idempotency-Key`, or the same app key and `player_id`.
    """
    glimpse, token = lobby.join(ask.parlour, ask.caller, ask.attempt, **ask.json)
    return answers.match(glimpse, 201, JoinedMatch, token)


@routes.operation(
    "DELETE /v1/matches/<match_id>/seats/<int:seat>",
    "seat or app",
    Answer(204, "The seat is open, and its token no longer works."),
    refusals=["match_started", "match_over"],
)
def vacate_seat(ask: Ask, match_id: str, seat: int) -> Response:
    """Leave a lobby, or kick somebody from it

    Anybody may leave. The app, or the person who has been seated longest, may kick.
    """
    lobby.vacate(ask.visit(match_id), seat)
    return answers.nothing()


@routes.operation(
    "POST /v1/matches/<match_id>/start",
    "seat or app",
    Answer(200, "The match, started.", Match),
    refusals=["match_started", "match_over", "cannot_start"],
    body=schemas.StartRequest(),
)
def start_match(ask: Ask, match_id: str) -> Response:
    """Start with bots, or with those present

    For the app, or the person who has been seated longest. If seats are taken away, the others
    are renumbered in order: read `you` again. Tokens stay with their people.
    """
    return answers.match(lobby.start(ask.visit(match_id), ask.json["bots"]))


@routes.operation(
    "POST /v1/matches/<match_id>/rematch",
    "seat or app",
    Answer(201, "The new match, as it began.", Match),
    refusals=["match_not_over", "match_not_started", "cannot_start"],
)
def create_rematch(ask: Ask, match_id: str) -> Response:
    """Play again, with the next seat first

    Everybody who asks gets the same new match. Each seat's token works in it too.
    """
    return answers.match(rematch.rematch(ask.visit(match_id)), 201)

"""Holding a tournament, entering it and following it."""

from typing import Any

from flask import Response, request

from service.auth.callers import Role
from service.http import context
from service.http.routing import JSON, Blueprint, allow, describe, respond, struct
from service.tournaments import schemas, service, views
from service.tournaments.schemas import Entrant, Tournament, TournamentPage

blp = Blueprint("tournaments", __name__, description="Swiss and round-robin tournaments.")

_ONE = "/v1/tournaments/<tournament_id>"
_FORMS = {JSON: "json", "text/plain": "text", "text/csv": "csv"}
_SQL = ["not_configured"]


def _shown(tournament_id: str) -> Tournament:
    return service.get(context.runtime(), context.caller(), tournament_id)


@blp.post("/v1/tournaments")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.TournamentRequest())
@blp.response(201, struct(Tournament), description="The tournament, waiting for entrants.")
@describe([*_SQL, "limit_reached"])
def create_tournament(body: dict[str, Any]) -> Response:
    """Hold a tournament

    A player's token may do this only in open mode, and that player is then its host.
    """
    id = service.create(context.runtime(), context.caller(), context.idempotency_key(), body)
    return respond(_shown(id), 201, f"/v1/tournaments/{id}")


@blp.get("/v1/tournaments")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.TournamentsQuery(), location="query")
@blp.response(200, struct(TournamentPage), description="A page of them.")
@describe(_SQL)
def list_tournaments(query: dict[str, Any]) -> Response:
    """List the app's tournaments"""
    return respond(service.listed(context.runtime(), context.caller().acting_app, **query))


@blp.get(_ONE)
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.TournamentQuery(), location="query")
@blp.response(200, struct(Tournament), description="The tournament, or its standings.")
@describe(_SQL, media=["text/plain", "text/csv"])
def get_tournament(query: dict[str, Any], tournament_id: str) -> Response:
    """See a tournament

    `Accept` or `format` chooses text for a terminal instead, or the standings as CSV.
    """
    shown = _shown(tournament_id)
    form = query["format"] or _FORMS[request.accept_mimetypes.best_match(_FORMS, JSON)]
    if form == "json":
        response = respond(shown)
    elif form == "text":
        response = Response(views.as_text(shown), mimetype="text/plain")
    else:
        response = Response(views.as_csv(shown), mimetype="text/csv")
    response.headers.add("Vary", "Accept, Authorization")
    return response


@blp.delete(_ONE)
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.response(204, description="It is gone. Its matches and their results stay.")
@describe([*_SQL, "tournament_not_over"])
def delete_tournament(tournament_id: str) -> Response:
    """Delete a tournament that has ended"""
    service.delete(context.runtime(), context.caller(), context.idempotency_key(), tournament_id)
    return respond(None)


@blp.post(f"{_ONE}/entrants")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.EntrantRequest(), required=False)
@blp.response(201, struct(Entrant), description="The entrant.")
@describe([*_SQL, "already_entered", "tournament_started", "tournament_over", "limit_reached"])
def enter_tournament(body: dict[str, Any], tournament_id: str) -> Response:
    """Enter a player or a bot

    A Swiss takes latecomers, with no points, until its last round is paired. One who withdrew
    comes back with the points that they had.
    """
    key = context.idempotency_key()
    entrant = service.enter(context.runtime(), context.caller(), key, tournament_id, body)
    return respond(entrant, 201, f"/v1/tournaments/{tournament_id}/entrants/{entrant.id}")


@blp.delete(f"{_ONE}/entrants/<entrant_id>")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.response(204, description="They are in no later round. A match that they are in plays on.")
@describe([*_SQL, "tournament_over"])
def withdraw_entrant(tournament_id: str, entrant_id: str) -> Response:
    """Withdraw an entrant"""
    key = context.idempotency_key()
    service.withdraw(context.runtime(), context.caller(), key, tournament_id, entrant_id)
    return respond(None)


@blp.post(f"{_ONE}/start")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.response(200, struct(Tournament), description="A worker pairs its first round in a moment.")
@describe([*_SQL, "cannot_start", "tournament_started", "tournament_over"])
def start_tournament(tournament_id: str) -> Response:
    """Start a tournament

    Each later round starts when the last match of the one before has ended.
    """
    service.start(context.runtime(), context.caller(), context.idempotency_key(), tournament_id)
    return respond(_shown(tournament_id))


@blp.post(f"{_ONE}/cancel")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.response(200, struct(Tournament), description="A worker aborts its matches in a moment.")
@describe([*_SQL, "tournament_over"])
def cancel_tournament(tournament_id: str) -> Response:
    """Cancel a tournament"""
    service.cancel(context.runtime(), context.caller(), context.idempotency_key(), tournament_id)
    return respond(_shown(tournament_id))

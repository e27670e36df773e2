"""Players: their profiles, devices, results and stream."""

from collections.abc import Iterator
from typing import Any

from flask import Response
from marshmallow import ValidationError

from service.auth import callers
from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.errors import invalid
from service.games.shapes import Shape
from service.http import context, streams
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches.schemas import player_id_field
from service.players import results, schemas, service
from service.players.following import PlayerFollower
from service.players.notices import PlayerEvent
from service.players.schemas import (
    CreatedPlayer,
    CreatedPlayerToken,
    Player,
    PlayerExport,
    PlayerTokenList,
    ResultPage,
)

blp = Blueprint(
    "players", __name__, description="Who plays, across matches: devices, results and a stream."
)

_SQL = ["not_configured"]
_AN_ID = player_id_field()


class PlayerEventList(Shape, frozen=True):
    """Events, oldest first."""

    events: list[PlayerEvent]


def _player(named: str) -> tuple[str, str]:
    """Return the app and the id of the player whom a path names."""
    runtime, caller = context.runtime(), context.caller()
    try:
        _AN_ID.deserialize(named)
    except ValidationError as error:
        raise invalid("player_id", str(error.messages[0])) from None
    return caller.acting_app, callers.player_named(runtime, caller, named)


@blp.post("/v1/players")
@allow(Role.APP_OR_OPEN_MODE)
@blp.arguments(schemas.SignUpRequest())
@blp.response(201, struct(CreatedPlayer), description="The player, and their first token.")
@describe(_SQL)
def create_player(body: dict[str, Any]) -> Response:
    """Make a player, with an id of Parlour's choosing

    For an app that has no ids of its own, and for open mode.
    """
    player = service.sign_up(context.runtime(), context.caller(), context.idempotency_key(), **body)
    return respond(player, 201, f"/v1/players/{player.id}")


@blp.put("/v1/players/<path:player_id>")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(schemas.PlayerRequest())
@blp.response(200, struct(Player), description="The player.")
@describe(_SQL)
def put_player(body: dict[str, str], player_id: str) -> Response:
    """Name a player, making them if need be

    Their seats keep the names that they have.
    """
    (app, player_id), key = _player(player_id), context.idempotency_key()
    return respond(service.rename(context.runtime(), app, key, player_id, body["name"]))


@blp.get("/v1/players/<path:player_id>")
@allow(Role.PLAYER_OR_APP)
@blp.response(200, struct(Player), description="The player.")
@describe(_SQL)
def get_player(player_id: str) -> Response:
    """See a player, with their ratings and totals"""
    runtime = context.runtime()
    return respond(service.profile(runtime, service.find(runtime, *_player(player_id))))


@blp.post("/v1/players/<path:player_id>/tokens")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(schemas.TokenRequest(), required=False)
@blp.response(201, struct(CreatedPlayerToken), description="The token.")
@describe([*_SQL, "limit_reached"])
def create_player_token(body: dict[str, Any], player_id: str) -> Response:
    """Give a player a token for one more device

    Their other tokens go on working.
    """
    (app, player_id), key = _player(player_id), context.idempotency_key()
    token = service.add_token(context.runtime(), app, key, player_id, body["device"])
    return respond(token, 201, f"/v1/player-tokens/{token.id}")


@blp.get("/v1/players/<path:player_id>/tokens")
@allow(Role.PLAYER_OR_APP)
@blp.response(200, struct(PlayerTokenList), description="Every one, without its secret.")
def list_player_tokens(player_id: str) -> Response:
    """List a player's devices"""
    return respond(PlayerTokenList(service.tokens(context.runtime(), *_player(player_id))))


@blp.delete("/v1/player-tokens/<token_id>")
@allow(Role.PLAYER_OR_APP)
@blp.response(204, description="It no longer works, and its streams and tickets end.")
def end_player_token(token_id: str) -> Response:
    """End one of a player's tokens"""
    runtime, caller, key = context.runtime(), context.caller(), context.idempotency_key()
    run_once(runtime.store, key, lambda now: service.end_token(runtime, caller, token_id))
    return respond(None)


@blp.get("/v1/players/<path:player_id>/results")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(schemas.ResultsQuery(), location="query")
@blp.response(200, struct(ResultPage), description="A page of them.")
@describe(_SQL)
def list_results(query: dict[str, Any], player_id: str) -> Response:
    """List a player's results

    A worker records each, a moment after its match has finished.
    """
    runtime, caller = context.runtime(), context.caller()
    player = service.find(runtime, *_player(player_id))
    return respond(runtime.database.read(lambda sql: results.page(sql, caller, player.pk, **query)))


@blp.get("/v1/players/<path:player_id>/export")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(schemas.ExportQuery(), location="query")
@blp.response(200, struct(PlayerExport), description="All of it, or its first page.")
@describe(_SQL)
def export_player(query: dict[str, Any], player_id: str) -> Response:
    """Export all that is held on a player"""
    _, player_id = _player(player_id)
    return respond(service.export(context.runtime(), context.caller(), player_id, query["cursor"]))


@blp.get("/v1/players/<path:player_id>/events")
@allow(Role.PLAYER_OR_APP)
@blp.arguments(schemas.PlayerEventsQuery(), location="query")
@blp.response(200, struct(PlayerEventList), description="The events.")
@describe(headers=["Last-Event-ID"], media=[streams.EVENT_STREAM], message=PlayerEvent)
def list_player_events(query: dict[str, Any], player_id: str) -> Response:
    """Follow a player across all their matches

    With `Accept: text/event-stream` it is a stream, and with `wait` a long-poll. It begins with
    every turn and invitation that waits for the player and, given `after` or `Last-Event-ID`, with
    what has begun or ended since. An event may come twice, so take it as a cue to read its match.
    """
    runtime, after = context.runtime(), streams.last_event_id(query["after"])
    follower = PlayerFollower(runtime, context.caller(), _player(player_id)[1])
    if streams.is_wanted():
        batches = follower.events(after, runtime.settings.heartbeat_seconds)
        response = streams.event_stream(_frames(batches))
    else:
        events = streams.wait(query["wait"], lambda seconds: follower.poll(after, seconds))
        response = respond(PlayerEventList(events))
    response.headers.add("Vary", "Accept, Authorization, Last-Event-ID")
    return response


def _frames(batches: Iterator[list[PlayerEvent]]) -> Iterator[bytes]:
    for events in batches:
        yield b"".join(streams.message(each.id, each) for each in events) or streams.HEARTBEAT

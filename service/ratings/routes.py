"""Leaderboards, and voiding a cheat's matches."""

from typing import Any, Literal

from flask import Response
from msgspec.structs import replace

from service.auth import callers, rate_limits
from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.errors import Refusal, invalid
from service.games.shapes import Shape
from service.http import context
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches.schemas import MAX_PAGE, MAX_PLAYER_ID
from service.ratings import leaderboards, rebuilding, tasks
from service.ratings.leaderboards import Board, Leaderboard
from service.storage import health

MAX_VOIDS = 30
"""A minute, for one app. Each rebuilds its ratings."""

blp = Blueprint("ratings", __name__, description="Leaderboards, apart for each app and pool.")


class LeaderboardQuery(RequestSchema):
    around = strict.line(
        MAX_PLAYER_ID,
        load_default=None,
        allow_none=False,
        metadata=described("A player's id, or `me`: the entries on either side of theirs."),
    )
    established = strict.QueryFlag(
        load_default=False, metadata=described("Leave out those whose rating is provisional.")
    )
    cursor = strict.cursor(leaderboards.CURSOR)
    limit = strict.limit(50, MAX_PAGE)


class VoidRequest(RequestSchema):
    """Matches that are no longer to be rated. Give either field, or both."""

    player_id = strict.line(
        MAX_PLAYER_ID, load_default=None, metadata=described("Every match of this player so far.")
    )
    match_id = strict.line(64, load_default=None)


class Voiding(Shape, frozen=True):
    """The matches are void, and a worker is working the ratings out again."""

    status: Literal["rebuilding"]


@blp.get("/v1/leaderboards/<pool>")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(LeaderboardQuery(), location="query")
@blp.response(200, struct(Leaderboard), description="A page of it.")
@describe(["not_configured"])
def get_leaderboard(query: dict[str, Any], pool: str) -> Response:
    """Read a leaderboard"""
    runtime, caller, around = context.runtime(), context.caller(), query["around"]
    if pool not in rebuilding.pools():
        raise Refusal("not_found", f"The pools are: {', '.join(rebuilding.pools())}.")
    if around is not None and not caller.credential:
        raise Refusal("unauthorized", "`around` takes an app key or a player's token.")
    around = around and callers.player_named(runtime, caller, around)
    board, now = Board(caller.acting_app, pool, query["established"]), health.now(runtime.store)
    page = runtime.database.read(
        lambda sql: leaderboards.page(sql, board, query["cursor"], around, query["limit"], now)
    )
    entries = [replace(e, player_id=caller.may_see(e.player_id)) for e in page.entries]
    return respond(replace(page, entries=entries))


@blp.post("/v1/ratings/voids")
@allow(Role.APP)
@blp.arguments(VoidRequest())
@blp.response(202, struct(Voiding), description="They are void.")
@describe(["not_found", "not_configured"])
def void_matches(body: dict[str, str | None]) -> Response:
    """Void a cheat's matches

    They stay in their players' results, unrated. Everybody's ratings and history then become what
    they would have been without them.
    """
    runtime, app = context.runtime(), context.caller().acting_app
    players, matches = ([*filter(None, [body[name]])] for name in ("player_id", "match_id"))
    if not (players or matches):
        raise invalid("body", "Give a `player_id` or a `match_id`.")
    runtime.database.require()
    rate_limits.check(runtime.store, f"voids:{app}", MAX_VOIDS, "voids")
    key = context.idempotency_key()
    run_once(
        runtime.store, key, lambda now: tasks.void_and_rebuild(runtime, app, players, matches, now)
    )
    return respond(Voiding("rebuilding"), 202)

"""Puzzles, their solutions, and attempts at them."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import responses
from service.matches.views import CreatedMatch
from service.puzzles import schemas, service
from service.puzzles.schemas import DailyPuzzle, Puzzle, PuzzleList, Solution

blp = Blueprint("puzzles", __name__, description="Macaryoshka positions with a forced win.")


@blp.get("/v1/puzzles")
@allow(Role.PUBLIC)
@blp.arguments(schemas.PuzzleQuery(), location="query")
@blp.response(200, struct(PuzzleList), description="A page of them.")
def list_puzzles(query: dict[str, Any]) -> Response:
    """List the puzzles"""
    return respond(service.page(**query))


@blp.get("/v1/puzzles/daily")
@allow(Role.PUBLIC)
@blp.response(200, struct(DailyPuzzle), description="The same for everybody on a UTC date.")
def get_daily_puzzle() -> Response:
    """See today's puzzle"""
    return respond(service.daily())


@blp.get("/v1/puzzles/<puzzle_id>")
@allow(Role.PUBLIC)
@blp.response(200, struct(Puzzle), description="The puzzle.")
def get_puzzle(puzzle_id: str) -> Response:
    """See a puzzle"""
    return respond(service.find(puzzle_id).puzzle)


@blp.get("/v1/puzzles/<puzzle_id>/solution")
@allow(Role.APP_OR_OPEN_MODE)
@blp.response(200, struct(Solution), description="Its winning first actions.")
def get_puzzle_solution(puzzle_id: str) -> Response:
    """See a puzzle's solution"""
    return respond(Solution(service.find(puzzle_id).solution))


@blp.post("/v1/puzzles/<puzzle_id>/attempts")
@allow(Role.PLAYER_APP_OR_OPEN_MODE)
@blp.arguments(schemas.AttemptRequest(), required=False)
@blp.response(201, struct(CreatedMatch), description="The match, with seat 0's token.")
@describe(["limit_reached", "match_damaged"])
def attempt_puzzle(body: dict[str, Any], puzzle_id: str) -> Response:
    """Try a puzzle

    This creates a match from its position, against the best defence. The view's `puzzle` is
    `failed` from the action that loses the win, and the match can still be played on.
    """
    runtime, key = context.runtime(), context.idempotency_key()
    snapshot, tokens = service.attempt(runtime, context.caller(), key, puzzle_id, body)
    context.state().match_id = snapshot.match.id
    return responses.match(snapshot, 201, CreatedMatch, tokens)

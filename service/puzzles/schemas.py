"""Puzzles, as they are asked for and shown."""

from typing import Annotated, Literal, get_args

from marshmallow import validate
from msgspec import Meta

from service.games.macaryoshka.board import Position
from service.games.shapes import Shape
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches.engine.placeholders import GameAction
from service.matches.schemas import MAX_PAGE, name_field, player_id_field

MOST_TURNS = 3

Difficulty = Literal["easy", "medium", "hard"]


class Puzzle(Shape, frozen=True):
    """A `duo` position in which seat 0 is to move, and wins whatever is drawn or played."""

    id: str
    position: Annotated[Position, Meta(description="A `state` that a sandbox accepts.")]
    turns: Annotated[int, Meta(description="How many of its own turns the win takes at most.")]
    difficulty: Difficulty


class DailyPuzzle(Puzzle, frozen=True):
    """The puzzle of the day."""

    date: Annotated[str, Meta(description="Today in UTC, as `2026-12-25`.")]


class PuzzleList(Shape, frozen=True):
    """A page of puzzles, in an order that stays the same."""

    puzzles: list[Puzzle]
    next_cursor: str | None


class Solution(Shape, frozen=True):
    """How a puzzle is won."""

    actions: Annotated[
        tuple[GameAction, ...], Meta(description="Every first action that wins in time.")
    ]


class PuzzleQuery(RequestSchema):
    turns = strict.QueryInteger(
        load_default=None,
        allow_none=False,
        validate=validate.Range(1, MOST_TURNS),
        metadata=described("Only those that take this many turns."),
    )
    difficulty = strict.optional("Only those of this grade.", validate.OneOf(get_args(Difficulty)))
    cursor = strict.cursor("^[0-9a-f]{10}$")
    limit = strict.limit(50, MAX_PAGE)


class AttemptRequest(RequestSchema):
    """Who tries a puzzle. With a player's token, it is that player."""

    name = name_field(load_default=None)
    player_id = player_id_field()

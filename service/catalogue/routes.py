"""The games on offer."""

from typing import Annotated, Any

import msgspec
from flask import Response
from msgspec import Meta

from service.auth.callers import Role
from service.games.contract import AnyGame, Mode
from service.games.registry import GAMES
from service.games.shapes import COMMON_LEVELS, Level, Shape
from service.http.routing import Blueprint, allow, respond, struct

blp = Blueprint("games", __name__, description="The games on offer.")


class GameOption(Shape, frozen=True):
    """One of a game's options. The contract has its exact shape."""

    name: str
    description: str | None
    default: Annotated[
        bool | int | str | list[int] | None, Meta(description="Null if none, or if it depends.")
    ]
    choices: list[str]
    minimum: int | None
    maximum: int | None
    default_json: Annotated[str, Meta(description="`default` as JSON text, which has one type.")]


class RatedLevel(Shape, frozen=True):
    """A bot's level, and its measured strength."""

    level: Level
    rating: Annotated[
        int, Meta(description="Elo, from games between bots, with `easy` at 1000. Not a player's.")
    ]


class GameSummary(Shape, frozen=True):
    """A game that Parlour referees."""

    id: str
    title: str
    min_seats: int
    max_seats: int
    modes: tuple[Mode, ...]
    options: list[GameOption]
    bot_levels: Annotated[tuple[Level, ...], Meta(description="Those that every game has.")]
    ladder: Annotated[
        list[RatedLevel],
        Meta(description="All its levels, weakest first. Empty if it has no more."),
    ]


class GameList(Shape, frozen=True):
    """Every game."""

    games: list[GameSummary]


@blp.get("/v1/games")
@allow(Role.PUBLIC)
@blp.response(200, struct(GameList), description="Every one of them.")
def list_games() -> Response:
    """List the games, with their modes, options and bot levels"""
    return respond(GameList([_summary(game) for game in GAMES.values()]))


def _summary(game: AnyGame) -> GameSummary:
    options = game.shapes.options
    schema = msgspec.json.schema(options)["$defs"][options.__name__]
    defaults = {name: each.get("default") for name, each in schema["properties"].items()}
    defaults |= msgspec.to_builtins(options())
    return GameSummary(
        id=game.id,
        title=game.title,
        min_seats=min(mode.min_seats for mode in game.modes),
        max_seats=max(mode.max_seats for mode in game.modes),
        modes=game.modes,
        options=[_option(n, each, defaults[n]) for n, each in schema["properties"].items()],
        bot_levels=COMMON_LEVELS,
        ladder=[RatedLevel(*each) for each in game.ladder.items()],
    )


def _option(name: str, schema: dict[str, Any], default: Any) -> GameOption:
    facts: dict[str, Any] = {}
    for alternative in (*schema.get("anyOf", ()), schema):
        facts |= alternative.get("items", {}) | alternative
    choices = [choice for choice in facts.get("enum", ()) if choice is not None]
    limits = facts.get("minimum"), facts.get("maximum")
    as_text = msgspec.json.encode(default).decode()
    return GameOption(name, facts.get("description"), default, choices, *limits, as_text)

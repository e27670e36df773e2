"""The contract's schemas, generated from the shapes, with each game's own put in their places."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

import msgspec

from service.api.schemas import SEAT_KINDS
from service.games.contract import AnyGame
from service.games.registry import GAMES
from service.matches import commands, events
from service.matches.placeholders import MARK
from service.matches.reading import action_shapes

Schema = dict[str, Any]

_PREFIX = "#/components/schemas/"
_ON_EVERY_EVENT = {
    "id": {"type": "integer", "description": "Counts from 1, with no gap."},
    "at": {"type": "string", "format": "date-time"},
    "waiting_for": {
        "type": "array",
        "items": {"type": "integer"},
        "description": "The seats that the table waits for, once the event's command is done.",
    },
}


def ref(name: str) -> Schema:
    return {"$ref": _PREFIX + name}


def generate(shapes: Iterable[type], requests: dict[str, Schema]) -> dict[str, Schema]:
    """`requests` are the schemas that flask-smorest has made of marshmallow's."""
    actions = list(dict.fromkeys(s for game in GAMES for s in action_shapes(game).values()))
    kinds: dict[str, Sequence[Any]] = {
        "Action": actions,
        "Event": events.every_shape(),
        "Command": get_args(commands.Command),
    }
    of_games = [shape for game in GAMES.values() for shape in _own_shapes(game).values()]
    every = [*shapes, *of_games, *(shape for kind in kinds.values() for shape in kind)]
    schemas = msgspec.json.schema_components(every, ref_template=_PREFIX + "{name}")[1]
    names = {shape.__name__: shape.__name__ + kind for kind in kinds for shape in kinds[kind]}
    schemas = _renamed(schemas, names) | requests

    for shape in kinds["Event"]:
        event = schemas[names[shape.__name__]]
        event["properties"] |= _ON_EVERY_EVENT
        event["required"] += list(_ON_EVERY_EVENT)
    for game in GAMES.values():
        own = action_shapes(game.id).values()
        schemas[f"{game.shapes.name}Action"] = _tagged(own, "Action")
    schemas["Action"] = _tagged(actions, "Action")
    schemas["Event"] = _tagged(kinds["Event"], "Event")
    schemas["Result"] = {"anyOf": [ref(game.shapes.result.__name__) for game in GAMES.values()]}
    schemas["Seat"] = {"oneOf": [ref(type(kind).__name__) for kind in SEAT_KINDS.values()]}
    return dict(sorted(_by_game(schemas).items()))


def _own_shapes(game: AnyGame) -> dict[str, type]:
    shapes = game.shapes
    own = shapes.options, shapes.sandbox, shapes.view, shapes.result
    return dict(zip(("Options", "Sandbox", "State", "Result"), own, strict=True))


def _union(names: dict[str, str], tag: str) -> Schema:
    mapping = {value: _PREFIX + name for value, name in names.items()}
    discriminator = {"propertyName": tag, "mapping": mapping}
    return {"oneOf": [ref(name) for name in names.values()], "discriminator": discriminator}


def _tagged(shapes: Iterable[Any], suffix: str) -> Schema:
    return _union({each.__struct_config__.tag: each.__name__ + suffix for each in shapes}, "type")


def _by_game(schemas: dict[str, Schema]) -> dict[str, Schema]:
    """A schema with a `game` becomes a union, with one variant a game."""
    expanded = {}
    for name, schema in schemas.items():
        if schema.get("properties", {}).get("game", {}).get(MARK) != "GameId":
            expanded[name] = _filled(schema, None)
            continue
        variants = {game.id: game.shapes.name + name for game in GAMES.values()}
        expanded[name] = _union(variants, "game") | {"description": schema.get("description", "")}
        for game, variant in variants.items():
            expanded[variant] = _filled(schema, GAMES[game]) | {"title": variant}
    return expanded


def _filled(schema: Schema, game: AnyGame | None) -> Schema:
    names = {}
    if game:
        names = {mark: shape.__name__ for mark, shape in _own_shapes(game).items()}
        names["Action"] = f"{game.shapes.name}Action"

    def fill(node: Schema) -> Schema:
        if MARK not in node:
            return node
        if game and node[MARK] == "GameId":
            return {"type": "string", "enum": [game.id]}
        mark = node[MARK].removesuffix("?")
        filled = ref(names.get(mark, mark))
        if mark != node[MARK]:
            filled = {"oneOf": [filled, {"type": "null"}]}
        return filled | {key: node[key] for key in ("description",) if key in node}

    return dict(_mapped(schema, fill))


def _renamed(schemas: dict[str, Schema], names: dict[str, str]) -> dict[str, Schema]:
    refs = {_PREFIX + old: _PREFIX + new for old, new in names.items()}

    def rename(node: Schema) -> Schema:
        return {k: refs.get(v, v) if isinstance(v, str) else v for k, v in node.items()}

    return {
        names.get(name, name): _mapped(schema, rename) | {"title": names.get(name, name)}
        for name, schema in schemas.items()
    }


def _mapped(node: Any, change: Callable[[Schema], Schema]) -> Any:
    if isinstance(node, list):
        return [_mapped(each, change) for each in node]
    if isinstance(node, dict):
        return change({key: _mapped(value, change) for key, value in node.items()})
    return node

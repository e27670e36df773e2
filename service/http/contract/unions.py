"""Unions, told apart by `type` or by `game`.

One that a later release may add to ends in an `Unknown…` variant, so that a client which parses
strictly still has somewhere to put what it has never heard of.
"""

from collections.abc import Iterable

from service.games.contract import AnyGame
from service.games.registry import GAMES
from service.http.contract import names
from service.http.contract.nodes import NULL, PREFIX, Schema, Schemas, mapped, ref
from service.matches.engine.placeholders import MARK

# A client cannot create a match of a game that it does not know.
_ONLY_KNOWN_GAMES = ("NewMatch", "CreatedMatch")


def by_type(name: str, shapes: Iterable[type], common: Schemas | None = None) -> Schemas:
    """Return a union by `type`. Given the fields that its variants share, it is open to more."""
    variants = {names.tag_of(shape): names.of_shape(shape) for shape in shapes}
    return _union(name, "type", variants, common)


def by_game(name: str, schema: Schema) -> Schemas:
    """Turn a schema that has a `game` into a union, with one variant a game."""
    fields = schema.get("properties", {})
    if fields.get("game", {}).get(MARK) != "GameId":
        return {name: _filled(schema, None)}
    variants = {game.id: game.shapes.name + name for game in GAMES.values()}
    common = {field: each for field, each in fields.items() if MARK not in each.get("items", each)}
    made = _union(name, "game", variants, None if name in _ONLY_KNOWN_GAMES else common)
    made[name]["description"] = schema["description"]
    return made | {variant: _filled(schema, GAMES[game]) for game, variant in variants.items()}


def constant(value: str) -> Schema:
    """Return a constant, with a `default` so that a generated class fills it in by itself."""
    return {"type": "string", "const": value, "default": value}


def _union(name: str, tag: str, variants: dict[str, str], common: Schemas | None) -> Schemas:
    mapping = {value: PREFIX + variant for value, variant in variants.items()}
    choices = [ref(variant) for variant in variants.values()]
    made = {name: {"oneOf": choices, "discriminator": {"propertyName": tag, "mapping": mapping}}}
    if common is not None:
        choices.append(ref(f"Unknown{name}"))
        made[f"Unknown{name}"] = {
            "description": f"One whose `{tag}` comes from a later release. This one sends none.",
            "type": "object",
            "properties": {tag: {"type": "string", "not": {"enum": list(variants)}}, **common},
            "required": [tag, *common],
        }
    return made


def _filled(schema: Schema, game: AnyGame | None) -> Schema:
    def fill(node: Schema) -> Schema:
        if game and node.get("items") == ref("NewSeat"):
            node["minItems"] = min(mode.min_seats for mode in game.modes)
            node["maxItems"] = max(mode.max_seats for mode in game.modes)
        if MARK not in node:
            return node
        if game and node[MARK] == "GameId":
            return constant(game.id)
        mark = node[MARK].removesuffix("?")
        filled = ref(_own_names(game).get(mark, mark) if game else mark)
        if mark != node[MARK]:
            filled = {"oneOf": [filled, NULL]}
        return filled | {key: node[key] for key in ("description",) if key in node}

    return mapped(schema, fill)


def own_shapes(game: AnyGame) -> dict[str, type]:
    shapes = game.shapes
    own = shapes.options, shapes.sandbox, shapes.view, shapes.result
    return dict(zip(("Options", "Sandbox", "State", "Result"), own, strict=True))


def _own_names(game: AnyGame) -> dict[str, str]:
    own = {mark: names.of_shape(shape) for mark, shape in own_shapes(game).items()}
    return own | {"Action": f"{game.shapes.name}Action"}

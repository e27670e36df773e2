"""Unions as plain objects, which every generator can type: all variants' fields, side by side."""

from typing import Any

from service.games.registry import GAMES
from service.http.contract.nodes import (
    FORMS,
    NULL,
    PREFIX,
    Schema,
    Schemas,
    held_to,
    named_in,
    reached,
    ref,
)


def flattened(name: str, variants: list[str], schemas: Schemas) -> Schemas:
    """Return `name` as one object that fits any variant, with the merged objects that it needs."""
    merger = _Merger(schemas)
    merger.merge_objects(name, [schemas[variant] for variant in variants])
    return merger.made


def without_unions(document: dict[str, Any]) -> dict[str, Any]:
    """Return the contract with each tagged union flattened, and what is then unused left out."""
    schemas = dict(document["components"]["schemas"])
    for name in [name for name, schema in schemas.items() if "discriminator" in schema]:
        union = schemas[name]
        variants = [
            each.removeprefix(PREFIX) for each in union["discriminator"]["mapping"].values()
        ]
        schemas |= flattened(name, variants, schemas)
        schemas[name] |= {key: union[key] for key in ("title", "description")}
    used = reached(named_in([document["paths"], document["webhooks"]]), schemas)
    kept = {name: schemas[name] for name in sorted(used)}
    return document | {"components": document["components"] | {"schemas": kept}}


class _Merger:
    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas
        self.made: Schemas = {}

    def merge_objects(self, name: str, objects: list[Schema]) -> None:
        fields: dict[str, list[Schema]] = {}
        for each in objects:
            for field, schema in each["properties"].items():
                fields.setdefault(field, []).append(schema)
        required = [f for f in fields if all(f in each.get("required", ()) for each in objects)]
        self.made[name] = {
            "description": "The fields that it has in any game, side by side.",
            "type": "object",
            "properties": {field: self._merged(found) for field, found in fields.items()},
            "required": required,
        }
        for key in ("additionalProperties", FORMS):
            if all(key in each for each in objects):
                self.made[name][key] = objects[0][key]

    def _merged(self, nodes: list[Schema]) -> Schema:
        told = {each.get("description") for each in nodes}
        words = {"description": told.pop()} if len(told) == 1 and None not in told else {}
        choices = [choice for node in nodes for choice in _choices(node)]
        kinds = [each for at, each in enumerate(choices) if each not in (NULL, *choices[:at])]
        merged = kinds[0] if len(kinds) == 1 and "const" not in kinds[0] else self._common(kinds)
        if NULL not in choices:
            return words | merged
        if merged.keys() & {"type", "$ref"}:
            return words | {"anyOf": [merged, NULL]}
        return words | held_to({"anyOf": [merged["if"], NULL]})

    def _common(self, kinds: list[Schema]) -> Schema:
        """Return what schemas that differ have in common: to a generator, perhaps nothing."""
        names = [each["$ref"].removeprefix(PREFIX) for each in kinds if "$ref" in each]
        found = [self._schemas[name] for name in names] + [k for k in kinds if "$ref" not in k]
        if len(shared := {_without_game(name) for name in names}) == 1 and len(names) == len(kinds):
            (name,) = shared
            if name in self._schemas:
                return ref(name)
            if all("properties" in each for each in found):
                self.merge_objects(name, found)
                return ref(name)
        types = {each.get("type") for each in found}
        if types == {"array"}:
            return {"type": "array", "items": self._merged([each["items"] for each in found])}
        if len(types) == 1 and types <= {"string", "integer", "boolean"}:
            return {"type": types.pop()}
        return held_to({"anyOf": kinds})


def _choices(node: Schema) -> list[Schema]:
    """Return a schema's alternatives, without their words and defaults."""
    if variants := node.get("anyOf") or node.get("oneOf"):
        return [choice for each in variants for choice in _choices(each)]
    plain = {key: value for key, value in node.items() if key not in ("description", "default")}
    if isinstance(plain.get("type"), list):
        return [NULL if kind == "null" else plain | {"type": kind} for kind in plain["type"]]
    return [plain]


def _without_game(name: str) -> str:
    prefixes = (game.shapes.name for game in GAMES.values())
    return next((name.removeprefix(each) for each in prefixes if name.startswith(each)), name)

"""The contract's schemas, generated from the shapes, with each game's own put in their places."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec import Struct

from service.games.registry import GAMES
from service.games.shapes import TypedForm
from service.http.contract import names, unions
from service.http.contract.flattening import flattened
from service.http.contract.nodes import (
    FORMS,
    NULL,
    PREFIX,
    Schema,
    Schemas,
    held_to,
    mapped,
    redirected,
    ref,
    without,
)
from service.matches.engine import commands, events
from service.matches.engine.commands import action_shapes
from service.matches.schemas import SEAT_KINDS

_ON_EVERY_EVENT: Schemas = {
    "id": {"type": "integer", "description": "Counts from 1, with no gap."},
    "at": {"type": "string", "format": "date-time"},
    "waiting_for": {
        "type": "array",
        "items": {"type": "integer"},
        "description": "The seats that the table waits for, once the event's command is done.",
    },
}
_COMMANDS = get_args(commands.Command)


class Components:
    def __init__(self, shapes: Iterable[type]) -> None:
        self._actions = list(dict.fromkeys(s for g in GAMES for s in action_shapes(g).values()))
        of_games = [shape for game in GAMES.values() for shape in unions.own_shapes(game).values()]
        roots = [*shapes, *of_games, *self._actions, *events.every_shape(), *_COMMANDS]
        self._shapes = _shapes_within(roots)
        self._enumerations = names.of_enumerations(self._shapes) | {"GameId": tuple(GAMES)}
        self.always_written = {names.of_shape(s): _always_written(s) for s in self._shapes}

    def schemas(self, requests: Schemas) -> Schemas:
        """Return every schema. `requests` are those that flask-smorest made of marshmallow's."""
        refs, drafts = msgspec.json.schema_components(self._shapes, ref_template=PREFIX + "{name}")
        public = {
            each["$ref"].removeprefix(PREFIX): names.of_shape(shape)
            for each, shape in zip(refs, self._shapes, strict=True)
        }
        if len(set(public.values())) < len(public):
            raise ValueError("Two shapes have one name, or two games have one `type`.")
        drafts = {public[name]: redirected(each, public) for name, each in drafts.items()}
        for shape in events.every_shape():
            event = drafts[names.of_shape(shape)]
            event["properties"] |= _ON_EVERY_EVENT
            event["required"] += list(_ON_EVERY_EVENT)
        for request in self._shapes:
            if forms := getattr(request, "typed_forms", ()):
                drafts[names.of_shape(request)][FORMS] = {each.name: _form(each) for each in forms}
        made = self._unions()
        for name, draft in (drafts | without(requests, *made)).items():
            made |= unions.by_game(name, self.tidied(without(draft, "title")))
        for name, values in self._enumerations.items():
            made[name] = {"type": "string", "enum": list(values)}
        return made | _untagged(made)

    def _unions(self) -> Schemas:
        made = unions.by_type("Action", self._actions)
        made |= unions.by_type("Event", events.every_shape(), _ON_EVERY_EVENT)
        made |= unions.by_type("Command", _COMMANDS, {})
        for game in GAMES.values():
            name = f"{game.shapes.name}Action"
            made |= unions.by_type(name, action_shapes(game.id).values())
            made[name]["description"] = f"What a seat can do in {game.title}."
        return made

    def tidied(self, schema: Schema) -> Schema:
        return mapped(schema, self._tidy)

    def _tidy(self, node: Schema) -> Schema:
        if node.get("type") == "integer" and "exclusiveMaximum" in node:
            node["maximum"] = node.pop("exclusiveMaximum") - 1
        if "discriminator" in node:
            assert set(node["discriminator"]["mapping"]) == set(map(names.tag_of, _COMMANDS))
            return ref("Command")
        for name, field in node.get("properties", {}).items():
            if name in node.get("required", ()) and len(field.get("enum", ())) == 1:
                node["properties"][name] = unions.constant(*field["enum"]) | without(field, "enum")
        if sum(each != NULL for each in node.get("anyOf", ())) > 1:
            return without(node, "anyOf") | self._varying(node["anyOf"])
        if "enum" not in node:
            return {**without(node, "x-limits"), **node.get("x-limits", {})}
        values = [value for value in node["enum"] if value is not None]
        choice = self._choice(values)
        if None in node["enum"]:
            choice = {"anyOf": [choice, NULL]}
        return without(node, "enum", "type") | choice

    def _varying(self, variants: list[Schema]) -> Schema:
        """Return a union with no tag as one enumeration or, to a generator, as any value."""
        named = [each.get("$ref", "").removeprefix(PREFIX) for each in variants]
        values = [
            v.get("enum") or self._enumerations.get(n) for v, n in zip(variants, named, strict=True)
        ]
        if all(values):
            return {"type": "string", "enum": [value for each in values for value in each or ()]}
        return held_to({"anyOf": variants})

    def _choice(self, values: list[Any]) -> Schema:
        kind = {str: "string", int: "integer", bool: "boolean"}[type(values[0])]
        for name, named in self._enumerations.items():
            if set(named) == set(values):
                return ref(name)
        return {"type": kind, "enum": values}


def _form(form: TypedForm) -> Schema:
    schema = msgspec.json.schema(form.type)
    told = (
        f"{schema['description']} It is a typed way to give `{form.stands_for}`, and wins over it."
    )
    return schema | {"description": told, "x-stands-for": form.stands_for}


def _untagged(schemas: Schemas) -> Schemas:
    """Return the unions that have no tag, each as one object."""
    seats = [type(kind).__name__ for kind in SEAT_KINDS.values()]
    results = [names.of_shape(game.shapes.result) for game in GAMES.values()]
    options = [names.of_shape(game.shapes.options) for game in GAMES.values()]
    made: Schemas = {}
    for name, variants in (("NewSeat", seats), ("Result", results), ("AnyOptions", options)):
        made |= flattened(name, variants, schemas)
        del made[name]["description"]
    fields = made["NewSeat"]["properties"]
    kinds = [_only(schemas[seat], fields) for seat in seats]
    made["NewSeat"] |= held_to({"anyOf": kinds}) | {"x-kinds": [ref(seat) for seat in seats]}
    return made


def _only(kind: Schema, every_field: Schemas) -> Schema:
    """Return the rule that a seat is of this kind: the other kinds' fields are null or left out."""
    fields: Schemas = dict.fromkeys(every_field.keys() - kind["properties"].keys(), NULL)
    fields |= {"invited": {"enum": [None, False]}} if "invited" in fields else {}
    fields |= {name: without(kind["properties"][name], "default") for name in kind["required"]}
    return {"properties": dict(sorted(fields.items())), "required": kind["required"]}


def _shapes_within(roots: Iterable[type]) -> list[type[Struct]]:
    found: dict[type[Struct], None] = {}
    waiting: list[Any] = list(msgspec.inspect.multi_type_info(roots))
    while waiting:
        each = waiting.pop()
        if isinstance(each, msgspec.inspect.StructType):
            if each.cls in found:
                continue
            found[each.cls] = None
        if isinstance(each, msgspec.inspect.Type | msgspec.inspect.Field):
            waiting += msgspec.structs.astuple(each)
        elif isinstance(each, tuple):
            waiting += each
    return list(found)


def _always_written(shape: type[Struct]) -> set[str]:
    """Return the fields that every answer has, whether or not they have a default."""
    fields = () if shape.__struct_config__.omit_defaults else msgspec.structs.fields(shape)
    return {each.encode_name for each in fields if each.default is not msgspec.UNSET}

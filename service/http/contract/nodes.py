"""Walking JSON Schema."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Schema = dict[str, Any]
Schemas = dict[str, Schema]

PREFIX = "#/components/schemas/"
FORMS = "x-typed-forms"
"""In a draft: the fields that only a request has, each with the one that it stands for."""
NULL = {"type": "null"}

_ONE = ("items", "additionalProperties", "propertyNames", "if")
_MANY = ("anyOf", "oneOf", "prefixItems")


def ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def held_to(schema: Schema) -> Schema:
    """Return keywords that hold a value to a schema, which validators read and generators skip."""
    return {"if": schema, "else": {"not": {}}}


def mapped(node: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """Return a copy, with each schema in it changed, the innermost first."""
    copy = dict(node)
    for key, inner in node.items():
        if key in _ONE and isinstance(inner, dict):
            copy[key] = mapped(inner, change)
        elif key in _MANY:
            copy[key] = [mapped(each, change) for each in inner]
        elif key in ("properties", FORMS):
            copy[key] = {name: mapped(each, change) for name, each in inner.items()}
    return change(copy)


def without(node: Schema, *keys: str) -> Schema:
    return {key: value for key, value in node.items() if key not in keys}


def redirected(schema: Schema, names: dict[str, str]) -> Schema:
    """Return a copy with its references to these old names pointed at the new ones."""

    def point(node: Schema) -> Schema:
        name = node.get("$ref", "").removeprefix(PREFIX)
        return node | ref(names[name]) if name in names else node

    return mapped(schema, point)


def named_in(part: Any) -> Iterator[str]:
    """Yield the components that a part of the document refers to directly."""
    if isinstance(part, dict):
        if str(part.get("$ref")).startswith(PREFIX):
            yield part["$ref"].removeprefix(PREFIX)
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from named_in(each)


def reached(roots: Iterable[str], schemas: Schemas) -> set[str]:
    found, waiting = set(), list(roots)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += named_in(schemas[name])
    return found

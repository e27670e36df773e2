"""Requests are closed, since an unknown field is refused. Answers are open, so that they can grow.

A shape on both sides becomes two schemas, `Name` and `NameInput`. Actions stay one, so that a
client can post one of its `legal_actions` as it is.
"""

import json

from service.http.contract.nodes import FORMS, NULL, Schema, Schemas, reached, redirected, without


def separated(
    schemas: Schemas, sent: set[str], received: set[str], written: dict[str, set[str]]
) -> Schemas:
    """Return the schemas in use, each for its side. Answers always have what is `written`."""
    actions = reached(["Action"], schemas)
    asked, answered = reached(sent, schemas) | actions, reached(received, schemas) - actions
    twins = {name: f"{name}Input" for name in asked & answered if "properties" in schemas[name]}
    made = {twins.get(name, name): redirected(_asked(schemas[name]), twins) for name in asked}
    made |= {
        name: _open_to_generators(made[name]) for name in actions if "properties" in made[name]
    }
    return made | {name: _answered(schemas[name], written.get(name, set())) for name in answered}


def _asked(schema: Schema) -> Schema:
    """Put defaults in words: to a generator, `default` means that the field is always sent."""

    def said(field: Schema) -> Schema:
        if field.get("default") in (None, [], ()):
            return without(field, "default")
        words = f"{field.get('description', '')} By default `{json.dumps(field['default'])}`."
        return without(field, "default") | {"description": words.strip()}

    forms = schema.get(FORMS, {})
    fields = schema.get("properties", {}) | {
        n: without(f, "x-stands-for") for n, f in forms.items()
    }
    if not fields:
        return schema
    replaceable = {form["x-stands-for"] for form in forms.values()}
    required = [name for name in schema.get("required", ()) if name not in replaceable]
    told = {
        name: each if name in required else _or_null(_titled(said(each), name))
        for name, each in fields.items()
    }
    return without(schema, FORMS) | {"properties": told, "required": required}


def _titled(field: Schema, name: str) -> Schema:
    """Name an enumeration, or a generator would name it after its place beside the null."""
    if "enum" in field.get("items", ()):
        return field | {"items": _titled(field["items"], f"{name}_item")}
    return field | {"title": name} if "enum" in field else field


def _or_null(field: Schema) -> Schema:
    """Allow null, which a request may give for any field that it may leave out."""
    words, rest = without(field, *field.keys() - {"description"}), without(field, "description")
    if "if" in rest and "type" not in rest:
        return field | {"if": _or_null(rest["if"])}
    variants = rest.get("anyOf") or rest.get("oneOf") or [rest]
    if not rest or NULL in variants or "null" in rest.get("type", ()):
        return field
    return words | {"anyOf": [*variants, NULL]}


def _open_to_generators(action: Schema) -> Schema:
    """Close an action by its fields' names, since a generated class would throw on a new one."""
    known = {"type": "string", "enum": list(action["properties"])}
    return without(action, "additionalProperties") | {"propertyNames": known}


def _answered(schema: Schema, written: set[str]) -> Schema:
    if "properties" not in schema:
        return schema
    fields = {
        name: each if "const" in each else without(each, "default")
        for name, each in schema["properties"].items()
    }
    required = [name for name in fields if name in written or name in schema.get("required", ())]
    return without(schema, "additionalProperties", FORMS) | {
        "properties": fields,
        "required": required,
    }

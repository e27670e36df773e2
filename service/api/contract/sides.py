"""Requests are closed, since an unknown field is refused. Answers are open, so that they can grow.

A shape on both sides becomes two schemas, `Name` and `NameInput`. Actions stay one, so that a
client can post one of its `legal_actions` as it is.
"""

import json

from service.api.contract.nodes import Schema, Schemas, reached, redirected, without


def separated(schemas: Schemas, sent: set[str], received: set[str], whole: set[str]) -> Schemas:
    """`whole` are those that an answer writes with every field. What nothing reaches is dropped."""
    actions = reached(["Action"], schemas)
    asked, answered = reached(sent, schemas) | actions, reached(received, schemas) - actions
    twins = {name: f"{name}Input" for name in asked & answered if "properties" in schemas[name]}
    made = {twins.get(name, name): redirected(_asked(schemas[name]), twins) for name in asked}
    return made | {name: _answered(schemas[name], name in whole) for name in answered}


def _asked(schema: Schema) -> Schema:
    """A default is said in words: to a generator, `default` means that the field is always sent."""

    def said(field: Schema) -> Schema:
        if field.get("default") in (None, [], ()):
            return without(field, "default")
        words = f"{field.get('description', '')} By default `{json.dumps(field['default'])}`."
        return without(field, "default") | {"description": words.strip()}

    fields = schema.get("properties", {})
    told = {name: each if "const" in each else said(each) for name, each in fields.items()}
    return schema | {"properties": told} if fields else schema


def _answered(schema: Schema, whole: bool) -> Schema:
    if "properties" not in schema:
        return schema
    fields = {
        name: each if "const" in each else without(each, "default")
        for name, each in schema["properties"].items()
    }
    required = list(fields) if whole else schema["required"]
    return without(schema, "additionalProperties") | {"properties": fields, "required": required}

"""The contract's words for what has no docstring: headers, unions, and fields that recur."""

import tomllib
from importlib.resources import files

from service.http.contract.nodes import Schema

WORDS = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))


def explained(name: str, schema: Schema) -> Schema:
    told = {"title": name} | meaning("schemas", name) | schema
    if "properties" in schema:
        fields = schema["properties"].items()
        told["properties"] = {field: meaning("fields", field) | each for field, each in fields}
    return told


def meaning(section: str, name: str) -> Schema:
    return {"description": WORDS[section][name]} if name in WORDS[section] else {}

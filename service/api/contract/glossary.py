"""Descriptions for what cannot carry its own: unions, enumerations, and fields that recur."""

import tomllib
from importlib.resources import files

from service.api.contract.nodes import Schema

_WORDS = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))


def path_parameter(name: str) -> Schema:
    return _meaning("path", name)


def explained(name: str, schema: Schema) -> Schema:
    told = {"title": name} | _meaning("schemas", name) | schema
    if "properties" in schema:
        fields = schema["properties"].items()
        told["properties"] = {field: _meaning("fields", field) | each for field, each in fields}
    return told


def _meaning(section: str, name: str) -> Schema:
    return {"description": _WORDS[section][name]} if name in _WORDS[section] else {}

"""Turning a client's JSON into a game's shapes, with errors by field."""

import math
import re
from functools import cache
from typing import Any, TypeVar

import msgspec

from service.games.registry import GAMES
from service.games.shapes import Action, Resign
from service.refusals import invalid

T = TypeVar("T")

MAX_DEPTH = 32

_PLACED = re.compile(r"(.*?)(?: - at (`key` in )?`\$([^`]*)`)?", re.DOTALL)
_NAMED = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
_JSON_WORDS = {"`str`": "a string", "`int`": "a whole number", "`float`": "a fraction"}


def _number(text: str) -> float:
    """To JSON Schema 1.0 is an integer, and some languages write every integer so."""
    number = float(text)
    if math.isinf(number):
        raise ValueError("Number out of range")
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


decode_json = msgspec.json.Decoder(float_hook=_number).decode


def is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        nests = (each for each in inside if not isinstance(each, str | int | float | None))
        level = [item for nest in nests for item in nest]  # type: ignore[attr-defined]
    return any(isinstance(each, dict | list) for each in level)


def read(value: object, shape: type[T], field: str = "") -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        place, message = _placed(str(error), shape)
        raise invalid(f"{field}{place}".strip(".")[:200] or "body", message) from None


def _placed(error: str, shape: type) -> tuple[str, str]:
    parts = _PLACED.fullmatch(error)
    assert parts
    message, place = parts[1], re.sub(r"\[(\d+)\]", r".\1", parts[3] or "").replace("[...]", "")
    if named := _NAMED.fullmatch(message):
        unknown = named[1] == "contains unknown"
        return f"{place}.{named[2]}", "Unknown field." if unknown else "This field is required."
    if message.startswith("Invalid enum value") and (choices := _choices(shape, place)):
        return place, f"Must be one of: {', '.join(choices)}."
    if "matching regex" in message and "x00" in message:
        return place, "Must not hold a NUL character."
    for python, json in _JSON_WORDS.items():
        message = message.replace(python, json)
    return place, f"{message[:200]}."


def _choices(shape: type, place: str) -> list[str]:
    """The values of the enumeration at this place in a shape."""
    found: list[Any] = [msgspec.inspect.type_info(shape)]
    for step in place.split(".")[1:]:
        found = [inner for each in found for inner in _inside(each, step)]
    ends = (end for each in found for end in _alternatives(each))
    kinds = (getattr(end, "key_type", end) for end in ends)
    return [str(value) for kind in kinds for value in getattr(kind, "values", ())]


def _alternatives(kind: Any) -> list[Any]:
    if isinstance(kind, msgspec.inspect.Metadata):
        return _alternatives(kind.type)
    if isinstance(kind, msgspec.inspect.UnionType):
        return [end for each in kind.types for end in _alternatives(each)]
    return [kind]


def _inside(kind: Any, step: str) -> list[Any]:
    inner = []
    for each in _alternatives(kind):
        inner += [field.type for field in getattr(each, "fields", ()) if field.name == step]
        if step.isdecimal():
            inner += getattr(each, "item_types", None) or [getattr(each, "item_type", None)]
    return inner


@cache
def action_shapes(game: str) -> dict[str, type[Action]]:
    shapes: list[type[Action]] = [*GAMES[game].shapes.actions, Resign]
    return {str(shape.__struct_config__.tag): shape for shape in shapes}


def read_action(game: str, value: object) -> Action:
    shapes = action_shapes(game)
    kind = value.get("type") if isinstance(value, dict) else None
    if not (isinstance(kind, str) and kind in shapes):
        raise invalid("type", f"Must be one of: {', '.join(shapes)}.")
    return read(value, shapes[kind])

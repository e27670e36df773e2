"""Decoding a client's JSON, and converting it to Structs with errors that name their field."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from service.errors import UnknownField, invalid
from service.games.registry import GAMES
from service.games.shapes import NO_NUL

T = TypeVar("T")
Fault = tuple[list[str], str]
"""The path to a wrong value, and what is wrong with it."""

MAX_DEPTH = 32

_JSON_WORDS = {"`str`": "a string", "`int`": "a whole number", "`float`": "a fraction"}


def _number(text: str) -> float:
    """Read 1.0 as an integer, as JSON Schema does: some languages write every integer so."""
    number = float(text)
    if math.isinf(number):
        raise ValueError("Number out of range")
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


decode_json = msgspec.json.Decoder(float_hook=_number).decode


def is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        nests = (each for each in inside if not isinstance(each, str | int | float | None))
        level = [item for nest in nests for item in nest]
    return any(isinstance(each, dict | list) for each in level)


def convert(value: object, shape: type[T], field: str = "") -> T:
    """Convert plain JSON to a shape, or raise a 422 for the first wrong field under `field`.

    A null for an optional field counts as left out, and a typed form as the field it stands for.
    """
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value, shape)
    value = _in_usual_form(value, shape, field)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        path, message = next(_faults(value, shape))
        raise invalid(".".join([field, *path]).strip(".")[:200] or "body", message) from None


def changed(base: T, changes: object, field: str) -> T:
    """Return a Struct with those of its fields replaced that plain JSON gives, or raise a 422."""
    changes = _in_usual_form(changes, type(base), field)
    whole = msgspec.to_builtins(base) | changes if isinstance(changes, dict) else changes
    return convert(whole, type(base), field)


def _in_usual_form(value: Any, annotation: Any, field: str) -> Any:
    """Return a Struct's plain value without its optional nulls and its typed forms."""
    shapes = (kind for kind, _ in _alternatives(annotation) if _is_struct(kind))
    if not (isinstance(value, dict) and (shape := next(shapes, None))):
        return value
    usual, fields = dict(value), msgspec.structs.fields(shape)
    for each in (each for each in fields if each.encode_name in value):
        name = each.encode_name
        usual[name] = _in_usual_form(value[name], each.type, f"{field}.{name}")
        if usual[name] is None and not each.required:
            del usual[name]
    # A generated client may have one class for all actions, or all games' options.
    others = _names_in_any_game(tuple(GAMES)) - {each.encode_name for each in fields}
    usual = {name: v for name, v in usual.items() if v is not None or name not in others}
    for form in getattr(shape, "typed_forms", ()):
        if (given := usual.pop(form.name, None)) is None:
            continue
        convert(given, form.type, f"{field}.{form.name}")
        if (overridden := usual.get(form.stands_for)) is not None:
            (kind,) = (each.type for each in fields if each.encode_name == form.stands_for)
            convert(overridden, kind, f"{field}.{form.stands_for}")
        if (meant := form.value(given)) is not None:
            usual[form.stands_for] = meant
    return usual


@cache
def _names_in_any_game(game_ids: tuple[str, ...]) -> frozenset[str]:
    games = (GAMES[game_id].shapes for game_id in game_ids)
    shapes = [shape for game in games for shape in (game.options, game.sandbox, *game.actions)]
    forms = {form.name for shape in shapes for form in shape.typed_forms}
    return frozenset(forms.union(*(shape.__struct_encode_fields__ for shape in shapes)))


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _faults(value: Any, annotation: Any) -> Iterator[Fault]:
    """Yield what is wrong with a value. msgspec judges each part, but says where only in prose."""
    try:
        msgspec.convert(value, annotation)
    except msgspec.ValidationError as error:
        for kind, limits in _alternatives(annotation):
            if get_origin(kind) is Literal and type(value) is type(get_args(kind)[0]):
                yield [], f"Must be one of: {', '.join(sorted(map(str, get_args(kind))))}."
            elif all(_has_right_length(value, limit) for limit in limits):
                if isinstance(value, str) and "\0" in value and _forbids_nul(limits):
                    yield [], "Must not hold a NUL character."
                yield from _faults_within(value, kind)
        message = str(error)
        for python, json in _JSON_WORDS.items():
            message = message.replace(python, json)
        yield [], f"{message[:200]}."


def _faults_within(value: Any, kind: Any) -> Iterator[Fault]:
    container, parts = get_origin(kind), get_args(kind)
    if container in (list, tuple) and isinstance(value, list):
        if container is list or parts[-1] is ...:
            parts = parts[:1] * len(value)
        if len(parts) == len(value):
            for index, (item, part) in enumerate(zip(value, parts, strict=True)):
                yield from (([str(index), *path], what) for path, what in _faults(item, part))
    elif container is dict and isinstance(value, dict):
        for key, item in value.items():
            yield from (*_faults(key, parts[0]), *_faults(item, parts[1]))
    elif _is_struct(kind) and isinstance(value, dict):
        fields = {each.encode_name: each for each in msgspec.structs.fields(kind)}
        config = kind.__struct_config__
        for name, item in value.items():
            if name in fields:
                yield from (([name, *at], what) for at, what in _faults(item, fields[name].type))
            elif config.forbid_unknown_fields and name != config.tag_field:
                yield [name], UnknownField.among(name, fields)
        missing = (name for name, each in fields.items() if each.required and name not in value)
        yield from (([name], "This field is required.") for name in missing)


def _alternatives(annotation: Any, *limits: msgspec.Meta) -> Iterator[tuple[Any, list[Any]]]:
    """Yield each type in a union, with the limits that `Annotated` puts on it."""
    if get_origin(annotation) is Annotated:
        inner, *more = get_args(annotation)
        yield from _alternatives(inner, *limits, *more)
    elif get_origin(annotation) in (Union, UnionType):
        for each in get_args(annotation):
            yield from _alternatives(each, *limits)
    else:
        yield annotation, list(limits)


def _has_right_length(value: Any, limit: msgspec.Meta) -> bool:
    length = len(value) if isinstance(value, str | list | dict) else None
    return length is None or (limit.min_length or 0) <= length <= (limit.max_length or math.inf)


def _forbids_nul(limits: list[msgspec.Meta]) -> bool:
    return any(limit.pattern == NO_NUL for limit in limits)

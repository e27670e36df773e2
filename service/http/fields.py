"""marshmallow fields that take exactly what the contract says, and coerce nothing."""

import re
from collections.abc import Callable, Collection
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from service.errors import UnknownField
from service.games.shapes import NO_NUL

_PRINTABLE = r"^ *[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$"
_MOST_SUGGESTIONS = 50


class RequestSchema(Schema):
    """Reads null for an optional field as left out, and suggests a name for a misspelt one."""

    @pre_load
    def _without_nulls(self, data: Any, **_: Any) -> Any:
        if not (isinstance(data, dict) and None in data.values()):
            return data
        optional = {name for name, field in self.fields.items() if not field.required}
        return {name: v for name, v in data.items() if v is not None or name not in optional}

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        messages = error.messages if isinstance(error.messages, dict) else {}
        unknown = (name for name, told in messages.items() if told == ["Unknown field."])
        for name in list(islice(unknown, _MOST_SUGGESTIONS)):
            messages[name] = [UnknownField.among(name, self.fields)]


def described(text: str, **more: Any) -> dict[str, Any]:
    return {"description": text, **more}


class Matching(validate.Regexp):
    """A pattern that must match whole. Python's `$` would let a final line break through."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


class Among(validate.OneOf):
    """Choices that are looked up when they are needed, as games join the registry at any time."""

    def __init__(self, choices: Callable[[], Collection[str]]) -> None:
        self._choices = choices

    @property
    def choices(self) -> list[str]:  # type: ignore[override]
        return list(self._choices())

    def __call__(self, value: Any) -> Any:
        if value not in self.choices:
            raise ValidationError(f"Must be one of: {', '.join(self.choices)}.")
        return value

    def __repr__(self) -> str:
        return f"<Among({self.choices})>"


def line(longest: int, **options: Any) -> fields.String:
    """Return a field for one line of a person's text."""
    printable = Matching(_PRINTABLE, error="Must not be blank, or hold a control character.")
    return fields.String(validate=[validate.Length(1, longest), printable], **options)


def optional(meaning: str, check: Any = None) -> fields.String:
    """Return a query parameter that is None when it is left out."""
    return fields.String(
        load_default=None, allow_none=False, validate=check, metadata=described(meaning)
    )


def cursor(pattern: str) -> fields.String:
    as_it_is = Matching(pattern, error="Give a page's `next_cursor` as it is.")
    return optional("The `next_cursor` of the page before.", as_it_is)


def limit(default: int, most: int) -> "QueryInteger":
    meaning = described("The most to give in one answer.")
    return QueryInteger(load_default=default, validate=validate.Range(1, most), metadata=meaning)


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Number(fields.Float):
    def _deserialize(self, value: Any, *where: Any, **options: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, *where, **options)


class BoundedList(fields.List[Any]):
    """A list that is counted first: an error for each of 100,000 items would take a second."""

    def __init__(self, item: fields.Field[Any], least: int, most: int, **options: Any) -> None:
        self._count = validate.Length(least, most)
        super().__init__(item, validate=self._count, **options)

    def _deserialize(self, value: Any, *where: Any, **options: Any) -> list[Any]:
        if isinstance(value, list):
            self._count(value)
        return super()._deserialize(value, *where, **options)


class TextByName(fields.Dict):
    """A small object of strings, which is counted first, as a `BoundedList` is."""

    def __init__(self, most: int, longest_name: int, longest: int, **options: Any) -> None:
        self._count = validate.Length(max=most, error="Give at most {max} names.")
        no_nul = Matching(NO_NUL, error="Must not hold a NUL character.")
        values = fields.String(validate=[validate.Length(max=longest), no_nul])
        limits = {"maxProperties": most, "propertyNames": _names_of(longest_name)}
        options["metadata"] |= {"x-limits": limits}
        super().__init__(line(longest_name), values, **options)

    def _deserialize(self, value: Any, *where: Any, **options: Any) -> Any:
        if isinstance(value, dict):
            self._count(value)
        try:
            return super()._deserialize(value, *where, **options)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            if not isinstance(error.messages, dict):
                raise
            # marshmallow files each under "key" or "value", which are no part of the request.
            faults = {name: next(iter(told.values())) for name, told in error.messages.items()}
            raise ValidationError(faults) from None


def _names_of(longest: int) -> dict[str, Any]:
    return {"type": "string", "minLength": 1, "maxLength": longest, "pattern": _PRINTABLE}


class WholeNumber(fields.Integer):
    def __init__(self, least: int, most: int, meaning: str) -> None:
        within, told = validate.Range(least, most), described(meaning)
        super().__init__(strict=True, load_default=None, validate=within, metadata=told)


class QueryNumber(fields.Float):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+\.?|[0-9]*\.[0-9]+)([eE][-+]?[0-9]+)?", value):
            raise ValidationError("Must be a number.")
        return float(value)


class QueryFlag(fields.Boolean):
    truthy, falsy = {"true"}, {"false"}


class QueryInteger(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise ValidationError("Must be a whole number.")
        return int(value)

"""marshmallow fields that take exactly what the contract says, and coerce nothing."""

import re
from collections.abc import Callable, Collection
from typing import Any

from marshmallow import ValidationError, fields, validate

_PRINTABLE = r"^ *[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$"


def described(text: str, **more: Any) -> dict[str, Any]:
    return {"description": text, **more}


class Matching(validate.Regexp):
    """Python's `$` lets a final line break through, and the contract's does not."""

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
    """One line of a person's text."""
    printable = Matching(_PRINTABLE, error="Must not be blank, or hold a control character.")
    return fields.String(validate=[validate.Length(1, longest), printable], **options)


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


class Several(fields.List[Any]):
    """Counted before it is read: an error for each of 100,000 items would take a second."""

    def __init__(self, item: fields.Field[Any], least: int, most: int, **options: Any) -> None:
        self._count = validate.Length(least, most)
        super().__init__(item, validate=self._count, **options)

    def _deserialize(self, value: Any, *where: Any, **options: Any) -> list[Any]:
        if isinstance(value, list):
            self._count(value)
        return super()._deserialize(value, *where, **options)


class QueryNumber(fields.Float):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+\.?|[0-9]*\.[0-9]+)([eE][-+]?[0-9]+)?", value):
            raise ValidationError("Must be a number.")
        return float(value)


class QueryFlag(fields.Boolean):
    truthy, falsy = {"true"}, {"false"}


class QueryWhole(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise ValidationError("Must be a whole number.")
        return int(value)

"""The part of a state that only grows, such as finished rounds: it is encoded once."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar, overload

import msgspec

T = TypeVar("T")


class Sealed(Sequence[T]):
    """A list, as compressed JSON. A state keeps `data`, and a view holds the list.

    It is answered as it was stored, so a new field of `shape` calls for a migration.
    """

    def __init__(self, shape: type[T], data: bytes) -> None:
        self._shape, self.data = shape, data

    def plus(self, item: T) -> "Sealed[T]":
        opening = self.json()[:-1] + b"," if self.data else b"["
        return Sealed(self._shape, zlib.compress(opening + encode(item) + b"]"))

    def json(self) -> bytes:
        return zlib.decompress(self.data) if self.data else b"[]"

    @cached_property
    def _items(self) -> list[T]:
        return msgspec.json.decode(self.json(), type=list[self._shape])  # type: ignore[name-defined]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sealed) and self.json() == other.json()

    def __hash__(self) -> int:
        return hash(self.json())

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...
    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        return self._items[place]


def _as_it_stands(value: Sealed[Any]) -> msgspec.Raw:
    return msgspec.Raw(value.json())


encode = msgspec.json.Encoder(enc_hook=_as_it_stands).encode
"""Any shape as JSON, sealed lists included."""


def as_plain(value: object) -> Any:
    """What a client would decode. `msgspec.to_builtins` cannot open a sealed list."""
    return msgspec.json.decode(encode(value))

"""How values are stored: one byte for the version of their shape, then MessagePack."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct, ValidationError, msgpack
from msgspec.structs import astuple

T = TypeVar("T")

FORMAT = 2
"""The newest format of match that this release reads. One is in 2 only if 1 cannot hold it."""

Migration = Callable[[Any], Any]
"""Turns a value of one version into the next. Both are plain dicts and lists."""

_encode = msgpack.Encoder().encode


class NewerFormat(Exception):
    """A later release stored this, and this process must leave it alone."""


class Codec(Generic[T]):
    """Packs and unpacks one shape. Its version is 1, plus the number of its migrations."""

    def __init__(self, shape: type[T], *migrations: Migration, compressed: bool = False) -> None:
        self._decoder = msgpack.Decoder(shape)
        self._migrations, self._compressed = migrations, compressed
        self._version = bytes([1 + len(migrations)])

    def pack(self, value: object) -> bytes:
        data = self._version + _encode(value)
        return zlib.compress(data) if self._compressed else data

    def unpack(self, stored: bytes) -> T:
        """Decode a value, migrating it if it is old. Raises NewerFormat."""
        try:
            return self._decoder.decode(self._migrated(stored))
        except ValidationError as error:
            raise NewerFormat(f"It has a value that this release does not know: {error}") from None

    def repack(self, stored: bytes, before: T, after: T) -> bytes:
        """Pack `after` to replace `stored`, which unpacked as `before`, losing no unknown field.

        Unknown fields at the top level are copied. One deeper down may bear on the change that
        was made, so it raises NewerFormat, and the change is left to a newer process.
        """
        whole = self._migrated(stored)
        if whole == _encode(before):
            return self.pack(after)
        old, new = msgpack.decode(whole), msgpack.decode(_encode(after))
        if any(_has_unknown_field(*pair) for pair in _known_parts(old, before)):
            raise NewerFormat("It has a field that this release does not know.")
        if isinstance(old, dict):
            return self.pack(new | _unknown_fields(old, before))
        return self.pack(new + _unknown_fields(old, before))

    def _migrated(self, stored: bytes) -> bytes:
        data = zlib.decompress(stored) if self._compressed else stored
        if data[:1] == self._version:
            return data[1:]
        if data[:1] > self._version:
            raise NewerFormat(f"It is in version {data[0]}, which this release does not know.")
        value = msgpack.decode(data[1:])
        for migrate in self._migrations[data[0] - 1 :]:
            value = migrate(value)
        return _encode(value)


def _known_parts(stored: Any, value: Any) -> Iterable[tuple[Any, Any]]:
    """Pair each part of a plain value with what it was decoded as."""
    if isinstance(value, Struct):
        parts = astuple(value)
        named = dict(zip(value.__struct_encode_fields__, parts, strict=True))
        value = named if isinstance(stored, dict) else parts
    if isinstance(value, dict):
        return [(stored[name], value[name]) for name in stored if name in value]
    return zip(stored, value, strict=False) if isinstance(value, list | tuple) else ()


def _unknown_fields(stored: Any, value: Any) -> Any:
    """Return the fields that a Struct does not declare, by name or, if it is a list, in order."""
    known = (*value.__struct_encode_fields__, value.__struct_config__.tag_field)
    if isinstance(stored, dict):
        return {name: each for name, each in stored.items() if name not in known}
    return stored[len(value.__struct_fields__) :]


def _has_unknown_field(stored: Any, value: Any) -> bool:
    if isinstance(value, Struct) and _unknown_fields(stored, value):
        return True
    return any(_has_unknown_field(*pair) for pair in _known_parts(stored, value))

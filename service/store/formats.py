"""The version of what is stored. A change to any stored shape raises it, and adds a migration."""

import zlib
from functools import cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

FORMAT = 1

_PREFIX = bytes([FORMAT])
_encode = msgspec.msgpack.Encoder().encode


class UnknownFormat(Exception):
    def __init__(self, found: int) -> None:
        super().__init__(f"Stored in format {found}; this version reads format {FORMAT}. Upgrade.")


def check(found: int) -> None:
    if found != FORMAT:
        raise UnknownFormat(found)


def pack(value: object) -> bytes:
    """One byte for the format, then MessagePack."""
    return _PREFIX + _encode(value)


def unpack(data: bytes, shape: type[T]) -> T:
    check(data[0])
    value: T = _decoder(shape).decode(memoryview(data)[1:])  # type: ignore[arg-type]
    return value


def compress(value: object) -> bytes:
    """For what is large and seldom read."""
    return zlib.compress(pack(value))


def decompress(data: bytes, shape: type[T]) -> T:
    return unpack(zlib.decompress(data), shape)


@cache
def _decoder(shape: type) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(shape)

"""Stored shapes can change: old values are migrated, and newer ones are not damaged."""

from typing import Literal

import pytest
from msgspec import Struct
from msgspec.structs import replace

from service.storage.formats import Codec, NewerFormat


class Inner(Struct, frozen=True):
    size: int


class Old(Struct, frozen=True, omit_defaults=True):
    name: str
    inner: Inner
    note: str = ""


class Wider(Old, frozen=True):
    added: int = 0


class WiderInner(Inner, frozen=True):
    added: int


class Renamed(Struct, frozen=True):
    titles: list[str]


class Row(Struct, frozen=True, array_like=True):
    first: int


def retitled(value):
    return {"title": value["name"]}


def listed(value):
    return {"titles": [value["title"]]}


@pytest.mark.parametrize("compressed", [False, True])
def test_a_value_is_migrated_from_whichever_version_it_is_in(compressed):
    first, second = Codec(Old, compressed=compressed), Codec(dict, retitled, compressed=compressed)
    third = Codec(Renamed, retitled, listed, compressed=compressed)
    stored = first.pack(Old("a", Inner(1))), second.pack({"title": "a"}), third.pack(Renamed(["a"]))
    assert [*map(third.unpack, stored)] == [Renamed(["a"])] * 3
    with pytest.raises(NewerFormat):
        second.unpack(stored[2])


def changed_by_an_older_process(stored, shape, **changes):
    codec = Codec(shape)
    before = codec.unpack(stored)
    return codec.repack(stored, before, replace(before, **changes))


def test_an_unknown_field_is_kept_and_a_known_one_can_be_cleared():
    newer = Codec(Wider)
    stored = newer.pack(Wider("a", Inner(1), note="gone", added=7))
    stored = changed_by_an_older_process(stored, Old, name="b", note="")
    assert newer.unpack(stored) == Wider("b", Inner(1), added=7)


def test_an_unknown_item_at_the_end_of_a_row_is_kept():
    stored = changed_by_an_older_process(Codec(list).pack([1, "added"]), Row, first=2)
    assert Codec(list).unpack(stored) == [2, "added"]


def test_a_value_with_an_unknown_field_deep_inside_can_be_read_but_not_changed():
    stored = Codec(Old).pack(Old("a", WiderInner(1, added=7)))
    assert Codec(Old).unpack(stored) == Old("a", Inner(1))
    with pytest.raises(NewerFormat):
        changed_by_an_older_process(stored, Old, name="b")


def test_a_default_that_was_written_out_is_not_taken_for_an_unknown_field():
    class Inner(Struct, omit_defaults=True):
        rule: Literal["any", "all"] = "any"

    class Outer(Struct, omit_defaults=True):
        inner: Inner
        count: int = 0

    codec = Codec(Outer)
    stored = codec.pack({"inner": {"rule": "any"}, "count": 0})
    changed = codec.repack(stored, codec.unpack(stored), Outer(Inner("all"), 1))
    assert codec.unpack(changed) == Outer(Inner("all"), 1)

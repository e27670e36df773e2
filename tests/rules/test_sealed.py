"""A sealed list reads, and is answered, as the plain list would be."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.sealed import Sealed, encode
from service.games.shapes import Shape


class Line(Shape, frozen=True):
    text: str | None
    seats: tuple[int, ...]


LINES = st.builds(Line, st.none() | st.text('[]",\\é😀 '), st.tuples(st.integers(0, 11)))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(LINES, max_size=5))
def test_it_is_the_list_of_what_was_added(lines):
    sealed = Sealed(Line, b"")
    for line in lines:
        sealed = Sealed(Line, sealed.plus(line).data)
    assert (list(sealed), len(sealed), sealed[-1:]) == (lines, len(lines), lines[-1:])
    assert encode({"lines": sealed}) == msgspec.json.encode({"lines": lines})

"""Unicode 14, on every Python, so that a match replays the same wherever it is replayed.

Each Python has the tables of a later Unicode, and 3.11 has those of 14. What the rules ask about a
character of Unicode 14 has the same answer in later tables, apart from a few capitals. So it is
enough to hide the later characters, and to leave those capitals out.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

INTERPRETER_IS_NEWER = unicodedata.unidata_version != "14.0.0"
# A noncharacter: no version of Unicode will give it a meaning.
_UNASSIGNED = "\uffff"
_pinned = ContextVar("pinned", default=True)


@contextmanager
def interpreter_tables() -> Iterator[None]:
    """Judge text by this Python's own tables, as release 1.0 does, in this thread or greenlet."""
    token = _pinned.set(False)
    try:
        yield
    finally:
        _pinned.reset(token)


def masked(text: str) -> str:
    """Return the text with an unassigned character in place of each that Unicode 14 lacks.

    Call it before any cache, whose key then says all that the answer depends on.
    """
    if text.isascii() or not _pinned.get():
        return text
    return _lacking().sub(_UNASSIGNED, text)


def is_letter(char: str) -> bool:
    return masked(char).isalpha()


def composed(text: str) -> str:
    """Return the text in normal form C. A character that Unicode 14 lacks joins no other."""
    pieces = _lacking().split(text) if masked(text) != text else [text]
    pieces[::2] = [unicodedata.normalize("NFC", piece) for piece in pieces[::2]]
    return "".join(pieces)


def upper(letter: str) -> str:
    """Return a letter's capital if that is one character, and otherwise the letter."""
    return _recased(letter, letter.upper())


def title(letter: str) -> str:
    """Return a letter's title case if that is one character, and otherwise the letter."""
    return _recased(letter, letter.title())


def _recased(letter: str, other: str) -> str:
    # Unicode 16 gave new capitals to two old letters, ɤ and ƛ.
    both = letter + other
    return other if len(other) == 1 and masked(both) == both else letter


@cache
def _lacking() -> re.Pattern[str]:
    """Match, as a group, one character that is unassigned in Unicode 14."""
    table = (files("seeds") / "unicode-14.txt").read_text(encoding="utf-8-sig")
    spans = (span for line in table.splitlines() for span in line.partition("#")[0].split())
    ranges = ("-".join(rf"\U{end:0>8}" for end in span.split("-")) for span in spans)
    return re.compile(f"([^{''.join(ranges)}])")

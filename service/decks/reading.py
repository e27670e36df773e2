"""Reading an uploaded deck. A large one is read by a child process, so that it holds up nobody.

A thread would not do: one regular expression over a megabyte keeps the interpreter for too long.
A workbook counts as large whatever its size, since it may unpack to a thousand times that.
"""

import os
import resource
import signal
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from msgspec import Struct, msgpack

from service.errors import Refusal
from service.games.decks.archive import DAMAGED, is_archive
from service.games.decks.deck import Deck
from service.games.decks.reader import BadDeck, read_deck
from service.storage.formats import Codec

DECK = Codec(Deck, lambda unchanged: unchanged, compressed=True)
"""Version 2 adds `faces`. Release 1.0 would roll the wrong die, so it must not open such a deck."""
_WITHOUT_FACES = Codec(Deck, compressed=True)

MOST_IN_HAND = 16
LARGEST_IN_PROCESS = 8 * 1024
MAX_READING_SECONDS = 60
MAX_READING_BYTES = 2**30
_NICENESS = 10
_one_child = threading.Lock()
_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_in_hand: Counter[str] = Counter()


class ReadDeck(Struct, frozen=True, tag=True):
    name: str
    language: str
    letters: str
    card_count: int
    has_bank: bool
    notices: tuple[str, ...]
    packed: bytes
    faces: tuple[str, ...]


class Unreadable(Struct, frozen=True, tag=True):
    detail: str
    errors: dict[str, list[str]]


def read(app: str, data: bytes, given: dict[str, str | None]) -> ReadDeck | Unreadable:
    """`given` are the settings that win over the file's."""
    if len(data) <= LARGEST_IN_PROCESS and not is_archive(data):
        return _read_here(data, given)
    with _turn_of(app), _one_child:
        command, asked = [sys.executable, "-P", "-m", __name__], msgpack.encode((data, given))
        child = subprocess.run(command, input=asked, stdout=subprocess.PIPE)
    if child.returncode == -signal.SIGXCPU:
        return _refused(f"Reading it took over {MAX_READING_SECONDS} seconds. Send it as CSV.")
    # calamine panics on some damaged workbooks, and aborts at the limit on memory.
    if child.returncode and is_archive(data):
        return _refused(DAMAGED)
    child.check_returncode()
    outcome: ReadDeck | Unreadable = msgpack.decode(child.stdout, type=ReadDeck | Unreadable)
    return outcome


@contextmanager
def _turn_of(app: str) -> Iterator[None]:
    """Let one of an app's uploads at a time wait for the child, so that apps take turns."""
    if _in_hand[app] >= MOST_IN_HAND:
        raise Refusal("rate_limited", "Upload fewer large decks at once.", retry_after=1)
    _in_hand[app] += 1
    try:
        with _turns.setdefault(app, threading.Lock()):
            yield
    finally:
        _in_hand[app] -= 1


def _read_here(data: bytes, given: dict[str, str | None]) -> ReadDeck | Unreadable:
    try:
        deck, notices = read_deck(data, **given)
    except BadDeck as bad:
        return Unreadable(str(bad), bad.errors)
    facts = deck.name, deck.language, deck.letters, len(deck.cards), deck.has_bank
    packed = (DECK if deck.faces else _WITHOUT_FACES).pack(deck)
    return ReadDeck(*facts, notices, packed, deck.faces)


def _refused(cause: str) -> Unreadable:
    bad = BadDeck({"file": [cause]})
    return Unreadable(str(bad), bad.errors)


def _limit_this_process() -> None:
    os.nice(_NICENESS)
    for kind, most in (
        (resource.RLIMIT_CPU, MAX_READING_SECONDS),
        (resource.RLIMIT_DATA, MAX_READING_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        # A lower limit may hold already, and macOS refuses one on memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


if __name__ == "__main__":
    _limit_this_process()
    sys.stdout.buffer.write(msgpack.encode(_read_here(*msgpack.decode(sys.stdin.buffer.read()))))

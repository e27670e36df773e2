"""Reading an uploaded deck. A large one is read by a child process, so that it holds up nobody.

A thread would not do: one regular expression over a megabyte keeps the interpreter for too long.
"""

import os
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from msgspec import Struct, msgpack

from service.errors import Refusal
from service.games.decks.deck import Deck
from service.games.decks.reader import BadDeck, read_deck
from service.storage.formats import Codec

DECK = Codec(Deck, lambda unchanged: unchanged, compressed=True)
"""Version 2 adds `faces`. Release 1.0 would roll the wrong die, so it must not open such a deck."""
_WITHOUT_FACES = Codec(Deck, compressed=True)

MOST_IN_HAND = 16
LARGEST_IN_PROCESS = 8 * 1024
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
    if len(data) <= LARGEST_IN_PROCESS:
        return _read_here(data, given)
    with _turn_of(app), _one_child:
        command, asked = [sys.executable, "-P", "-m", __name__], msgpack.encode((data, given))
        answer = subprocess.run(command, input=asked, stdout=subprocess.PIPE, check=True).stdout
    outcome: ReadDeck | Unreadable = msgpack.decode(answer, type=ReadDeck | Unreadable)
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


if __name__ == "__main__":
    os.nice(_NICENESS)
    sys.stdout.buffer.write(msgpack.encode(_read_here(*msgpack.decode(sys.stdin.buffer.read()))))

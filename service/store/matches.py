"""Reading and writing matches, as opaque bytes."""

import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from service.store import formats, keys
from service.store.commit import Commit
from service.store.due import Errand
from service.store.link import Call, Link, Script, command

_LOAD, _HINT = Script("load"), Script("hint")
_GUESS = Script("guess", uses=("admit", "load", "commit"))
_CLOCK_ERROR_MS = 100


class Loaded(Struct, frozen=True, gc=False):
    now: int
    game: str
    record: bytes | None
    receipt: bytes | None
    subscriptions: bytes | None
    admission: int
    skew: float
    """Redis's clock less this process's, as the load was sent: if wrong, a little too large."""

    def as_if_now(self) -> "Loaded":
        """What a new request would load, if nothing had changed but the time."""
        return replace(self, now=math.ceil(_clock() + self.skew), receipt=None, admission=0)


class Guess(NamedTuple):
    """A load that was not made, and what it would have been sent with."""

    loaded: Loaded
    until: int
    """When something falls due in the match, and so the guess can no longer be right."""
    receipt: str
    admission: Call


def _clock() -> float:
    return 1000 * time.monotonic()


def _loaded(sent: float, reply: list[Any], admission: int = 0) -> Loaded:
    now, stored_format, game, record, receipt, subscriptions = reply
    if record:
        formats.check(int(stored_format))
    game = (game or b"").decode()
    return Loaded(now, game, record, receipt, subscriptions, admission, now - sent)


def _load(match_id: str, receipt: str = "") -> Call:
    shard_keys = keys.match(match_id), keys.receipts(match_id), keys.subscriptions(match_id[-1])
    return _LOAD(shard_keys, receipt, "")


class Matches:
    def __init__(self, link: Link) -> None:
        self._link = link

    def load(self, match_id: str, receipt: str = "", admission: Call | None = None) -> Loaded:
        return self._read(_load(match_id, receipt), admission)

    def load_all(self, match_ids: Sequence[str]) -> list[Loaded]:
        sent = _clock()
        return [_loaded(sent, reply) for reply in self._link.ask_all([*map(_load, match_ids)])]

    def prepare(self, receipt: str, app: str, admission: Call | None = None) -> Loaded:
        """What creating a match needs to know, from the shard that its receipt belongs to."""
        key, shard = keys.receipt(receipt), keys.shard_for(receipt)
        return self._read(_LOAD((key, key, keys.subscriptions(shard)), receipt, app), admission)

    def _read(self, call: Call, admission: Call | None) -> Loaded:
        sent = _clock()
        loaded = _loaded(sent, *self._link.ask_all((call, admission) if admission else (call,)))
        if loaded.receipt and self._link.replicas:
            # A retry is an acknowledgement too, of a write that may have reached no replica.
            return _loaded(sent, self._link.write(call), loaded.admission)
        return loaded

    def commit(self, commit: Commit) -> bool:
        return bool(self._link.write(commit.call()))

    def commit_on(self, guess: Guess, match_id: str, commit: Commit) -> Loaded | None:
        """None if the guess was right, and the commit is made. Or else, the load."""
        loaded, sent = guess.loaded, _clock()
        span = loaded.now - _CLOCK_ERROR_MS, min(loaded.now + _CLOCK_ERROR_MS, guess.until)
        calls = guess.admission, _load(match_id, guess.receipt), commit.call()
        call = _GUESS.around(calls, loaded.record or b"", loaded.subscriptions or b"", *span)
        reply = self._link.write(call)
        return None if reply == 1 else _loaded(sent, *reply)

    def log(self, match_id: str, after: int, until: int) -> list[bytes]:
        if after >= until:
            return []
        entries: list[bytes] = self._link.ask(
            command("LRANGE", keys.log(match_id), after, until - 1)
        )
        return entries

    def origin(self, match_id: str) -> bytes | None:
        return self._field(match_id, "origin")

    def bank(self, match_id: str) -> bytes | None:
        return self._field(match_id, "bank")

    def hint(self, match_id: str, number: int) -> bytes | None:
        return self._field(match_id, f"hint:{number}")

    def _field(self, match_id: str, name: str) -> bytes | None:
        value: bytes | None = self._link.ask(command("HGET", keys.match(match_id), name))
        return value

    def answer_hint(self, errand: Errand, hint: bytes) -> None:
        hint_keys = keys.match(errand.subject), errand.key
        self._link.ask(_HINT(hint_keys, f"hint:{errand.number}", hint, str(errand)))

    def with_code(self, code: str) -> str | None:
        match_id = self._link.ask(command("GET", keys.code(code)))
        return str(match_id.decode()) if match_id else None

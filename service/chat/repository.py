"""A match's chat in Redis: numbered entries, each a message or the removal of some.

Every write is part of a transaction on the match, and claims the next number. So of two that race,
one is made again, and none lands after its match is removed or its author erased.
"""

from collections.abc import Iterator

from msgspec import Struct

from service.matches.repository import SIGNAL, Signal, match_key
from service.matches.transaction import Transaction
from service.pacing import paced
from service.storage import keys, signals
from service.storage.formats import Codec
from service.storage.store import Store, command

_CLAIM_MS = 10 * 60 * 1000
_PAGE = 200


class Entry(Struct, frozen=True, array_like=True):
    id: int
    at: int
    guest: int | None = None
    text: str = ""
    removes: tuple[int, ...] = ()


ENTRY, PHRASES = Codec(Entry), Codec(list[str])


def _key(match_id: str) -> str:
    """A hash: entries by number, `last`, `sent:GUEST`, and `once:NAME` for what must not repeat."""
    return f"{match_key(match_id)}:chat"


def _phrases_key(app: str) -> str:
    return f"{keys.app(app)}:chat-phrases"


def channel(store: Store, match_id: str) -> str:
    return signals.channel(store, keys.shard_of(match_id), f"chat:{match_id}")


def number(store: Store, match_id: str, field: str) -> int:
    return int(store.execute(command("HGET", _key(match_id), field)) or 0)


def set_number(txn: Transaction, field: str, value: int) -> None:
    txn.writes.add("HSET", _key(txn.match.id), field, value)


def find(store: Store, match_id: str, message_id: int) -> Entry | None:
    stored = store.execute(command("HGET", _key(match_id), message_id))
    entry = ENTRY.unpack(stored) if stored else None
    return entry if entry and not entry.removes else None


def entries(store: Store, match_id: str, after: int, last: int) -> Iterator[Entry]:
    for start in range(after + 1, last + 1, _PAGE):
        call = command("HMGET", _key(match_id), *range(start, min(start + _PAGE, last + 1)))
        yield from paced(map(ENTRY.unpack, filter(None, store.execute(call))))


def require_still_last(txn: Transaction, last: int) -> None:
    """Let the commit through only if no entry has been added since this one."""
    txn.writes.require_absent(f"{_key(txn.match.id)}:{last + 1}")
    txn.writes.require_absent(f"{_key(txn.match.id)}:closed")


def append(txn: Transaction, entry: Entry) -> None:
    key, store = _key(txn.match.id), txn.runtime.store
    require_still_last(txn, entry.id - 1)
    txn.writes.add("SET", f"{key}:{entry.id}", "", "PX", _CLAIM_MS)
    txn.writes.add("HSET", key, entry.id, ENTRY.pack(entry), "last", entry.id)
    if entry.removes:
        txn.writes.add("HDEL", key, *entry.removes)
    # A match's follower takes an empty signal as a cue to look again.
    txn.writes.publish(channel(store, txn.match.id), SIGNAL.pack(Signal()), store.clustered)


def remove_all(txn: Transaction) -> None:
    txn.writes.add("UNLINK", _key(txn.match.id))
    if not txn.expired:  # One that leaves for the archive may be read, and erased from, again.
        txn.writes.add("SET", f"{_key(txn.match.id)}:closed", "", "PX", _CLAIM_MS)


def phrases(store: Store, app: str) -> list[str]:
    stored = store.execute(command("GET", _phrases_key(app)))
    return PHRASES.unpack(stored) if stored else []


def set_phrases(store: Store, app: str, allowed: list[str]) -> None:
    store.write(command("SET", _phrases_key(app), PHRASES.pack(allowed)))

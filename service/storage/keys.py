"""Ids, shards, and the Redis keys that belong to no one feature.

A commit is one script, and on a cluster a script's keys must share a hash tag. So data is spread
over 32 shards, each a hash tag, and whatever is written together is in one of them.
"""

import hashlib
import re
import secrets
from collections.abc import Callable

SHARDS = _DIGITS = "0123456789abcdefghijklmnopqrstuv"
PULSE = "parlour:pulse"

Listing = Callable[[str], str]
"""A sorted set that is spread over the shards. Given a shard, it returns the key of that part."""

_ID = re.compile(f"[{_DIGITS}]{{24}}")
_KEPT = "vv"


def _digits(number: int, count: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(count)))


def id_prefix(now: int) -> str:
    """Return how every id made in this millisecond begins."""
    return _digits(now, 9)


def new_id(now: int, shard: str, kept: bool = False) -> str:
    """Return an id that sorts by time, has 60 random bits or more, and ends with its shard."""
    random = _digits(secrets.randbits(70), 14)
    if kept:
        return id_prefix(now) + _KEPT + random[len(_KEPT) :] + shard
    return new_id(now, shard) if random.startswith(_KEPT) else id_prefix(now) + random + shard


def id_from(secret: bytes, shard: str) -> str:
    """Return an id that is the same for the same secret, as on a retry. It has no order."""
    return _digits(int.from_bytes(secret), 23) + shard


def may_be_kept(match_id: str) -> bool:
    """Return whether the archive may have this match. For any other, SQL is never asked."""
    return match_id.startswith(_KEPT, 9)


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def shard_of(id: str) -> str:
    """Return the shard of an id that `new_id` made."""
    return id[-1]


def shard_for(name: str) -> str:
    """Choose a shard for any other name, by its hash."""
    return SHARDS[hashlib.sha256(name.encode()).digest()[0] % len(SHARDS)]


def in_shard(shard: str, name: str) -> str:
    return f"parlour:{{{shard}}}:{name}"


def app(app_id: str) -> str:
    """A hash of an app's name and its keys' digests, and the prefix of all else that it owns."""
    return f"parlour:{{app:{app_id}}}"


def subscriptions(shard: str) -> str:
    """A hash of every app's webhook subscriptions, copied to each shard for commits to read."""
    return in_shard(shard, "subscriptions")

"""The name of every key.

A match, its log, and every list and due set that mentions it share one of 32 hash tags, so that one
script can write them all on a cluster. An id ends with its shard. Each key has an expiry or an
owner that removes it.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from functools import lru_cache

DIGITS = "0123456789abcdefghijklmnopqrstuv"
SHARDS = DIGITS
_ID = re.compile(f"[{DIGITS}]{{24}}")

APPS = "parlour:apps"
PULSE = "parlour:pulse"


def _digits(number: int, count: int) -> str:
    return "".join(DIGITS[number >> 5 * place & 31] for place in reversed(range(count)))


def id_prefix(now: int) -> str:
    return _digits(now, 9)


def new_id(now: int, shard: str) -> str:
    """Sorts by time, and has 70 bits that nobody can guess."""
    return id_prefix(now) + _digits(secrets.randbits(70), 14) + shard


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def shard_for(name: str) -> str:
    return SHARDS[hashlib.sha256(name.encode()).digest()[0] % len(SHARDS)]


def match(match_id: str) -> str:
    """A hash: the record, its origin and its hints. Owned by its entry in the due set."""
    return f"parlour:{{{match_id[-1]}}}:match:{match_id}"


def log(match_id: str) -> str:
    """A list, one item an event. Owned by the match."""
    return f"{match(match_id)}:log"


def receipts(match_id: str) -> str:
    """A hash of the match's idempotency records. Expires a day after the last."""
    return f"{match(match_id)}:receipts"


def receipt(name: str) -> str:
    """The idempotency record of a request that had no match to be kept with. Expires."""
    return f"parlour:{{{shard_for(name)}}}:receipt:{name}"


def code(join_code: str) -> str:
    """The id of the match with this join code. Owned by the match."""
    return f"parlour:{{{shard_for(join_code)}}}:code:{join_code}"


def channel(match_id: str) -> str:
    return f"parlour:signals:{match_id}"


def due(shard: str) -> str:
    """A sorted set of errands, by when they are next to be looked at."""
    return f"parlour:{{{shard}}}:due"


def subscriptions(shard: str) -> str:
    """A hash of every app's webhook subscriptions, copied to each shard for commits to read."""
    return f"parlour:{{{shard}}}:subscriptions"


Listing = Callable[[str], str]
"""A sorted set that is spread over the shards: gives the key of one shard's part."""


def matches_of_app(app: str, game: str | None, status: str | None) -> Listing:
    return lambda shard: f"parlour:{{{shard}}}:matches:{app}:{game or ''}:{status or ''}"


def lobby(app: str, game: str | None) -> Listing:
    return lambda shard: f"parlour:{{{shard}}}:lobby:{app}:{game or ''}"


@lru_cache(1024)
def _player(app: str, player_id: str) -> str:
    return hashlib.sha256(f"{app} {player_id}".encode()).hexdigest()[:24]


def matches_of_player(app: str, player_id: str) -> Listing:
    player = _player(app, player_id)
    return lambda shard: f"parlour:{{{shard}}}:player:{player}"


def inbox(app: str, player_id: str) -> Listing:
    player = _player(app, player_id)
    return lambda shard: f"parlour:{{{shard}}}:inbox:{player}"


def deliveries(webhook_id: str) -> Listing:
    """Expires with the last of its deliveries."""
    return lambda shard: f"parlour:{{{shard}}}:deliveries:{webhook_id}"


def delivery(delivery_id: str) -> str:
    return f"parlour:{{{delivery_id[-1]}}}:delivery:{delivery_id}"


def app(app_id: str) -> str:
    """A hash: the app's name and the digests of its keys."""
    return f"parlour:{{app:{app_id}}}"


def shelf(app_id: str, kind: str) -> str:
    """A hash of the app's decks or webhooks. Owned by the app."""
    return f"{app(app_id)}:{kind}"


def rate(name: str) -> str:
    return f"parlour:rate:{{{name}}}"


def seat_rate(match_id: str, token_digest: str) -> str:
    return f"{rate(match_id[-1])}:{token_digest}"


def app_rate(app_id: str) -> str:
    return f"{app(app_id)}:rate"


def queued(errand: str) -> str:
    """On the queue's server: the id of the errand's latest job. Expires."""
    return f"parlour:queued:{hashlib.sha256(errand.encode()).hexdigest()[:24]}"


def running(errand: str) -> str:
    """On the queue's server: there while a living worker is on the errand. Expires."""
    return f"{queued(errand)}:running"

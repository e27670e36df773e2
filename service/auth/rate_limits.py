"""Counting requests by the minute. Each count is a `Call`, so it can share a round trip."""

import math

from service.auth.player_tokens import Place
from service.errors import Refusal
from service.storage import keys
from service.storage.store import Call, Script, Store

WRONG_KEY = -1
"""Any other reply is the milliseconds to wait, or 0 if the request is within its limit."""

_COUNT = Script(__file__, "count_request.lua")


def count(name: str, limit: int, cost: int = 1) -> Call:
    return _COUNT((f"parlour:rate:{{{name}}}",), limit, cost)


def count_for_seat(match_id: str, token_digest: str, limit: int) -> Call:
    """The counter is in the match's shard, so that a cluster needs no trip to another server."""
    return _COUNT((f"parlour:rate:{{{keys.shard_of(match_id)}}}:{token_digest}",), limit, 1)


def count_for_app(app: str, key_digest: str, limit: int) -> Call:
    """This checks the app's key too, and counts nothing if it is wrong."""
    return _COUNT((f"{keys.app(app)}:rate", keys.app(app)), limit, 1, key_digest)


def count_for_player(place: Place, token_digest: str, limit: int) -> Call:
    """This checks the token too, and counts nothing if it is wrong."""
    counter = f"{place.key}:{place.field}:rate"
    return _COUNT((counter, place.key), limit, 1, token_digest, place.field)


def check(store: Store, name: str, limit: int, what: str) -> None:
    """Count one more of something, and refuse it if it is over its limit for the minute."""
    if wait := store.execute(count(name, limit)):
        raise too_many(what, wait)


def too_many(what: str, wait_ms: int) -> Refusal:
    seconds = math.ceil(wait_ms / 1000)
    return Refusal("rate_limited", f"Too many {what}. Wait {seconds} s.", retry_after=seconds)

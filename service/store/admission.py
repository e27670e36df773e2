"""Rate limits, and the check of an app's key. Either can ride along with another call."""

from service.store import keys
from service.store.link import Call, Script

WRONG_KEY = -1
"""Any other reply is the milliseconds to wait, or 0 for a request that is let in."""

_ADMIT = Script("admit")


def count(name: str, limit: int, cost: int = 1) -> Call:
    return _ADMIT((keys.rate(name),), limit, cost)


def count_for_seat(match_id: str, token_digest: str, limit: int) -> Call:
    """In the match's shard, so that one script can count a request and commit it."""
    return _ADMIT((keys.seat_rate(match_id, token_digest),), limit, 1)


def count_for_app(app: str, key_digest: str, limit: int) -> Call:
    return _ADMIT((keys.app_rate(app), keys.app(app)), limit, 1, key_digest)

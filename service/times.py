"""Time is kept as whole milliseconds since 1970, and shown in RFC 3339."""

from datetime import datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1)


def shown(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{_second(seconds)}.{rest:03}Z"


def shown_if_any(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else shown(milliseconds)


@lru_cache(1024)
def _second(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat()

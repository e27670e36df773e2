"""Time is kept as whole milliseconds since 1970, and shown in RFC 3339."""

from datetime import datetime, timedelta

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


def shown(milliseconds: int) -> str:
    return (_EPOCH + _MILLISECOND * milliseconds).isoformat(timespec="milliseconds") + "Z"


def parsed(text: str) -> int:
    """The reverse of `shown`. Raises ValueError."""
    return (datetime.strptime(text, "%Y-%m-%dT%H:%M:%S.%fZ") - _EPOCH) // _MILLISECOND

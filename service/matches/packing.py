"""A match's record to bytes and back, without decoding what this process has just handled."""

from collections import OrderedDict

from service.matches.record import AnyMatch, match_shape
from service.store import formats

_KEPT = 128

# Records are immutable, and one is reused only for the very same bytes, so none can be stale.
_recent: OrderedDict[bytes, tuple[bytes, AnyMatch]] = OrderedDict()
# The id comes first, so a record's first bytes say whose it is.
_HEAD = 40


def packed(match: AnyMatch) -> bytes:
    data = formats.pack(match)
    _keep(data, match)
    return data


def unpacked(game: str, data: bytes) -> AnyMatch:
    known, match = _recent.get(data[:_HEAD], (b"", None))
    if match is None or known != data:
        match = formats.unpack(data, match_shape(game))
        _keep(data, match)
    return match


def _keep(data: bytes, match: AnyMatch) -> None:
    _recent[data[:_HEAD]] = data, match
    if len(_recent) > _KEPT:
        _recent.popitem(last=False)

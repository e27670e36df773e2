"""What this process last saw of each match. It may be out of date, and is never taken on trust."""

from collections import OrderedDict

from msgspec import Struct

from service.store.matches import Loaded

_LARGEST_RECORD = 16 * 1024


class Recollection(Struct, frozen=True, gc=False):
    loaded: Loaded
    commit: bytes
    """The first log entry of the commit that wrote it, which may have failed. Empty if read."""
    misleading: bool
    """Since a wrong guess, no load has found this process's recollection to be right."""


class Recollections:
    """For gevent, where a greenlet is interrupted only while it waits."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[str, Recollection] = OrderedDict()

    def of(self, match_id: str) -> Recollection | None:
        return self._kept.get(match_id)

    def read(self, match_id: str, loaded: Loaded, guessed_wrong: bool) -> None:
        known = self._kept.pop(match_id, None)
        still = known is not None and known.misleading and known.loaded.record != loaded.record
        self._keep(match_id, Recollection(loaded, b"", guessed_wrong or still))

    def wrote(self, match_id: str, loaded: Loaded, commit: bytes) -> None:
        known = self._kept.pop(match_id, None)
        self._keep(match_id, Recollection(loaded, commit, known is not None and known.misleading))

    def _keep(self, match_id: str, recollection: Recollection) -> None:
        if self._most and 0 < len(recollection.loaded.record or b"") <= _LARGEST_RECORD:
            self._kept[match_id] = recollection
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)

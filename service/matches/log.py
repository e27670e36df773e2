"""The log: one entry an event. It feeds event lists, streams, webhooks, replays and exports."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from service import times
from service.games.contract import Happening, Whisper
from service.store import formats
from service.store.store import Store

_PAGE = 1000


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Its events and command are Structs when it is written, and plain data when it is read."""

    at: int
    waiting_for: list[int]
    event: Any
    """What anybody may see."""
    command: Any = None
    """On the first event that the command caused."""
    commit: bytes = b""
    """On the first entry of a commit."""
    whisper: tuple[int, Any] | None = None
    """The seat that sees more, and what it sees."""

    @classmethod
    def of(
        cls, happening: Happening, at: int, waiting_for: list[int], command: object, commit: bytes
    ) -> "Entry":
        if isinstance(happening, Whisper):
            seat, event, cover = happening
            return cls(at, waiting_for, cover, command, commit, (seat, event))
        return cls(at, waiting_for, happening, command, commit)

    def shown(self, number: int, seat: int | None) -> dict[str, Any]:
        """The one filter for secrets in events."""
        event = self.whisper[1] if self.whisper and self.whisper[0] == seat else self.event
        return {"id": number, **event, "at": times.shown(self.at), "waiting_for": self.waiting_for}

    def whole(self, number: int) -> dict[str, Any]:
        return self.shown(number, self.whisper[0] if self.whisper else None)


def read(store: Store, match_id: str, after: int, until: int) -> Iterator[tuple[int, Entry]]:
    """Entries with their numbers, a page at a time so that a long log blocks nobody."""
    for start in range(after, until, _PAGE):
        page = store.matches.log(match_id, start, min(start + _PAGE, until))
        yield from unpacked(page, start)


def unpacked(entries: list[bytes], after: int) -> Iterator[tuple[int, Entry]]:
    return enumerate((formats.unpack(entry, Entry) for entry in entries), after + 1)

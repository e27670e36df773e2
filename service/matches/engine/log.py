"""The log: one entry an event. It feeds event lists, streams, webhooks, replays and exports."""

from typing import Any

from msgspec import Struct

from service import times
from service.games.contract import Happening, Whisper


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One event. Its event and command are Structs when written, and plain data when read."""

    at: int
    waiting_for: list[int]
    event: Any
    """What anybody may see."""
    command: Any = None
    """On the first event that the command caused."""
    commit: bytes = b""
    """On the first entry of a commit: a random id, by which a repeat is known."""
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
        """Return the event as a seat or a spectator sees it. Events have no other filter."""
        event = self.whisper[1] if self.whisper and self.whisper[0] == seat else self.event
        return {"id": number, **event, "at": times.shown(self.at), "waiting_for": self.waiting_for}

    def whole(self, number: int) -> dict[str, Any]:
        return self.shown(number, self.whisper[0] if self.whisper else None)

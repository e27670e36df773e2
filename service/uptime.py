"""When the API could be reached. Time in which nobody could move is given back to the players."""

from typing import NamedTuple

from service.store.health import Health, Pulse

BEAT_SECONDS = 1


class Outage(NamedTuple):
    start: int
    end: int


class Uptime:
    """An API process beats. A worker only listens."""

    def __init__(self, health: Health, shortest_outage_seconds: float, beats: bool) -> None:
        self._health, self._beats = health, beats
        self._shortest = int(shortest_outage_seconds * 1000)
        self._pulse = Pulse(0, 0, ())

    def refresh(self) -> None:
        self._pulse = self._health.pulse(self._beats, self._shortest)

    def as_of(self, now: int, since: int) -> tuple[int, list[Outage]]:
        """The time up to which deadlines may fire, and the outages that ended after `since`."""
        # Until then, no outage can have begun since the last beat that is known here.
        if now - self._pulse.last_beat > self._shortest:
            self.refresh()
        seen, last_beat, outages = self._pulse
        horizon = last_beat if seen - last_beat > self._shortest else now
        if not outages or outages[-1][1] <= since:
            return horizon, []
        return horizon, [Outage(start, end) for start, end in outages if end > since]

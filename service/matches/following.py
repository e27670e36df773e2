"""Waiting for a match to change: the one machinery behind long-polls and streams."""

import random
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from service.matches import log, packing
from service.matches.access import Viewer
from service.matches.changing import change
from service.matches.committing import Signal
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.matches.turnstile import Turnstile
from service.matches.visits import Glimpse, Visit
from service.refusals import Refusal
from service.store import formats
from service.store.servers import StoreAway

# The ticker gets the first chance at a deadline. A follower fires it only if no worker has.
_GRACE_SECONDS = 0.4
_RECHECK_SECONDS = 300
_PAGE = 200


def long_poll(visit: Visit, first: Glimpse, after: int, seconds: float) -> Glimpse:
    """The match once its version is past `after`, or as it stands when the time is up."""
    signals, glimpse = visit.parlour.store.signals, first
    give_up = time.monotonic() + seconds
    with signals.listening(visit.match_id) as ear:
        while glimpse.match.table.version <= after and not signals.closing:
            left = give_up - time.monotonic()
            if left <= 0:
                break
            ear.wait(min(left, _seconds_to(_alarm_in(glimpse))))
            glimpse = _look_again(visit, first.viewer, _token(first))
    return glimpse


class News(NamedTuple):
    events: list[dict[str, Any]]
    glimpse: Glimpse | None = None


class Follower:
    """One stream. It holds no more of its match than it must, since there may be thousands."""

    def __init__(self, visit: Visit, first: Glimpse, after: int, wants_views: bool) -> None:
        self._visit, self._viewer, self._token = visit, first.viewer, _token(first)
        self._after, self._seat, self._wants_views = after, first.seat, wants_views
        self._wake, self._viewed = 0.0, 0
        self.over = False

    def news(self, heartbeat: float) -> Iterator[News]:
        """Ends with the match or the process. Raises Refusal if the caller may no longer look."""
        signals, sent = self._visit.parlour.store.signals, self._after
        with signals.listening(self._visit.match_id) as ear:
            while not (self.over or signals.closing):
                heard = ear.wait(min(heartbeat, self._wake - time.monotonic()))
                try:
                    for news in self._news_in(heard):
                        sent = news.events[-1]["id"] if news.events else sent
                        yield news
                        del news
                except StoreAway:
                    # An EventSource would give up for good on the 503 that met its return.
                    self._after, self._wake = sent, time.monotonic() + 1
                    yield News([])

    def _news_in(self, heard: list[bytes | None]) -> Iterator[News]:
        signals = [formats.unpack(message, Signal) if message else Signal() for message in heard]
        events = self._told_in(signals) if time.monotonic() < self._wake else None
        if events is None:
            glimpse = _look_again(self._visit, self._viewer, self._token, recheck_key=True)
            yield from self._catch_up([], glimpse)
        elif events and self._wants_views:
            yield from self._catch_up(events, self._glimpse_after(signals[-1]))
        else:
            yield News(events)

    def _told_in(self, signals: list[Signal]) -> list[dict[str, Any]] | None:
        """The events that these signals carry, or None if they do not tell everything."""
        after, events = self._after, []
        for signal in signals:
            if not signal.entries or signal.after > after:
                return None
            for number, entry in log.unpacked(signal.entries, signal.after):
                if number > after:
                    after = number
                    events.append(entry.shown(number, self._seat))
            self._wake = min(self._wake, time.monotonic() + _seconds_to(signal.alarm_in))
        self._after = after
        return events

    def _glimpse_after(self, signal: Signal) -> Glimpse:
        """A process's followers share one load, and need none if the commit was its own."""
        visit = self._visit
        with Turnstile(f"followers of {visit.match_id}"):
            known = visit.parlour.recollections.of(visit.match_id)
            if known and known.loaded.record and known.commit in (b"", signal.entries[0]):
                match = packing.unpacked(known.loaded.game, known.loaded.record)
                if match.table.version >= self._after:
                    now = known.loaded.as_if_now().now
                    return _seen_by(self._viewer, self._token, match, now)
            return _look_again(visit, self._viewer, self._token)

    def _catch_up(self, told: list[dict[str, Any]], glimpse: Glimpse) -> Iterator[News]:
        store = self._visit.parlour.store
        version, self._seat = glimpse.match.table.version, glimpse.seat
        recheck = _RECHECK_SECONDS * random.uniform(0.5, 1)
        self._wake = time.monotonic() + min(recheck, _seconds_to(_alarm_in(glimpse)))
        while self._after < version:
            if told:
                yield News(told)
            until = min(self._after + _PAGE, version)
            entries = log.read(store, self._visit.match_id, self._after, until)
            told, self._after = [entry.shown(n, self._seat) for n, entry in entries], until
        self.over = glimpse.match.table.over
        unseen, self._viewed = self._wants_views and version != self._viewed, version
        yield News(told, glimpse if unseen else None)


def _token(glimpse: Glimpse) -> str | None:
    guest = glimpse.viewer.guest
    return None if guest is None or glimpse.viewer.owner else glimpse.match.guests[guest].token


def _look_again(
    visit: Visit, viewer: Viewer, token: str | None, recheck_key: bool = False
) -> Glimpse:
    def glimpse(draft: Draft) -> Glimpse:
        return _seen_by(viewer, token, draft.match, draft.now)

    caller = visit.caller if recheck_key and visit.caller.app else None
    return change(visit.parlour, visit.match_id, glimpse, caller)


def _seen_by(viewer: Viewer, token: str | None, match: AnyMatch, now: int) -> Glimpse:
    """A ticket need only be good at the start, but its seat's token must stay the same."""
    guest = None if viewer.guest is None else match.guests.get(viewer.guest)
    if viewer.guest is not None and not (guest and token in (None, guest.token)):
        raise Refusal("invalid_token", "This seat has been left, or its token reissued.")
    return Glimpse(match, viewer, match.time(now))


def _alarm_in(glimpse: Glimpse) -> int | None:
    deadline = glimpse.match.table.deadline
    return None if deadline is None or glimpse.match.alarm is None else deadline - glimpse.at


def _seconds_to(alarm_in: int | None) -> float:
    if alarm_in is None:
        return float("inf")
    return max(alarm_in, 0) / 1000 + _GRACE_SECONDS * random.uniform(1, 2)

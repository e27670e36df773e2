"""Waiting for a match to change, for long-polls and streams.

A commit publishes its events and the new record, so a follower that keeps up loads nothing.
"""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from service.auth.key_watch import key_watch
from service.errors import Refusal
from service.matches import repository, tickets, transaction, views
from service.matches.access import MatchRequest, Snapshot
from service.matches.engine.log import Entry
from service.matches.engine.record import AnyMatch
from service.storage.servers import StoreUnavailable
from service.storage.signals import Subscriber

# The ticker gets the first chance at a deadline. A follower fires it only if no worker has.
_GRACE_SECONDS = 0.4
_RECHECK_SECONDS = 300
_PAGE = 200


class Update(NamedTuple):
    """What to send to a stream. With no part, it is a heartbeat."""

    events: list[dict[str, Any]]
    snapshot: Snapshot | None = None
    named: Sequence[tuple[str, object]] = ()


class Companion(Protocol):
    """Another feature's part in a stream, which then stays open after the match has ended."""

    channel: str

    def news(self, snapshot: Snapshot) -> Iterator[tuple[str, object]]:
        """Yield the names and data of whatever it has not yet sent."""


class _Published(NamedTuple):
    match: AnyMatch
    now: int
    after: int
    entries: list[Entry]


@lru_cache(64)
def _published(message: bytes) -> _Published | None:
    """Decode a commit's signal, once for all of a process's followers."""
    signal = repository.SIGNAL.unpack(message)
    if not (signal.record and signal.now):
        return None
    match = repository.record_codec(signal.game).unpack(signal.record)
    entries = [repository.ENTRY.unpack(entry) for entry in signal.entries]
    return _Published(match, signal.now, signal.after, entries)


class Watcher:
    """A caller who was let in once, and must still have their seat at each later look."""

    def __init__(self, request: MatchRequest, first: Snapshot) -> None:
        self.request, self._viewer = request, first.viewer
        caller, self._app, self._key_ended = request.caller, first.match.app, False
        guest, is_by_seat = first.viewer.guest, not (first.viewer.owner or caller.player)
        self._token = first.match.guests[guest].token if guest is not None and is_by_seat else None
        self._is_a_player = caller.player is not None
        ticket = None if caller.credential else tickets.read(caller.ticket or "")
        self._key = ticket.key if ticket else caller.mark

    @contextmanager
    def subscribed(self, *more_channels: str) -> Iterator[Subscriber]:
        """Listen to the match, and for the end of the key or player's token that let them in."""
        runtime = self.request.runtime
        channel = repository.channel(runtime.store, self.request.match_id)
        with runtime.signals.subscribe(channel, *more_channels) as subscriber:
            if not self._key:
                yield subscriber
                return

            def on_end() -> None:
                self._key_ended = True
                subscriber.put(None)

            with key_watch(runtime).watching(self._app, self._key, on_end):
                yield subscriber

    def see(self, match: AnyMatch, now: int) -> Snapshot:
        """A ticket need only be good at the start, but its seat's token must stay the same."""
        if self._key_ended:
            raise Refusal("invalid_token", "This key or token has been ended.")
        if self._viewer.guest is not None:
            guest = match.guests.get(self._viewer.guest)
            is_theirs = guest and (guest.player_id or not self._is_a_player)
            if not (guest and is_theirs and self._token in (None, guest.token)):
                raise Refusal("invalid_token", "This seat has been left, or its token reissued.")
        return Snapshot(match, self._viewer, match.time(now))

    def load(self) -> Snapshot:
        runtime, match_id = self.request.runtime, self.request.match_id
        return transaction.run(runtime, match_id, lambda txn: self.see(txn.match, txn.now))


def long_poll(request: MatchRequest, snapshot: Snapshot, after: int, seconds: float) -> Snapshot:
    """Return the match once its version is past `after`, or as it is when the time is up."""
    runtime, watcher = request.runtime, Watcher(request, snapshot)
    give_up = time.monotonic() + seconds
    with watcher.subscribed() as subscriber:
        while snapshot.match.table.version <= after and not runtime.stopping.is_set():
            if (left := give_up - time.monotonic()) <= 0:
                break
            messages = subscriber.wait(min(left, _seconds_to_deadline(snapshot)))
            latest = _published(messages[-1]) if messages and messages[-1] else None
            if latest and latest.match.table.version >= snapshot.match.table.version:
                snapshot = watcher.see(latest.match, latest.now)
            else:
                snapshot = watcher.load()
    return snapshot


class Follower:
    """One stream. It keeps no copy of its match, since there may be thousands."""

    def __init__(
        self,
        request: MatchRequest,
        first: Snapshot,
        after: int,
        with_views: bool,
        companion: Companion | None = None,
    ) -> None:
        self._watcher, self._after, self._wants_views = Watcher(request, first), after, with_views
        self._load_at, self._viewed, self._companion = 0.0, 0, companion
        self.over = False

    def updates(self, heartbeat: float) -> Iterator[Update]:
        """Yield until the match or the process ends. Raises Refusal if the caller is put out."""
        runtime = self._watcher.request.runtime
        more_channels = [self._companion.channel] if self._companion else []
        with self._watcher.subscribed(*more_channels) as subscriber:
            while not (self.over or runtime.stopping.is_set()):
                messages = subscriber.wait(min(heartbeat, self._load_at - time.monotonic()))
                try:
                    if update := self._from_signals(messages):
                        yield update
                    else:
                        yield from self._from_store()
                except StoreUnavailable:
                    # An EventSource would give up for good on the 503 that met its return.
                    self._load_at = time.monotonic() + 1
                    yield Update([])
                update = messages = None  # type: ignore[assignment]

    def _from_signals(self, messages: list[bytes | None]) -> Update | None:
        """Return what these commits tell, or None if the match must be loaded."""
        if time.monotonic() >= self._load_at:
            return None
        after, events, snapshot = self._after, [], None
        for message in messages:
            commit = _published(message) if message else None
            if commit is None or commit.after > after:
                return None
            if commit.match.table.version > after:
                snapshot = self._watcher.see(commit.match, commit.now)
                entries = enumerate(commit.entries, commit.after + 1)
                events += views.events(snapshot, (each for each in entries if each[0] > after))
                after = commit.match.table.version
        self._after = after
        return self._reached(snapshot, events) if snapshot else Update([])

    def _from_store(self) -> Iterator[Update]:
        snapshot = self._watcher.load()
        store, match = self._watcher.request.runtime.store, snapshot.match
        while True:
            until = max(self._after, min(self._after + _PAGE, match.table.version))
            entries = repository.read_log(store, match.id, self._after, until)
            events = views.events(snapshot, entries)
            self._after = until
            if until >= match.table.version:
                break
            yield Update(events)
        self._load_at = time.monotonic() + _RECHECK_SECONDS * random.uniform(0.5, 1)
        news = list(self._companion.news(snapshot)) if self._companion else ()
        yield self._reached(snapshot, events)._replace(named=news)

    def _reached(self, snapshot: Snapshot, events: list[dict[str, Any]]) -> Update:
        table = snapshot.match.table
        self._load_at = min(self._load_at, time.monotonic() + _seconds_to_deadline(snapshot))
        unseen = self._wants_views and table.version != self._viewed
        self.over, self._viewed = table.over and not self._companion, table.version
        return Update(events, snapshot if unseen else None)


def _seconds_to_deadline(snapshot: Snapshot) -> float:
    deadline = snapshot.match.table.deadline
    if deadline is None or snapshot.match.next_deadline is None:
        return float("inf")
    return max(deadline - snapshot.at, 0) / 1000 + _GRACE_SECONDS * random.uniform(1, 2)

"""Following one player across their matches."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from msgspec.structs import replace

from service.auth.callers import Caller
from service.auth.key_watch import key_watch
from service.errors import Refusal
from service.matches import indexes, lists
from service.matches.engine.record import AnyMatch
from service.players import notices, results
from service.players.notices import NOTICE, PlayerEvent
from service.runtime import Runtime
from service.storage import health, listings
from service.storage.servers import StoreUnavailable
from service.storage.signals import Subscriber
from service.storage.sql.database import DatabaseUnavailable

MAX_CAUGHT_UP = 200
"""How many turns, newest matches and results a stream looks at when it opens or resumes."""

# A commit is stamped a little before it is made, so one may land behind the last event seen.
_OVERLAP_MS = 2000


class PlayerFollower:
    def __init__(self, runtime: Runtime, caller: Caller, player_id: str) -> None:
        self._runtime, self._caller, self._player_id = runtime, caller, player_id
        self._app, self._ended = caller.acting_app, False
        self._opened = health.now(runtime.store)
        self._sent: deque[tuple[object, ...]] = deque(maxlen=3 * MAX_CAUGHT_UP)

    def events(self, after: int, heartbeat: float) -> Iterator[list[PlayerEvent]]:
        """Yield what waits for the player, and then what happens. An empty list is a heartbeat."""
        since, is_behind = after - _OVERLAP_MS if after else self._opened, True
        with self._subscribed() as subscriber:
            while not self._runtime.stopping.is_set():
                messages = self._wait(subscriber, min(heartbeat, 1) if is_behind else heartbeat)
                found = [NOTICE.unpack(message) for message in messages if message]
                if is_behind := is_behind or None in messages:
                    with suppress(StoreUnavailable):
                        found, is_behind = self._missed(since) + found, False
                if found and not is_behind:
                    since = max(since, *(each.id - _OVERLAP_MS for each in found))
                yield [each for each in found if self._is_new(each)]

    def poll(self, after: int, seconds: float) -> list[PlayerEvent]:
        """Return the events that follow `after`, as soon as there are any or the time is up."""
        give_up = time.monotonic() + seconds
        since = after or self._opened
        with self._subscribed() as subscriber:
            while not (found := [each for each in self._missed(since) if each.id > after]):
                if (left := give_up - time.monotonic()) <= 0 or self._runtime.stopping.is_set():
                    break
                if told := [NOTICE.unpack(each) for each in self._wait(subscriber, left) if each]:
                    return told
        return found

    @contextmanager
    def _subscribed(self) -> Iterator[Subscriber]:
        runtime = self._runtime
        with ExitStack() as stack:
            channels = notices.channels(runtime.store, self._app, self._player_id)
            subscriber = stack.enter_context(runtime.signals.subscribe(*channels))

            def on_end() -> None:
                self._ended = True
                subscriber.put(None)

            stack.enter_context(key_watch(runtime).watching(self._app, self._caller.mark, on_end))
            yield subscriber

    def _wait(self, subscriber: Subscriber, seconds: float) -> list[bytes | None]:
        messages = subscriber.wait(seconds)
        if self._ended:
            raise Refusal("invalid_token", "This key or token has been ended.")
        return messages

    def _is_new(self, event: PlayerEvent) -> bool:
        about = event.match_id, event.seek_id, event.tournament_id, event.round, event.message_id
        mark = event.type, *about, event.version if event.wanted else None
        is_new = mark not in self._sent
        self._sent.extend([mark] * is_new)
        return is_new

    def _missed(self, since: int) -> list[PlayerEvent]:
        """Work out from what is stored: all that waits now, and what began or ended `since`."""
        runtime, whose = self._runtime, (self._app, self._player_id)
        waiting = listings.soonest(runtime.store, indexes.inbox(*whose), (0, ""), MAX_CAUGHT_UP)
        newest = listings.newest(runtime.store, indexes.of_player(*whose), None, MAX_CAUGHT_UP)
        matches = lists.load_each(runtime, list({*(each for _, each in waiting), *newest}))
        found = [each for match in matches if match for each in self._about(match, since)]
        if runtime.database.is_configured:
            with suppress(DatabaseUnavailable):
                found += runtime.database.read(
                    lambda sql: results.notices_since(sql, *whose, since, MAX_CAUGHT_UP)
                )
        return sorted(found, key=lambda event: event.id)

    def _about(self, match: AnyMatch, since: int) -> Iterator[PlayerEvent]:
        table = match.table
        if (seat := table.seat_of(match.guest_of(self._player_id))) is None:
            return
        if table.over and (match.ended or match.touched) > since:
            yield notices.about(match, "match_ended", seat)
        elif not table.over and table.state is not None and match.created > since:
            yield replace(notices.about(match, "match_started", seat), id=match.created)
        if asked := indexes.awaited(match).get(seat):
            kind = "invited" if table.status == "waiting" else "your_turn"
            yield notices.about(match, kind, seat, asked)

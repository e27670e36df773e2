"""What a commit owes to its app's webhooks. All of it is what a spectator would see."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from service import times
from service.apps.deliveries import Owed
from service.apps.webhooks import Subscription
from service.games.shapes import Shape, Time
from service.matches import events, indexes, log, packing
from service.matches.draft import Draft
from service.matches.placeholders import ShownEvent
from service.store import formats
from service.store.store import Store

YOUR_TURN = "your_turn"


class YourTurn(Shape, frozen=True):
    """Enough for a push notification. The name and id are null once erased."""

    match_id: str
    game: str
    version: int
    seat: int
    wanted: str
    deadline: Time | None
    name: str | None = None
    player_id: str | None = None


class YourTurnMessage(Shape, frozen=True):
    """The table has a new question for a person."""

    type: Literal["your_turn"]
    timestamp: Time
    data: YourTurn


class MatchEvent(Shape, frozen=True):
    """An event, as a spectator sees it."""

    match_id: str
    game: str
    event: ShownEvent


class EventMessage(Shape, frozen=True):
    """Something happened in a match."""

    type: Annotated[str, Meta(description="The event's type.")]
    timestamp: Time
    data: MatchEvent


def types() -> list[str]:
    return [YOUR_TURN, *map(events.type_of, events.every_shape())]


def owed(draft: Draft, packed: list[bytes]) -> Iterator[Owed]:
    assert draft.loaded.subscriptions
    subscriptions = formats.unpack(draft.loaded.subscriptions, list[Subscription])
    for kind, data, guest in (*_events(draft, packed), *_turns(draft)):
        for each in subscriptions:
            if each.wants(kind):
                plain, now = msgspec.to_builtins(data), draft.now
                yield Owed(draft.match.app, each.webhook, kind, now, plain, guest, due=now)


def _events(draft: Draft, packed: list[bytes]) -> Iterator[tuple[str, Shape, None]]:
    match = draft.match
    for number, entry in log.unpacked(packed, match.table.version - len(packed)):
        yield entry.event["type"], MatchEvent(match.id, match.game, entry.shown(number, None)), None


def _turns(draft: Draft) -> Iterator[tuple[str, Shape, int | None]]:
    match = draft.match
    earlier = draft.before.table.questions if draft.before else ()
    known = {(asked.name, seat) for asked in earlier for seat in asked.seats}
    for seat in indexes.turns(match):
        new = [q for q in match.table.questions if seat in q.seats and (q.name, seat) not in known]
        if new:
            asked = min(new, key=indexes.urgency)
            deadline = times.shown_if_any(asked.due)
            turn = YourTurn(match.id, match.game, match.table.version, seat, asked.wanted, deadline)
            yield YOUR_TURN, turn, match.table.seats[seat].guest


def message(store: Store, delivery: Owed) -> bytes:
    """The body to send. A name is looked up now, in case it has been erased since."""
    data: dict[str, Any] = delivery.data
    if delivery.guest is not None:
        loaded = store.matches.load(data["match_id"])
        match = loaded.record and packing.unpacked(loaded.game, loaded.record)
        if match and (guest := match.guests.get(delivery.guest)):
            data = {**data, "name": guest.name, "player_id": guest.player_id}
    timestamp = times.shown(delivery.created)
    return msgspec.json.encode({"type": delivery.type, "timestamp": timestamp, "data": data})

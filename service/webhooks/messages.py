"""The messages that webhooks get. They hold no more of play than a spectator sees."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from service import times
from service.games.contract import Withheld
from service.games.registry import GAMES
from service.games.shapes import MAX_SEATS, Shape, Time
from service.matches import views
from service.matches.engine import events
from service.matches.engine.placeholders import ShownEvent
from service.storage.store import Store
from service.webhooks import remnants
from service.webhooks.repository import DeliveryRecord

YOUR_TURN, TURN_EXPIRING = "your_turn", "turn_expiring"
INVITED, MATCH_REMOVED = "invited", "match_removed"
RULING_WANTED = "ruling_wanted"


class AboutAMatch(Shape, frozen=True):
    """What every message has. It is read when the message is sent, so an erasure is honoured."""

    match_id: str
    game: str
    sandbox: bool
    metadata: dict[str, str]
    seats: list[views.SeatView]


class AboutASeat(AboutAMatch, frozen=True):
    """A person's seat in a match. The name and id are null once erased."""

    version: int
    seat: int
    name: str | None
    player_id: str | None


class YourTurn(AboutASeat, frozen=True):
    """Enough for a push notification. The name and id are null once erased."""

    wanted: str
    deadline: Time | None


class MatchEvent(AboutAMatch, frozen=True):
    """An event, as a spectator sees it."""

    event: ShownEvent


class RemovedMatch(AboutAMatch, frozen=True):
    """A match that can no longer be read."""

    reason: Annotated[str, Meta(description="`deleted` or `expired`.")]
    status: Annotated[str, Meta(description="Its status when it was removed.")]


class WantedRuling(AboutAMatch, frozen=True):
    """A vote that the app is to decide. The match's view has the entry and all that was said."""

    version: int
    vote: str
    entry: str
    deadline: Time


class RulingWantedMessage(Shape, frozen=True):
    """A vote waits for the app as its umpire. It may be sent again after a defence."""

    type: Literal["ruling_wanted"]
    timestamp: Time
    data: WantedRuling


class YourTurnMessage(Shape, frozen=True):
    """The table has a new question for a person."""

    type: Literal["your_turn"]
    timestamp: Time
    data: YourTurn


class TurnExpiringMessage(Shape, frozen=True):
    """A person's time will soon run out."""

    type: Literal["turn_expiring"]
    timestamp: Time
    data: YourTurn


class InvitedMessage(Shape, frozen=True):
    """A match waits for a person to accept, or to accept again since its options have changed."""

    type: Literal["invited"]
    timestamp: Time
    data: AboutASeat


class MatchRemovedMessage(Shape, frozen=True):
    """A match has expired, or has been deleted."""

    type: Literal["match_removed"]
    timestamp: Time
    data: RemovedMatch


class EventMessage(Shape, frozen=True):
    """Something happened in a match."""

    type: Annotated[str, Meta(description="The event's type.")]
    timestamp: Time
    data: MatchEvent


def types() -> list[str]:
    own = [YOUR_TURN, TURN_EXPIRING, INVITED, MATCH_REMOVED, RULING_WANTED]
    return [*own, *map(events.type_of, events.every_shape())]


def body(store: Store, delivery: DeliveryRecord) -> bytes:
    """Return the JSON to send: what the delivery holds, and what the match now says of itself."""
    data: dict[str, Any] = dict(delivery.data)
    match = remnants.match_or_remnant(store, data["match_id"], data["game"])
    data["sandbox"] = bool(match and match.clock)
    data["metadata"] = match.terms.metadata if match else {}
    data["seats"] = views.seats(match, None, owner=True) if match else []
    if delivery.guest is not None:
        guest = match.guests.get(delivery.guest) if match else None
        data |= {"name": guest and guest.name, "player_id": guest and guest.player_id}
    # With no trace of the match left, any seat may have been hidden.
    withheld = match.withheld_from(None) if match else Withheld(frozenset(range(MAX_SEATS)), None)
    if withheld and "event" in data:
        data["event"] = GAMES[data["game"]].withheld_event(None, data["event"], withheld)
    timestamp = times.shown(delivery.created)
    return msgspec.json.encode({"type": delivery.type, "timestamp": timestamp, "data": data})

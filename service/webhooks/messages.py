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
from service.runtime import Runtime
from service.storage.store import Store
from service.webhooks import remnants
from service.webhooks.repository import DeliveryRecord

YOUR_TURN, TURN_EXPIRING = "your_turn", "turn_expiring"
INVITED, MATCH_REMOVED = "invited", "match_removed"
RULING_WANTED, MESSAGE_REPORTED = "ruling_wanted", "message_reported"
SEEK_ENDED = "seek_ended"
TOURNAMENT_ROUND, TOURNAMENT_ENDED = "tournament_round", "tournament_ended"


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


class Report(AboutAMatch, frozen=True):
    """A message in a match's chat that a seat objects to."""

    message_id: int
    seat: Annotated[int, Meta(description="The author's.")]
    reported_by: int
    reason: str
    text: Annotated[str | None, Meta(description="Null if it has been removed since.")]


class ReportMessage(Shape, frozen=True):
    """A player has reported a message."""

    type: Literal["message_reported"]
    timestamp: Time
    data: Report


class EndedSeek(Shape, frozen=True):
    """A seek that no longer waits."""

    seek_id: str
    game: str
    status: Annotated[str, Meta(description="`paired`, `cancelled` or `expired`.")]
    match_id: str | None
    player_id: Annotated[str | None, Meta(description="Null once erased.")]


class SeekEndedMessage(Shape, frozen=True):
    """A seek has been paired or cancelled, or has expired."""

    type: Literal["seek_ended"]
    timestamp: Time
    data: EndedSeek


class TournamentNews(Shape, frozen=True):
    """How far a tournament has come. Read it for the tables and the standings."""

    tournament_id: str
    game: str
    status: str
    round: Annotated[int, Meta(description="The latest to have been paired, from 1.")]


class TournamentRoundMessage(Shape, frozen=True):
    """A tournament's round has been paired, and its matches have started."""

    type: Literal["tournament_round"]
    timestamp: Time
    data: TournamentNews


class TournamentEndedMessage(Shape, frozen=True):
    """A tournament has finished, with its standings settled, or has been cancelled."""

    type: Literal["tournament_ended"]
    timestamp: Time
    data: TournamentNews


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
    own = [YOUR_TURN, TURN_EXPIRING, INVITED, MATCH_REMOVED, RULING_WANTED, MESSAGE_REPORTED]
    own += [SEEK_ENDED, TOURNAMENT_ROUND, TOURNAMENT_ENDED]
    return [*own, *map(events.type_of, events.every_shape())]


def body(runtime: Runtime, delivery: DeliveryRecord) -> bytes:
    """Return the JSON to send: what the delivery holds, and what its subject now says of itself."""
    data: dict[str, Any] = dict(delivery.data)
    if delivery.type not in (SEEK_ENDED, TOURNAMENT_ROUND, TOURNAMENT_ENDED):
        _add_the_match(runtime.store, delivery, data)
    for kind in runtime.task_kinds.values():
        if kind.on_send:
            data |= kind.on_send(runtime, delivery.type, data)
    timestamp = times.shown(delivery.created)
    return msgspec.json.encode({"type": delivery.type, "timestamp": timestamp, "data": data})


def _add_the_match(store: Store, delivery: DeliveryRecord, data: dict[str, Any]) -> None:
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

"""What a request for events may say, and what it gets."""

from typing import Annotated

from marshmallow import validate
from msgspec import Meta

from service.games.shapes import Shape, Time
from service.http.fields import QueryFlag, described, limit, optional
from service.matches.engine.placeholders import ShownEvent
from service.matches.schemas import WaitQuery, version_field

MAX_EVENTS = 10_000


class EventsQuery(WaitQuery):
    after = version_field("The last event that you have.", default=0)
    limit = limit(MAX_EVENTS, MAX_EVENTS)
    views = QueryFlag(
        load_default=False, metadata=described("In a stream, send the view after each change.")
    )
    chat = QueryFlag(load_default=False, metadata=described("In a stream, send the chat too."))
    chat_after = version_field("The last chat message that you have.", default=0)
    ticket = optional("Instead of a token, for an `EventSource`.", validate.Length(1, 100))


class EventPage(Shape, frozen=True):
    """Events in order, with no gap. One that is secret keeps its number, and loses its secret."""

    events: list[ShownEvent]
    version: Annotated[int, Meta(description="The match's. If the last `id` is lower, ask again.")]


class Ticket(Shape, frozen=True):
    """Lets an `EventSource` read what the caller may. It cannot act."""

    ticket: str
    url: Annotated[str, Meta(description="The stream's path, or its public URL, with the ticket.")]
    expires_at: Annotated[Time, Meta(description="A stream that is open by then stays open.")]

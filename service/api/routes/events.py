"""A match's numbered events."""

from typing import Annotated

from flask import Response
from msgspec import Meta

from service import times
from service.api import answers, queries, streams
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.apps.idempotency import once
from service.games.shapes import Shape, Time
from service.matches import access, log, tickets
from service.matches.placeholders import ShownEvent
from service.refusals import invalid

routes = Routes("events", "A match's numbered events: as a list, a long-poll or a stream.")


class EventPage(Shape, frozen=True):
    """Events in order, with no gap. One that is secret keeps its number, and loses its secret."""

    events: list[ShownEvent]
    version: Annotated[int, Meta(description="The match's. If the last `id` is lower, ask again.")]


class Ticket(Shape, frozen=True):
    """Lets an `EventSource` read what the caller may. It cannot act."""

    ticket: str
    url: Annotated[str, Meta(description="The path of the stream, with the ticket.")]
    expires_at: Annotated[Time, Meta(description="A stream that is open by then stays open.")]


@routes.operation(
    "GET /v1/matches/<match_id>/events",
    "anyone",
    Answer(200, "The events.", EventPage, (streams.EVENT_STREAM,)),
    Answer(204, "To a stream that resumes: the match has ended, and you have every event."),
    query=queries.EventsQuery(),
    headers=["Last-Event-ID"],
)
def list_events(ask: Ask, match_id: str) -> Response:
    """Read or follow a match's events

    With `Accept: text/event-stream`, each event is an unnamed message with its `id`. A comment
    comes at least every 15 seconds. With `views=true`, a message named `view` follows each change.
    The last message is named `end`, with a `reason`: `match_over`, or the code of a refusal. A
    stream that closes without it is to be resumed, with `Last-Event-ID`.
    """
    ask.caller = ask.caller._replace(ticket=ask.query["ticket"])
    visit, after = ask.visit(match_id), _after(ask)
    glimpse = visit.look()
    if streams.EVENT_STREAM in ask.header("ACCEPT") and ask.environ["REQUEST_METHOD"] == "GET":
        return streams.stream(ask, visit, glimpse, after)
    glimpse = streams.long_poll(ask, visit, glimpse, after)
    version, seat = glimpse.match.table.version, glimpse.seat
    entries = log.read(ask.parlour.store, match_id, after, min(version, after + ask.query["limit"]))
    return answers.json(EventPage([entry.shown(n, seat) for n, entry in entries], version))


def _after(ask: Ask) -> int:
    """An EventSource comes back to its first URL, so the header wins."""
    resumed = ask.header("LAST_EVENT_ID")
    if resumed and not (resumed.isascii() and resumed.isdecimal() and len(resumed) <= 10):
        raise invalid("Last-Event-ID", "Give the `id` of the last event that you have.")
    return int(resumed or ask.query["after"])


@routes.operation(
    "POST /v1/matches/<match_id>/tickets", "seat or app", Answer(201, "The ticket.", Ticket)
)
def create_ticket(ask: Ask, match_id: str) -> Response:
    """Get a ticket for an EventSource

    A browser's `EventSource` cannot set headers, and a token must not go in a URL.
    """
    match, viewer, _ = ask.visit(match_id).look(access.a_seat_or_the_app)
    expires = once(ask.parlour.store, ask.attempt, lambda now: None) + tickets.LIFE_MS
    ticket = tickets.issue(match, viewer.guest, expires)
    url = f"/v1/matches/{match_id}/events?ticket={ticket}"
    return answers.json(Ticket(ticket, url, times.shown(expires)), 201)

"""A match's numbered events."""

from typing import Any

from flask import Response

from service import times
from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.chat.service import InAStream
from service.events.schemas import EventPage, EventsQuery, Ticket
from service.http import context, streams
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import repository, tickets, transaction, views
from service.matches.access import MatchRequest, Snapshot

blp = Blueprint(
    "events", __name__, description="A match's numbered events: as a list, a long-poll or a stream."
)


@blp.get("/v1/matches/<match_id>/events")
@allow(Role.ANYONE, deferred=True)
@blp.arguments(EventsQuery(), location="query")
@blp.response(200, struct(EventPage), description="The events.")
@blp.alt_response(
    204, description="To a stream that resumes: the match has ended, and you have every event."
)
@describe(["chat_off"], headers=["Last-Event-ID"], media=[streams.EVENT_STREAM])
def list_events(query: dict[str, Any], match_id: str) -> Response:
    """Read or follow a match's events

    With `Accept: text/event-stream`, each event is an unnamed message with its `id`. A comment
    comes at least every 15 seconds. With `views=true`, a message named `view` follows each change.
    The last message is named `end`, with a `reason`: `match_over`, or the code of a refusal. A
    stream that closes without it is to be resumed, with `Last-Event-ID`.

    With `chat=true` it has messages named `chat` and `chat_removed` too, and outlasts play.
    """
    after = streams.last_event_id(query["after"])
    caller = context.caller()._replace(ticket=query["ticket"])
    asked = MatchRequest(context.runtime(), caller, match_id)
    snapshot = transaction.read(asked)
    if streams.is_wanted():
        store, chat_after = asked.runtime.store, query["chat_after"]
        chat = InAStream(store, snapshot, chat_after) if query["chat"] else None
        response = streams.stream(asked, snapshot, after, query["views"], chat)
    else:
        response = _page(asked, snapshot, after, query)
    response.headers.add("Vary", "Accept, Authorization, Last-Event-ID, Parlour-Seat, Parlour-View")
    return response


def _page(asked: MatchRequest, snapshot: Snapshot, after: int, query: dict[str, Any]) -> Response:
    snapshot = streams.long_poll(asked, snapshot, after, query["wait"])
    version = snapshot.match.table.version
    until = min(version, after + query["limit"])
    entries = repository.read_log(asked.runtime.store, asked.match_id, after, until)
    return respond(EventPage(views.events(snapshot, entries), version))


@blp.post("/v1/matches/<match_id>/tickets")
@allow(Role.SEAT_OR_APP)
@blp.response(201, struct(Ticket), description="The ticket.")
def create_ticket(match_id: str) -> Response:
    """Get a ticket for an EventSource

    A browser's `EventSource` cannot set headers, and a token must not go in a URL.
    """
    asked = context.match_request(match_id)
    match, viewer, _ = transaction.read(asked)
    asked.check_version(match)
    expires = run_once(asked.runtime.store, asked.key, lambda now: None) + tickets.LIFE_MS
    ticket = tickets.sign(match, tickets.Ticket(viewer.guest, expires, asked.caller.mark))
    url = context.public_url(f"/v1/matches/{match_id}/events?ticket={ticket}")
    return respond(Ticket(ticket, url, times.shown(expires)), 201)

"""Following changes over HTTP: server-sent events, and long-polls."""

import socket
from collections.abc import Callable, Iterator
from typing import TypeVar

from flask import Response, request

from service.errors import Refusal, invalid
from service.games.sealed import encode
from service.http import context
from service.http.capacity import Capacity
from service.http.routing import JSON, respond
from service.matches import following, views
from service.matches.access import MatchRequest, Snapshot
from service.matches.following import Companion, Follower, Update

T = TypeVar("T")

EVENT_STREAM, HEARTBEAT = "text/event-stream", b": heartbeat\n\n"
_SEND_BUFFER = 64 * 1024


def is_wanted() -> bool:
    """Return whether `Accept` names an event stream, and ranks it no lower than JSON."""
    ranked = {kind.partition(";")[0].lower(): rank for kind, rank in request.accept_mimetypes}
    return request.method == "GET" and ranked.get(EVENT_STREAM, 0) >= max(ranked.get(JSON, 0), 1e-9)


def long_poll(asked: MatchRequest, snapshot: Snapshot, after: int, seconds: float) -> Snapshot:
    """Return the match once its version is past `after`, or as it is when the time is up."""
    if snapshot.match.table.version > after or not seconds:
        return snapshot
    return wait(seconds, lambda left: following.long_poll(asked, snapshot, after, left))


def wait(seconds: float, waiting: Callable[[float], T]) -> T:
    """Count the request as a long-poll while it waits, for no longer than is allowed."""
    state = context.state()
    state.long_poll, capacity = True, state.capacity
    capacity.check_room_for_stream()
    seconds = min(seconds, state.runtime.settings.longest_wait_seconds)
    with capacity.streaming():
        return capacity.wait_for(lambda: waiting(seconds))


def last_event_id(in_query: int) -> int:
    """Prefer `Last-Event-ID` to the query, since an EventSource comes back to its first URL."""
    resumed = request.headers.get("Last-Event-ID")
    if resumed and not (resumed.isascii() and resumed.isdecimal() and len(resumed) <= 15):
        raise invalid("Last-Event-ID", "Give the `id` of the last event that you have.")
    return int(resumed or in_query)


def stream(
    asked: MatchRequest,
    snapshot: Snapshot,
    after: int,
    with_views: bool,
    companion: Companion | None,
) -> Response:
    table, heartbeat = snapshot.match.table, asked.runtime.settings.heartbeat_seconds
    has_all = table.over and after >= table.version and not companion
    if has_all and request.headers.get("Last-Event-ID"):
        return respond(None)  # The one answer that stops an EventSource coming back.
    # An EventSource that will get no event must still come back with an id, to be told to stop.
    last_id = b"id: %d\n\n" % after if after >= table.version + (not table.over) else b""
    return event_stream(
        _of_a_match(Follower(asked, snapshot, after, with_views, companion), heartbeat, last_id)
    )


def event_stream(frames: Iterator[bytes]) -> Response:
    """Answer with server-sent events. A refusal from `frames` becomes the last message."""
    state = context.state()
    state.capacity.check_room_for_stream()
    if connection := request.environ.get("gunicorn.socket"):
        # A reader that lets this much go unread for this long is dropped, and can resume.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        connection.settimeout(2 * state.runtime.settings.heartbeat_seconds)
    body = _counted(frames, state.capacity)
    return Response(body, 200, [("X-Accel-Buffering", "no")], content_type=EVENT_STREAM)


def _counted(frames: Iterator[bytes], capacity: Capacity) -> Iterator[bytes]:
    with capacity.streaming():
        yield b"retry: 1000\n\n"
        try:
            yield from frames
        except Refusal as refusal:
            if refusal.retry_after is None:
                yield _named("end", encode({"reason": refusal.code}))


def _of_a_match(follower: Follower, heartbeat: float, last_id: bytes) -> Iterator[bytes]:
    yield from map(_framed, follower.updates(heartbeat))
    over = _named("end", encode({"reason": "match_over"}))
    yield last_id + over if follower.over else b": restarting\n\n"


def message(number: int, data: object) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (number, encode(data))


def _framed(update: Update) -> bytes:
    frames = [message(each["id"], each) for each in update.events]
    if update.snapshot:
        frames.append(_named("view", views.encoded(update.snapshot)))
    frames += (_named(name, encode(data)) for name, data in update.named)
    return b"".join(frames) or HEARTBEAT


def _named(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)

"""Following a match over HTTP: server-sent events, and long-polls."""

import socket
from collections.abc import Iterator

from flask import Response, request

from service.errors import Refusal
from service.games.sealed import encode
from service.http import context
from service.http.capacity import Capacity
from service.http.routing import JSON, respond
from service.matches import following, views
from service.matches.access import MatchRequest, Snapshot
from service.matches.following import Follower, Update

EVENT_STREAM = "text/event-stream"
_SEND_BUFFER = 64 * 1024


def is_wanted() -> bool:
    """Return whether `Accept` names an event stream, and ranks it no lower than JSON."""
    ranked = {kind.partition(";")[0].lower(): rank for kind, rank in request.accept_mimetypes}
    return request.method == "GET" and ranked.get(EVENT_STREAM, 0) >= max(ranked.get(JSON, 0), 1e-9)


def long_poll(asked: MatchRequest, snapshot: Snapshot, after: int, seconds: float) -> Snapshot:
    """Return the match once its version is past `after`, or as it is when the time is up."""
    if snapshot.match.table.version > after or not seconds:
        return snapshot
    state, seconds = context.state(), min(seconds, asked.runtime.settings.longest_wait_seconds)
    state.long_poll, capacity = True, state.capacity
    capacity.check_room_for_stream()
    with capacity.streaming():
        return capacity.wait_for(lambda: following.long_poll(asked, snapshot, after, seconds))


def stream(asked: MatchRequest, snapshot: Snapshot, after: int, with_views: bool) -> Response:
    table, capacity = snapshot.match.table, context.state().capacity
    if table.over and after >= table.version and request.headers.get("Last-Event-ID"):
        return respond(None)  # The one answer that stops an EventSource coming back.
    capacity.check_room_for_stream()
    heartbeat = asked.runtime.settings.heartbeat_seconds
    if connection := request.environ.get("gunicorn.socket"):
        # A reader that lets this much go unread for this long is dropped, and can resume.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        connection.settimeout(2 * heartbeat)
    # An EventSource that will get no event must still come back with an id, to be told to stop.
    last_id = b"id: %d\n\n" % after if after >= table.version + (not table.over) else b""
    frames = _frames(Follower(asked, snapshot, after, with_views), capacity, heartbeat, last_id)
    return Response(frames, 200, [("X-Accel-Buffering", "no")], content_type=EVENT_STREAM)


def _frames(
    follower: Follower, capacity: Capacity, heartbeat: float, last_id: bytes
) -> Iterator[bytes]:
    with capacity.streaming():
        yield b"retry: 1000\n\n"
        try:
            yield from map(_framed, follower.updates(heartbeat))
        except Refusal as refusal:
            if refusal.retry_after is None:
                yield _named("end", encode({"reason": refusal.code}))
        else:
            over = _named("end", encode({"reason": "match_over"}))
            yield last_id + over if follower.over else b": restarting\n\n"


def _framed(update: Update) -> bytes:
    frames = [b"id: %d\ndata: %b\n\n" % (each["id"], encode(each)) for each in update.events]
    if update.snapshot:
        frames.append(_named("view", views.encoded(update.snapshot)))
    return b"".join(frames) or b": heartbeat\n\n"


def _named(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)

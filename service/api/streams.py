"""Following a match over HTTP: server-sent events, and long-polls."""

import socket
from collections.abc import Iterator

from flask import Response

from service.api import answers
from service.api.ask import Ask
from service.api.load import Load
from service.games.sealed import encode
from service.matches import following, views
from service.matches.following import Follower, News
from service.matches.visits import Glimpse, Visit
from service.refusals import Refusal

EVENT_STREAM = "text/event-stream"
_SEND_BUFFER = 64 * 1024


def long_poll(ask: Ask, visit: Visit, glimpse: Glimpse, after: int) -> Glimpse:
    if glimpse.match.table.version > after or not ask.query["wait"]:
        return glimpse
    ask.environ["parlour.waited"] = True
    with ask.load.long_polling():
        return following.long_poll(visit, glimpse, after, ask.query["wait"])


def stream(ask: Ask, visit: Visit, glimpse: Glimpse, after: int) -> Response:
    table = glimpse.match.table
    if table.over and after >= table.version and ask.header("LAST_EVENT_ID"):
        return answers.nothing()  # The one answer that stops an EventSource coming back.
    ask.load.check_room_for_follower()
    heartbeat = ask.parlour.settings.heartbeat_seconds
    # A reader that lets this much go unread for this long is dropped, and can resume.
    connection = ask.environ["gunicorn.socket"]
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    connection.settimeout(2 * heartbeat)
    frames = _frames(Follower(visit, glimpse, after, ask.query["views"]), ask.load, heartbeat)
    return Response(frames, 200, [("X-Accel-Buffering", "no")], content_type=EVENT_STREAM)


def _frames(follower: Follower, load: Load, heartbeat: float) -> Iterator[bytes]:
    with load.following():
        yield b"retry: 1000\n\n"
        try:
            yield from map(_framed, follower.news(heartbeat))
        except Refusal as refusal:
            if refusal.retry_after is None:
                yield _named("end", {"reason": refusal.code})
        else:
            yield _named("end", {"reason": "match_over"}) if follower.over else b": restarting\n\n"


def _framed(news: News) -> bytes:
    frames = [b"id: %d\ndata: %b\n\n" % (each["id"], encode(each)) for each in news.events]
    if news.glimpse:
        frames.append(_named("view", views.view(news.glimpse)))
    return b"".join(frames) or b": heartbeat\n\n"


def _named(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), encode(data))

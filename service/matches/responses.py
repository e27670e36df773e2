"""Answering with a match: its view or a picture of it, with its ETag."""

from functools import lru_cache

from flask import Response, request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from service import times
from service.games.pictures import frames
from service.games.pictures.lettering import counted
from service.games.pictures.scene import AnyScene, Scene, Sitter
from service.games.sealed import encode
from service.http import context
from service.http.routing import JSON
from service.matches import repository, views
from service.matches.access import Snapshot
from service.storage.store import Store

PICTURES = {"text": "text/plain", "svg": "image/svg+xml"}

_VARY = ("Vary", "Accept, Authorization, Parlour-Seat, Parlour-View")
INERT = ("Content-Security-Policy", "default-src 'none'; sandbox")


def match(
    snapshot: Snapshot, status: int = 200, shape: type[views.Match] = views.Match, *more: object
) -> Response:
    """Answer with the view as JSON. `more` fills the fields that `shape` adds."""
    headers = [("ETag", _etag(snapshot)), *_about(snapshot)]
    if status == 201:
        headers.append(("Location", context.public_url(f"/v1/matches/{snapshot.match.id}")))
    body = encode(views.view(snapshot, shape, *more))
    return Response(body + b"\n", status, headers, content_type=JSON)


def view(
    snapshot: Snapshot, form: str | None, held: str = "", present: int | None = None
) -> Response:
    """Answer in the form that was asked for, or with a 304 if its ETag is among those `held`.

    A view of the past shows today's names, so its ETag also holds the `present` version.
    """
    form = form or accepted_form()
    marks = "" if form == "json" else f"-{form}"
    tag = _etag(snapshot, marks if present is None else f"{marks}-of{present}")
    headers = [("ETag", tag), *_about(snapshot)]
    if tag in held or held == "*":
        return Response(None, 304, headers)
    if form == "json":
        return Response(views.encoded(snapshot) + b"\n", 200, headers, content_type=JSON)
    game, draw = snapshot.match.rules, frames.as_text if form == "text" else frames.as_svg
    picture = draw(game, _scene(context.runtime().store, snapshot))
    return Response(picture, 200, [*headers, INERT], mimetype=PICTURES[form])


def _about(snapshot: Snapshot) -> tuple[tuple[str, str], ...]:
    """No cache may keep a view, whose `server_time` would go stale. A 304 has the time too."""
    return (
        _VARY,
        ("Cache-Control", "private, no-cache, no-store"),
        ("Parlour-Time", times.shown(snapshot.at)),
    )


def _etag(snapshot: Snapshot, marks: str = "") -> str:
    """Name the version, and who is looking: two seats' views of one version differ."""
    seat = snapshot.seat
    whose = ("x" if seat is None else f"s{seat}") + ("a" if snapshot.viewer.sees_as_app else "")
    return f'"{snapshot.match.table.version}-{whose}{marks}"'


def accepted_form() -> str:
    """Return `json`, `text` or `svg`, by the request's `Accept`."""
    return _preferred(request.headers.get("Accept", ""))


@lru_cache(64)
def _preferred(accept: str) -> str:
    """Choose a form by `Accept`. JSON wins a tie, as when the header names none of the three."""
    ranges = MIMEAccept([(kind.partition(";")[0], q) for kind, q in parse_accept_header(accept)])
    offered = {"json": JSON, **PICTURES}
    return max(offered, key=lambda form: ranges.quality(offered[form]))


def _scene(store: Store, snapshot: Snapshot) -> AnyScene:
    """Return what a picture is drawn from: the caller's view and events, and nothing else."""
    view, events = views.view(snapshot), snapshot.match.rules.pictured_events
    entries = repository.read_log(store, view.id, max(0, view.version - events), view.version)
    return Scene(
        match_id=view.id,
        status=view.status,
        version=view.version,
        you=view.you,
        seats=[
            Sitter(s.display_name, bool(s.bot), s.open, s.resigned, s.invited) for s in view.seats
        ],
        waiting_for=view.waiting_for,
        deadline=view.deadline,
        now=view.server_time,
        options=view.options,
        state=view.state,
        actions=view.legal_actions,
        result=view.result,
        abort_reason=view.abort_reason,
        join_code=view.join_code,
        events=views.events(snapshot, entries),
        goal=_goal(view.puzzle) if view.puzzle else "",
    )


def _goal(puzzle: views.PuzzleAttempt) -> str:
    return {
        "open": f"Puzzle: win within {counted(puzzle.turns, 'turn')} in all.",
        "solved": "Puzzle solved.",
        "failed": "Puzzle failed: the win is no longer forced in time.",
    }[puzzle.status]

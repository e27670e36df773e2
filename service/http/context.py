"""What a route needs from its application and its request, in the terms that use cases take."""

import ipaddress
import re
import time
from typing import Any

import msgspec
from flask import Flask, Request, current_app, g, request

from service.auth.callers import Caller, Role
from service.auth.idempotency import NO_KEY, IdempotencyKey
from service.errors import Refusal, invalid
from service.games.shapes import MAX_SEATS
from service.http.capacity import Capacity
from service.matches.access import MatchRequest
from service.runtime import Runtime
from service.settings import Settings, is_loopback

KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$"

_SEATS: dict[str | None, int] = {str(seat): seat for seat in range(MAX_SEATS)}
_KEY = re.compile(KEY_PATTERN)
_UUID = re.compile(r'"?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"?', re.IGNORECASE)
_ETAG = re.compile(r'(?:W/)?"?([0-9]{1,10})(?:-[\w-]+)?"?')
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")
_canonical = msgspec.json.Encoder(order="sorted").encode


class RequestState:
    """What Parlour keeps about a request. It is one object, since each use of a proxy is slow."""

    def __init__(self) -> None:
        # Flask's documented way to the object behind a proxy.
        self.request: Request = request._get_current_object()  # type: ignore[attr-defined]  # noqa: SLF001
        extensions = current_app.extensions
        self.runtime: Runtime = extensions["parlour"]
        self.capacity: Capacity = extensions["parlour.capacity"]
        self.began = time.perf_counter()
        self.json: dict[str, Any] = {}
        self.match_id = ""
        """For the log, if the path names no match."""
        self.long_poll = False

    def read_caller(self, role: Role) -> Caller:
        """Read what the request says about its sender. None of it is checked yet."""
        headers, settings = self.request.headers, self.runtime.settings
        credential, peer = _bearer(headers.get("Authorization")), self.request.remote_addr or ""
        seat = headers.get("Parlour-Seat")
        if seat is not None and seat not in _SEATS:
            raise invalid("Parlour-Seat", f"Give a seat's number, from 0 to {MAX_SEATS - 1}.")
        # A server other than Parlour's own may listen more widely than PARLOUR_HOST says.
        is_open = not credential and (
            settings.open_mode or (settings.is_open and is_loopback(peer))
        )
        address, deletes = _address(peer, settings), self.request.method == "DELETE"
        if (view := headers.get("Parlour-View", "app")) not in ("app", "seat"):
            raise invalid("Parlour-View", "Must be one of: app, seat.")
        facts = credential, _SEATS.get(seat), is_open, deletes, view == "seat"
        self.caller = Caller(role, address, *facts)
        return self.caller


def init_app(app: Flask, runtime: Runtime) -> None:
    app.extensions["parlour"] = runtime
    app.extensions["parlour.capacity"] = Capacity(runtime.settings)


def state() -> RequestState:
    found: RequestState | None = g.get("parlour")
    if found is None:
        g.parlour = found = RequestState()
    return found


def runtime() -> Runtime:
    return state().runtime


def caller() -> Caller:
    """Return the caller whom the route's `@allow` let in."""
    return state().caller


def public_url(path: str) -> str:
    """Return what a client must use to reach one of this service's paths."""
    now = state()
    return (now.runtime.settings.public_url or now.request.script_root) + path


def idempotency_key(content: object = None) -> IdempotencyKey:
    """Return a change's `Idempotency-Key`, tied to `content` or, by default, to its JSON body."""
    now = state()
    request, caller = now.request, now.caller
    header = request.headers.get("Idempotency-Key")
    if header is None or request.method in ("GET", "HEAD"):
        return NO_KEY
    if not _KEY.fullmatch(header):
        raise invalid("Idempotency-Key", "Use 1 to 255 printable ASCII characters.")
    if not (caller.credential or _UUID.fullmatch(header)):
        raise invalid("Idempotency-Key", "With no token or app key, it must be a UUID.")
    return IdempotencyKey.of(caller, request.path, header, _canonical(content or now.json))


def match_request(match_id: str) -> MatchRequest:
    now = state()
    header, versions = now.request.headers.get("If-Match", "").strip(), None
    if header not in ("", "*"):
        # A bare version number serves as well as an ETag.
        tags = (_ETAG.fullmatch(each.strip()) for each in header.split(","))
        versions = tuple(int(tag[1]) for tag in tags if tag)
    return MatchRequest(now.runtime, now.caller, match_id, idempotency_key(), versions)


def _bearer(header: str | None) -> str:
    if header is None:
        return ""
    scheme, _, credential = header.partition(" ")
    if scheme.lower() != "bearer" or not credential.strip():
        raise Refusal("invalid_token", "Write the header as `Authorization: Bearer TOKEN`.")
    return credential.strip()


def _address(peer: str, settings: Settings) -> str:
    """Return the address that a caller's limits are counted under."""
    if not settings.trusted_proxies and ":" not in peer:
        return peer
    if with_port := _WITH_PORT.fullmatch(peer):  # As Azure's and some other proxies write it.
        peer = with_port[1] or with_port[2] or ""
    try:
        ip = ipaddress.ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))
    return str(ip)

"""One request, in the terms that the use cases take."""

import ipaddress
import re
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

import msgspec

from service.api import bodies, queries
from service.api.load import Load
from service.apps import callers, credentials
from service.apps.callers import Caller
from service.apps.idempotency import NO_KEY, Attempt
from service.games.shapes import MAX_SEATS
from service.matches.visits import Visit
from service.parlour import Parlour
from service.refusals import Refusal, invalid

KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$"
_KEY = re.compile(KEY_PATTERN)
_UUID = re.compile(r'"?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"?', re.IGNORECASE)
_SEATS = {str(seat): seat for seat in range(MAX_SEATS)}
_canonical = msgspec.json.Encoder(order="sorted").encode


class Ask:
    def __init__(
        self, parlour: Parlour, load: Load, environ: WSGIEnvironment, query: queries.Query
    ) -> None:
        self.parlour, self.load, self.environ = parlour, load, environ
        self.caller = Caller.bearing(self._address(), self._credential(), self._seat())
        self.query = query.read(self._query_pairs())
        self.attempt = NO_KEY
        self.json: dict[str, Any] = {}

    def require_credential(self) -> None:
        """Said before the body or the store is read, so that it is the same for every id."""
        if not self.caller.credential:
            raise Refusal(
                "unauthorized",
                "Send a seat's token or the app's key, as `Authorization: Bearer TOKEN`. "
                "`parlour apps create NAME` makes a key.",
            )
        if not (self.caller.app or credentials.is_seat_token(self.caller.credential)):
            callers.admit(self.parlour, self.caller)  # Refuses it, and counts it as a guess.

    def visit(self, match_id: str) -> Visit:
        self.environ["parlour.match"] = match_id
        return Visit(self.parlour, self.caller, match_id, self.attempt)

    def header(self, name: str) -> str:
        """`name` is as WSGI spells it, such as IF_MATCH."""
        return str(self.environ.get(f"HTTP_{name}", ""))

    def body(self, limit: int) -> bytes:
        # A client that sends slowly must not use up the room for requests.
        self.load.in_hand -= 1
        try:
            return bodies.read(self.environ, limit)
        finally:
            self.load.in_hand += 1

    def read_json(self) -> None:
        self.json = bodies.as_json(self.body(bodies.MAX_JSON_BYTES))
        self.identify(self.json)

    def identify(self, content: object) -> None:
        """Tie the `Idempotency-Key`, if there is one, to what the request says."""
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return
        if not _KEY.fullmatch(key):
            raise invalid("Idempotency-Key", "Use 1 to 255 printable ASCII characters.")
        if not (self.caller.credential or _UUID.fullmatch(key)):
            raise invalid("Idempotency-Key", "With no token or app key, it must be a UUID.")
        path = self.environ["PATH_INFO"]
        self.attempt = Attempt.keyed(self.caller, path, key, _canonical(content))

    def _query_pairs(self) -> list[tuple[str, str]]:
        text = self.environ.get("QUERY_STRING")
        if not text:
            return []
        try:
            return parse_qsl(text.encode("latin-1").decode(), True, errors="strict")
        except UnicodeError:
            raise Refusal("unreadable", "Write the query string in UTF-8.") from None

    def _credential(self) -> str:
        header: str | None = self.environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return ""
        scheme, _, credential = header.partition(" ")
        if scheme.lower() != "bearer" or not credential.strip():
            raise Refusal("invalid_token", "Write the header as `Authorization: Bearer TOKEN`.")
        return credential.strip()

    def _seat(self) -> int | None:
        header = self.environ.get("HTTP_PARLOUR_SEAT")
        if header is not None and header not in _SEATS:
            raise invalid("Parlour-Seat", f"Give a seat's number, from 0 to {MAX_SEATS - 1}.")
        return _SEATS.get(header or "")

    def _address(self) -> str:
        address: str = self.environ.get("REMOTE_ADDR", "")
        proxies = self.parlour.settings.trusted_proxies
        if not proxies and ":" not in address:
            return address
        hops = self.header("X_FORWARDED_FOR").split(",")
        claimed = hops[-proxies].strip() if 0 < proxies <= len(hops) else address
        try:
            ip = ipaddress.ip_address(claimed)
        except ValueError:
            return address
        if isinstance(ip, ipaddress.IPv6Address):
            # One subscriber has a whole /64.
            return str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))
        return str(ip)

"""Tickets: short-lived passes to read events, for a client that can put one only in a URL."""

import hmac
import re
from typing import NamedTuple

from service.auth.credentials import base32
from service.matches.engine.record import AnyMatch

LIFE_MS = 10 * 60 * 1000
_TICKET = re.compile(
    r"([0-9]{1,9}|x)\.([0-9]{1,15})\.(?:([0-9a-f]{12}|[0-9a-f]{40})\.)?[a-z2-7]{32}"
)


class Ticket(NamedTuple):
    guest: int | None
    expires: int
    key: str = ""
    """If it was got with the app's key or a player's token: that credential's mark."""


def sign(match: AnyMatch, ticket: Ticket) -> str:
    """Return a ticket's text. The signature covers the seat's token, so a new token ends it."""
    guest, expires, key = ticket
    claim = f"{'x' if guest is None else guest}.{expires}" + (f".{key}" if key else "")
    token = "" if guest is None else match.guests[guest].token
    signature = hmac.digest(match.ticket_key, f"{claim} {token}".encode(), "sha256")
    return f"{claim}.{base32(signature, 32)}"


def read(text: str) -> Ticket | None:
    """Return what a ticket claims, without checking it."""
    if parts := _TICKET.fullmatch(text):
        return Ticket(None if parts[1] == "x" else int(parts[1]), int(parts[2]), parts[3] or "")
    return None


def check(match: AnyMatch, text: str, now: int) -> Ticket | None:
    """Return the ticket if the match signed it and it is still in time."""
    ticket = read(text)
    if ticket and now < ticket.expires and (ticket.guest is None or ticket.guest in match.guests):
        return ticket if hmac.compare_digest(sign(match, ticket), text) else None
    return None

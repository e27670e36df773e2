"""Tickets: short-lived passes to read events, for a client that can put one only in a URL."""

import hmac
import re

from service.apps.credentials import spelt
from service.matches.record import AnyMatch

LIFE_MS = 10 * 60 * 1000
_TICKET = re.compile(r"([0-9]{1,9}|x)\.([0-9]{1,15})\.[a-z2-7]{32}")


def issue(match: AnyMatch, guest: int | None, expires: int) -> str:
    """Signed over the seat's token, so that reissuing the token ends its tickets too."""
    claim = f"{'x' if guest is None else guest}.{expires}"
    token = "" if guest is None else match.guests[guest].token
    signature = hmac.digest(match.ticket_key, f"{claim} {token}".encode(), "sha256")
    return f"{claim}.{spelt(signature, 32)}"


def holder(match: AnyMatch, ticket: str, now: int) -> tuple[bool, int | None]:
    """Whether the ticket is good, and for which guest."""
    parts = _TICKET.fullmatch(ticket)
    if not parts:
        return False, None
    guest, expires = None if parts[1] == "x" else int(parts[1]), int(parts[2])
    known = guest is None or guest in match.guests
    good = known and now < expires and hmac.compare_digest(issue(match, guest, expires), ticket)
    return good, guest

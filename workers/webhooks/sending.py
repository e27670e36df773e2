"""One signed POST, to an address that has been judged. Redirects are not followed."""

import socket
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

import h11
from standardwebhooks import Webhook

from service.webhooks import targets

TIMEOUT_SECONDS = 8
_MOST_ADDRESSES = 3


class Undelivered(Exception):
    pass


class Answer(NamedTuple):
    status: int
    retry_after: float
    """The seconds that the receiver asked to be left alone for, or 0."""


def post(url: str, secret: str, message_id: str, body: bytes, private_allowed: bool) -> Answer:
    """Send a message, and return the receiver's final answer. Its body is never read."""
    now, parts = datetime.now(UTC), urlsplit(url)
    headers = {
        "Host": parts.netloc,
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
        "User-Agent": "Parlour",
        "Connection": "close",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body.decode()),
    }
    host, secure = parts.hostname or "", parts.scheme == "https"
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    try:
        port = parts.port or (443 if secure else 80)
        with _connect(allowed_addresses(host, port, private_allowed), port) as plain:
            return _exchange(plain, host if secure else None, path, headers, body)
    except TimeoutError:
        raise Undelivered(f"No answer within {TIMEOUT_SECONDS} s.") from None
    except OSError as error:
        raise Undelivered(f"{error.strerror or type(error).__name__}.") from None
    except h11.ProtocolError:
        raise Undelivered("The answer was not HTTP.") from None


def allowed_addresses(host: str, port: int, private_allowed: bool) -> list[str]:
    """Resolve and check a host. Only these addresses are used, so DNS cannot change its answer."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(address[0]) for *_, address in found))
    if not (private_allowed or all(map(targets.is_public, addresses))):
        raise Undelivered("Refused: the host has a private, loopback or link-local address.")
    return addresses[:_MOST_ADDRESSES]


def _connect(addresses: list[str], port: int) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), 1)
    return socket.create_connection((addresses[-1], port), TIMEOUT_SECONDS / 2)


def _exchange(
    link: socket.socket, tls_host: str | None, path: str, headers: dict[str, str], body: bytes
) -> Answer:
    """Send the request, and read past any 1xx, all within one time limit."""
    give_up, protocol = time.monotonic() + TIMEOUT_SECONDS, h11.Connection(h11.CLIENT)

    def in_time(link: socket.socket) -> socket.socket:
        if (left := give_up - time.monotonic()) <= 0:
            raise TimeoutError
        link.settimeout(left)
        return link

    with _tls().wrap_socket(in_time(link), server_hostname=tls_host) if tls_host else link as link:
        request = h11.Request(method="POST", target=path, headers=list(headers.items()))
        parts = (protocol.send(each) for each in (request, h11.Data(body), h11.EndOfMessage()))
        in_time(link).sendall(b"".join(filter(None, parts)))
        while not isinstance(event := protocol.next_event(), h11.Response):
            if event is h11.NEED_DATA:
                protocol.receive_data(in_time(link).recv(16 * 1024))
            elif not isinstance(event, h11.InformationalResponse):
                raise h11.RemoteProtocolError("There was no final answer.")
    return Answer(event.status_code, _seconds(dict(event.headers).get(b"retry-after", b"")))


def _seconds(retry_after: bytes) -> float:
    """Read a `Retry-After`, which is a number of seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        return parsedate_to_datetime(retry_after.decode()).timestamp() - time.time()
    return 0


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()

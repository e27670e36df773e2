"""One signed POST, to an address that has been judged. Redirects are not followed."""

import http.client
import socket
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from urllib.parse import urlsplit

from standardwebhooks import Webhook

from service.apps import targets

TIMEOUT_SECONDS = 8
_MOST_ADDRESSES = 3


class Undelivered(Exception):
    pass


def post(url: str, secret: str, message_id: str, body: bytes, private_allowed: bool) -> int:
    """The receiver's status. Its body is never read."""
    now, parts = datetime.now(UTC), urlsplit(url)
    headers = {
        "Host": parts.netloc,
        "Content-Type": "application/json",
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
    except http.client.HTTPException:
        raise Undelivered("The answer was not HTTP.") from None


def allowed_addresses(host: str, port: int, private_allowed: bool) -> list[str]:
    """The connection is made to one of these, so a name cannot change its answer in between."""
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
    plain: socket.socket, tls_host: str | None, path: str, headers: dict[str, str], body: bytes
) -> int:
    plain.settimeout(TIMEOUT_SECONDS)
    connection = http.client.HTTPConnection("")
    # A socket's own timeout would let a receiver drip its answer for ever.
    with plain.dup() as handle:
        cutter = threading.Timer(TIMEOUT_SECONDS, _cut, (handle,))
        cutter.start()
        try:
            connection.sock = (
                _tls().wrap_socket(plain, server_hostname=tls_host) if tls_host else plain
            )
            connection.request("POST", path, body, headers)
            with connection.getresponse() as response:
                return response.status
        except (OSError, http.client.HTTPException):
            if cutter.finished.is_set():
                raise TimeoutError from None
            raise
        finally:
            cutter.cancel()
            connection.close()


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()

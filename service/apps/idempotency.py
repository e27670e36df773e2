"""Telling a retry from a new request."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from service.apps.callers import Caller
from service.refusals import Refusal
from service.store import formats
from service.store.store import Store


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Enough to give the first answer again. The answer itself would hold tokens and names."""

    fingerprint: bytes
    at: int
    version: int = 0
    guest: int | None = None
    match: str | None = None


class Attempt(NamedTuple):
    """One request, and its retries. With no `Idempotency-Key`, its name is empty."""

    name: str = ""
    fingerprint: bytes = b""
    root: bytes = b""

    @classmethod
    def keyed(cls, caller: Caller, path: str, key: str, body: bytes) -> "Attempt":
        scope = f"{caller.credential}\n{caller.seat}\n{path}\n{key}".encode()
        root = hashlib.sha256(scope).digest()
        name = hashlib.sha256(root).hexdigest()[:24]
        return cls(name, hashlib.sha256(root + body).digest()[:10], root)

    def secret(self, purpose: str) -> bytes:
        """The same on a retry, yet not to be worked out from anything that is stored."""
        if not self.name:
            return secrets.token_bytes(32)
        return hmac.digest(self.root, self.fingerprint + purpose.encode(), "sha256")

    def receipt_in(self, stored: bytes) -> Receipt:
        receipt = formats.unpack(stored, Receipt)
        if receipt.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                "This `Idempotency-Key` was used with another body. Use a new key.",
                {"Idempotency-Key": ["Already used with another body."]},
            )
        return receipt


NO_KEY = Attempt()


def once(store: Store, attempt: Attempt, act: Callable[[int], None]) -> int:
    """Act at the present time, unless this is a retry. Gives the time of the first attempt.

    Retries that overlap may both act, so whatever `act` makes must be named by `attempt.secret`.
    """
    stored = store.receipts.get(attempt.name) if attempt.name else None
    if stored is None:
        now = store.health.now()
        act(now)
        if not attempt.name:
            return now
        stored = store.receipts.keep(attempt.name, formats.pack(Receipt(attempt.fingerprint, now)))
    return attempt.receipt_in(stored).at

"""Telling a retry from a new request, by the receipt that the first attempt left."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from service.auth.callers import Caller
from service.errors import Refusal
from service.storage import health, keys
from service.storage.formats import Codec
from service.storage.store import Script, Store, command

RECEIPT_MS = 24 * 3600 * 1000

_KEEP = Script(__file__, "keep_receipt.lua")


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Enough to rebuild the first answer. The answer itself would hold tokens and names."""

    fingerprint: bytes
    at: int
    version: int = 0
    guest: int | None = None
    match: str | None = None


RECEIPT = Codec(Receipt)


class IdempotencyKey(NamedTuple):
    """What a request and its retries have in common. With no key, every field is empty."""

    name: str = ""
    fingerprint: bytes = b""
    root: bytes = b""

    @classmethod
    def of(cls, caller: Caller, path: str, header: str, body: bytes) -> "IdempotencyKey":
        root = hashlib.sha256(f"{caller.credential}\n{caller.seat}\n{path}\n{header}".encode())
        name = hashlib.sha256(root.digest()).hexdigest()[:24]
        return cls(name, hashlib.sha256(root.digest() + body).digest()[:10], root.digest())

    def secret(self, purpose: str) -> bytes:
        """Return 32 bytes that are the same on a retry, and that nothing stored can reveal."""
        if not self.name:
            return secrets.token_bytes(32)
        return hmac.digest(self.root, self.fingerprint + purpose.encode(), "sha256")

    def read_receipt(self, stored: bytes) -> Receipt:
        """Unpack this key's receipt, and refuse the request if the first had another body."""
        receipt = RECEIPT.unpack(stored)
        if receipt.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                "This `Idempotency-Key` was used with another body. Use a new key.",
                {"Idempotency-Key": ["Already used with another body."]},
            )
        return receipt


NO_KEY = IdempotencyKey()


def receipt_key(name: str, shard: str = "") -> str:
    """A hash that holds the receipt of one request that has no match to keep it. Expires."""
    return keys.in_shard(shard or keys.shard_for(name), f"receipt:{name}")


def run_once(store: Store, key: IdempotencyKey, act: Callable[[int], object]) -> int:
    """Call `act` with the time, unless this is a retry. Returns the time of the first attempt.

    Retries that overlap may both act, so name whatever `act` makes by `key.secret`.
    """
    # A write, since a retry's answer must wait for the replicas just as the first did.
    stored = key.name and store.write(command("HGET", receipt_key(key.name), key.name))
    if not stored:
        act(now := health.now(store))
        if not key.name:
            return now
        receipt = RECEIPT.pack(Receipt(key.fingerprint, now))
        stored = store.write(_KEEP((receipt_key(key.name),), key.name, receipt, RECEIPT_MS))
    return key.read_receipt(stored).at

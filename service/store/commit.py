"""The writes of one commit, gathered for `lua/commit.lua`."""

from collections.abc import Sequence

from service.store import keys
from service.store.due import Errand
from service.store.formats import FORMAT
from service.store.link import Argument, Call, Script

RECEIPT_MS = 24 * 3600 * 1000
DELIVERY_MS = 3 * 24 * 3600 * 1000

_COMMIT = Script("commit")
# Removing matches is how a full Redis gets room again.
_REMOVAL = Script("commit", even_when_full=True)


class Commit:
    """Made only if the match is still at `version`. It may touch any key of the match's shard."""

    def __init__(self, match_id: str, version: int) -> None:
        self._id, self._version = match_id, version
        self._script, self._first_entry = _COMMIT, b""
        self._signal: tuple[str, bytes] = ("", b"")
        self._absent: list[str] = []
        self._keys: list[str] = []
        self._writes: list[Argument] = []

    def _write(self, name: str, key: str, *arguments: Argument) -> None:
        self._keys.append(key)
        self._writes += (len(arguments), name, *arguments)

    def found(self, match_id: str, app: str, game: str, origin: bytes, bank: bytes) -> None:
        fields = ("format", FORMAT, "app", app, "game", game, "origin", origin, "bank", bank)
        self._write("HSET", keys.match(match_id), *fields)

    def save(self, match_id: str, record: bytes, entries: Sequence[bytes]) -> None:
        self._write("HSET", keys.match(match_id), "record", record)
        self._write("RPUSH", keys.log(match_id), *entries)
        if match_id == self._id:
            self._first_entry = entries[0]

    def remove(self, code: str | None, receipt: str | None) -> None:
        self._script = _REMOVAL
        for key in (keys.match(self._id), keys.log(self._id), keys.receipts(self._id)):
            self._write("UNLINK", key)
        if code:
            self._write("DEL", keys.code(code))
        if receipt:
            self._write("DEL", keys.receipt(receipt))

    def signal(self, message: bytes) -> None:
        self._signal = keys.channel(self._id), message

    def claim_code(self, code: str) -> None:
        self._absent.append(keys.code(code))
        self._write("SET", keys.code(code), self._id)

    def keep_receipt(self, name: str, receipt: bytes) -> None:
        """A creation's receipt has a key of its own, as a retry does not know the match's id."""
        key = keys.receipts(self._id) if self._version else keys.receipt(name)
        if not self._version:
            self._absent.append(key)
        self._write("HSET", key, name, receipt)
        self._write("PEXPIRE", key, RECEIPT_MS)

    def keep_hint(self, number: int, hint: bytes) -> None:
        self._write("HSET", keys.match(self._id), f"hint:{number}", hint)

    def schedule(self, errand: Errand, at: int) -> None:
        self._write("ZADD", errand.key, at, str(errand))

    def cancel(self, errand: Errand) -> None:
        self._write("ZREM", errand.key, str(errand))

    def enlist(self, key: str, match_id: str, score: int) -> None:
        self._write("ZADD", key, score, match_id)

    def delist(self, key: str, match_id: str) -> None:
        self._write("ZREM", key, match_id)

    def deliver(self, webhook_id: str, deliveries: dict[str, bytes], now: int) -> None:
        log = keys.deliveries(webhook_id)(self._id[-1])
        for delivery_id, delivery in deliveries.items():
            self._write("SET", keys.delivery(delivery_id), delivery, "PX", DELIVERY_MS)
            self._write("ZADD", log, 0, delivery_id)
        self._write("ZREMRANGEBYLEX", log, "-", f"({keys.id_prefix(now - DELIVERY_MS)}")
        self._write("PEXPIRE", log, DELIVERY_MS)

    def call(self) -> Call:
        guard = self._version, self._first_entry, len(self._absent)
        every_key = (keys.log(self._id), *self._absent, *self._keys)
        return self._script(every_key, *guard, *self._signal, *self._writes)

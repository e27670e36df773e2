"""A store's keys as JSON, and back. It shares no code with the service, whose format may change.

Plain JSON stands for itself. Besides:

    {"$packed": V}       the byte 1, then V as MessagePack
    {"$zipped": V}       the same, through zlib
    {"$bytes": "00ff"}   bytes
    {"$map": [[K, V]]}   a map whose keys are not text
    {"$ms": N}           a time in milliseconds, N after the snapshot was taken or is loaded
    {"$time": N}         the same, in RFC 3339
    {"$waiting": N}      the same, plus 2**49: the score of a turn that has no deadline
    {"$receiver": P}     the path P on the webhook receiver
"""

import re
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime, timedelta

from msgspec import msgpack

_EPOCH, _MS = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]{12}Z")
_NEAR_MS = 40 * 24 * 3600 * 1000
_NO_DEADLINE = 2**49
# The queue is disposable, and so are the counts for rate limits, probes and checkpoints.
_DISPOSABLE = re.compile(r"^rq:|:queued:|:rate\b|:probe$|:turns:|:checkpoints$|:guesses:")


class Snapshot:
    def __init__(self, client, receiver_url):
        self._client, self._receiver = client, receiver_url
        seconds, microseconds = client.time()
        self._now = seconds * 1000 + microseconds // 1000

    def take(self):
        keys = sorted(key.decode() for key in self._client.scan_iter())
        return [self._read(key) for key in keys if not _DISPOSABLE.search(key)]

    def _read(self, key):
        client, kind = self._client, self._client.type(key).decode()
        value = {
            "string": lambda: self._stored(client.get(key)),
            "list": lambda: [*map(self._stored, client.lrange(key, 0, -1))],
            "set": lambda: sorted(map(self._stored, client.smembers(key))),
            "hash": lambda: {k.decode(): self._stored(v) for k, v in client.hgetall(key).items()},
            "zset": lambda: {
                member.decode(): self.plain(int(score))
                for member, score in client.zrange(key, 0, -1, withscores=True)
            },
        }[kind]()
        left = client.pttl(key)
        return {"key": key, "type": kind, "expires_ms": left if left > 0 else None, "value": value}

    def _stored(self, data):
        if data.startswith(b"\x78\x9c"):
            return {"$zipped": self._stored(zlib.decompress(data))["$packed"]}
        if data.startswith(b"\x01"):
            decoded = msgpack.decode(data[1:])
            assert self.real(self.plain(decoded)) == decoded, "This would not be written back."
            return {"$packed": self.plain(decoded)}
        if re.fullmatch(rb"\d{13}", data):
            return self.plain(int(data))
        return data.decode() if data.isascii() else self.plain(data)

    def plain(self, value):
        match value:
            case bytes():
                return {"$bytes": value.hex()}
            case int() if abs(value - self._now) < _NEAR_MS:
                return {"$ms": value - self._now}
            case int() if abs(value - _NO_DEADLINE - self._now) < _NEAR_MS:
                return {"$waiting": value - _NO_DEADLINE - self._now}
            case str() if _TIME.fullmatch(value):
                return {"$time": (datetime.fromisoformat(value) - _EPOCH) // _MS - self._now}
            case str() if value.startswith(self._receiver):
                return {"$receiver": value.removeprefix(self._receiver)}
            case list():
                return [*map(self.plain, value)]
            case dict() if all(isinstance(key, str) for key in value):
                return {key: self.plain(item) for key, item in value.items()}
            case dict():
                return {"$map": [[key, self.plain(item)] for key, item in value.items()]}
        return value

    def load(self, keys):
        client = self._client
        for each in keys:
            key, value = each["key"], self.real(each["value"])
            match each["type"]:
                case "string":
                    client.set(key, value)
                case "list":
                    client.rpush(key, *value)
                case "set":
                    client.sadd(key, *value)
                case "hash":
                    client.hset(key, mapping=value)
                case "zset":
                    client.zadd(key, value)
            if each["expires_ms"]:
                client.pexpire(key, each["expires_ms"])

    def real(self, value):
        match value:
            case {"$packed": inner}:
                return b"\x01" + msgpack.encode(self.real(inner))
            case {"$zipped": inner}:
                return zlib.compress(self.real({"$packed": inner}))
            case {"$bytes": digits}:
                return bytes.fromhex(digits)
            case {"$map": pairs}:
                return {key: self.real(item) for key, item in pairs}
            case {"$ms": after}:
                return self._now + after
            case {"$waiting": after}:
                return _NO_DEADLINE + self._now + after
            case {"$time": after}:
                moment = _EPOCH + (self._now + after) * _MS
                return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
            case {"$receiver": path}:
                return self._receiver + path
            case list():
                return [*map(self.real, value)]
            case dict():
                return {key: self.real(item) for key, item in value.items()}
        return value


def dump_database(path):
    """SQLite's own dump, which is SQL."""
    with closing(sqlite3.connect(path)) as database:
        return "\n".join(database.iterdump()) + "\n"


def load_database(path, dump):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump)

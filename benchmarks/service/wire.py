"""An HTTP client that does as little as it can, since it shares the cores with the servers."""

import asyncio
import re
from typing import NamedTuple

import msgspec

_LENGTH = re.compile(rb"\r\nContent-Length: (\d+)")
_RETRY = re.compile(rb"\r\nRetry-After: (\d+)")
_TAG = re.compile(rb'\r\nETag: ("(\d+)[^"]*")')


class WrongAnswer(Exception):
    """No figure is made from work that was not done."""


def request(method, path, token=None, body=None, headers=()):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", "User-Agent: benchmark", *headers]
    content = b"" if body is None else msgspec.json.encode(body)
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if content:
        lines += ("Content-Type: application/json", f"Content-Length: {len(content)}")
    return "\r\n".join((*lines, "", "")).encode() + content


def stream_request(match_id, token, views=False):
    path = f"/v1/matches/{match_id}/events{'?views=true' if views else ''}"
    return request("GET", path, token, headers=["Accept: text/event-stream"])


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes

    @property
    def json(self):
        return msgspec.json.decode(self.body)

    @property
    def retry_after(self):
        found = _RETRY.search(self.head)
        return found and int(found[1])

    @property
    def etag(self):
        return _TAG.search(self.head)[1].decode()

    @property
    def version(self):
        return int(_TAG.search(self.head)[2])


class Connection:
    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, port, first=None):
        """Once this returns, a server process has accepted it, and answered its first request."""
        connection = cls(*await asyncio.open_connection("127.0.0.1", port))
        await connection.ask(first or request("GET", "/healthz"))
        return connection

    async def ask(self, sent, expected=(200,)):
        self._writer.write(sent)
        head = await self._reader.readuntil(b"\r\n\r\n")
        status, length = int(head[9:12]), _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1])) if length and status != 304 else b""
        if status not in expected:
            raise WrongAnswer(f"{sent.partition(b' HTTP')[0].decode()}: {status} {body.decode()}")
        return Answer(status, head, body)

    async def chunk(self):
        """The next piece of a stream. Empty at its end."""
        size = int(await self._reader.readline(), 16)
        return (await self._reader.readexactly(size + 2))[:-2]

    def stop_reading(self):
        self._writer.transport.pause_reading()

    def resume_reading(self):
        self._writer.transport.resume_reading()

    def close(self):
        self._writer.close()


async def shared_out(connections, items, handle):
    """Each connection handles the next item as soon as it is free. Gives the results in order."""
    results, waiting = {}, enumerate(items)

    async def client(connection):
        for place, item in waiting:
            results[place] = await handle(connection, item)

    await asyncio.gather(*map(client, connections))
    return [results[place] for place in sorted(results)]

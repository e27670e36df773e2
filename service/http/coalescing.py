"""A client's socket, as gunicorn writes one answer to it."""

import socket
from typing import Any


class CoalescingSocket:
    """Sends the head with the start of the body: a send costs as much as the rules of a move."""

    __slots__ = ("_head", "_socket")

    def __init__(self, client: socket.socket) -> None:
        self._socket = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
            return
        data, self._head = self._head + data, b""
        # gevent's sendall makes a system call of its own first, and is seldom needed.
        sent = self._socket.send(data)
        if sent < len(data):
            self._socket.sendall(memoryview(data)[sent:])

    def flush(self) -> None:
        """Send the head of an answer that has no body."""
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

"""gunicorn, as Parlour runs it: `python -m service.http.server FD` serves a bound socket."""

from gevent import monkey

monkey.patch_all()

import gc
import logging
import socket
import sys
import time
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client import multiprocess

from service import logs
from service.app import create_app
from service.errors import Refusal
from service.games.decks.built_in import built_in_decks
from service.http import problems
from service.http.coalescing import CoalescingSocket
from service.settings import Settings

_log = logging.getLogger(__name__)

DRAIN_SECONDS = 10
_STALL_SECONDS = 30


class Worker(GeventWorker):  # type: ignore[misc]
    """Drains on SIGTERM without waiting for idle connections, and drops clients that stall."""

    busy = 0

    def load_wsgi(self) -> None:
        super().load_wsgi()
        # What is loaded by now lives for ever, and need not be walked by every collection.
        gc.freeze()
        gc.set_threshold(20_000)
        # While a thread reads a deck, a request waits this long after each of its system calls.
        sys.setswitchinterval(0.0002)

    def handle_request(self, listener: Any, request: Any, client: socket.socket, peer: Any) -> None:
        self.busy += 1
        client.settimeout(_STALL_SECONDS)
        coalescing = CoalescingSocket(client)
        try:
            try:
                super().handle_request(listener, request, coalescing, peer)
            finally:
                coalescing.flush()
        except TimeoutError:
            raise StopIteration from None
        finally:
            self.busy -= 1
            client.settimeout(None)

    def handle_error(self, request: Any, client: socket.socket, peer: Any, error: Any) -> None:
        """Answer bad HTTP with a problem. gunicorn would send HTML, and log the bad header."""
        if isinstance(error, ParseException):
            what = type(error).__name__
            refusal = Refusal("unreadable", f"This is not HTTP that can be read ({what}).")
            body = problems.body(refusal)
            head = f"Content-Type: {problems.PROBLEM}\r\nContent-Length: {len(body)}\r\n\r\n"
            with suppress(OSError):
                client.sendall(
                    b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n" + head.encode() + body
                )
        elif isinstance(error, Exception):
            _log.error("A connection failed.", exc_info=error)

    def handle_exit(self, number: int, frame: Any) -> None:
        super().handle_exit(number, frame)
        if self.booted and (runtime := self.wsgi.extensions.get("parlour")):
            gevent.spawn(runtime.stop)

    def notify(self) -> None:
        """Exit once drained. After `alive` falls, gunicorn calls this when it accepts no more."""
        super().notify()
        if not self.alive:
            give_up = time.monotonic() + DRAIN_SECONDS
            time.sleep(0.1)
            while self.busy and time.monotonic() < give_up:
                time.sleep(0.05)
            sys.exit(0)


class _Log(Logger):  # type: ignore[misc]
    def setup(self, config: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)

    def access(self, *_: Any) -> None:
        """Do nothing: `monitoring` writes that line."""


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, descriptor: int) -> None:
        self._settings, self._descriptor = settings, descriptor
        super().__init__()

    def load_config(self) -> None:
        for name, value in {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.api_processes,
            "worker_class": Worker,
            # Idle keep-alive connections count too.
            "worker_connections": 2 * self._settings.max_streams + 10_000,
            "keepalive": self._settings.keepalive_seconds,
            "backlog": 4096,
            "graceful_timeout": DRAIN_SECONDS + 2,
            "logger_class": _Log,
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "sendfile": False,  # It would overtake a head that is being held back.
            "child_exit": lambda _, worker: multiprocess.mark_process_dead(worker.pid),
        }.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return create_app()


def main(descriptor: int) -> None:
    settings = Settings.from_environment()
    logs.configure(settings.log_level)
    built_in_decks()  # Before the fork, so that they are read once and shared.
    Server(settings, descriptor).run()


if __name__ == "__main__":
    main(int(sys.argv[1]))

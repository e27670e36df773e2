"""gunicorn, as Parlour runs it: `python -m service.api.server FD` serves a socket that is bound."""

from gevent import monkey

monkey.patch_all()

import gc
import logging
import socket
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

import gevent
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client import multiprocess

from service import logs
from service.api import problems
from service.api.app import create_app
from service.api.outlet import Outlet
from service.games.decks.built_in import built_in_decks
from service.parlour import Parlour
from service.refusals import Refusal
from service.settings import Settings
from service.store.servers import StoreAway
from service.uptime import BEAT_SECONDS

_log = logging.getLogger(__name__)

DRAIN_SECONDS = 10
_STALL_SECONDS = 30


class Worker(GeventWorker):  # type: ignore[misc]
    """Drains on SIGTERM without waiting for idle connections, and drops clients that stall."""

    busy = 0

    def init_process(self) -> None:
        # gunicorn looks up dozens of settings a request, each through three calls.
        self.cfg.__dict__.update({name: each.get() for name, each in self.cfg.settings.items()})
        # It also spells out the date afresh for each.
        date = lru_cache(1)(util.http_date)
        util.http_date = lambda: date(int(time.time()))
        super().init_process()

    def handle_request(self, listener: Any, request: Any, client: socket.socket, peer: Any) -> None:
        self.busy += 1
        client.settimeout(_STALL_SECONDS)
        outlet = Outlet(client)
        try:
            try:
                super().handle_request(listener, request, outlet, peer)
            finally:
                outlet.flush()
        except TimeoutError:
            raise StopIteration from None
        finally:
            self.busy -= 1
            client.settimeout(None)

    def handle_error(self, request: Any, client: socket.socket, peer: Any, error: Any) -> None:
        """gunicorn would answer in HTML, and log the header that it could not read."""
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
        gevent.spawn(self.app.stop_streams)

    def notify(self) -> None:
        """Once `alive` is false, gunicorn calls this only after it has stopped accepting."""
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
        """The gate writes that line."""


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, descriptor: int) -> None:
        self._settings, self._descriptor = settings, descriptor
        self._parlour: Parlour | None = None
        super().__init__()

    def load_config(self) -> None:
        for name, value in {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.api_processes,
            "worker_class": Worker,
            # Idle keep-alive connections count too.
            "worker_connections": 2 * self._settings.max_streams + 10_000,
            "keepalive": 75,
            "backlog": 4096,
            "graceful_timeout": DRAIN_SECONDS + 2,
            "logger_class": _Log,
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "sendfile": False,  # It would overtake the head that an Outlet holds.
            "child_exit": lambda _, worker: multiprocess.mark_process_dead(worker.pid),
        }.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        self._parlour = Parlour(self._settings, serves_api=True)
        gevent.spawn(_beat, self._parlour)
        return self.application(self._parlour)

    def application(self, parlour: Parlour) -> Any:
        app = create_app(parlour)
        # What is loaded by now lives for ever, and need not be walked by every collection.
        gc.freeze()
        gc.set_threshold(20_000)
        return app

    def stop_streams(self) -> None:
        if self._parlour:
            self._parlour.store.signals.close()


def _beat(parlour: Parlour) -> None:
    while True:
        try:
            parlour.uptime.refresh()
        except StoreAway:
            pass
        except Exception:
            _log.exception("A beat failed.")
        time.sleep(BEAT_SECONDS)


def main(descriptor: int) -> None:
    settings = Settings.from_environment()
    logs.configure(settings.log_level)
    built_in_decks()  # Before the fork, so that they are read once and shared.
    Server(settings, descriptor).run()


if __name__ == "__main__":
    main(int(sys.argv[1]))

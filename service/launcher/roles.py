"""Running the API, the workers or both, until a signal says to stop."""

import logging
import os
import resource
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import FrameType

from service import logs
from service.launcher import children, private_redis, welcome
from service.launcher.children import Child
from service.launcher.failure import CannotStart
from service.settings import Settings

_log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.2
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class _Stop(BaseException):
    pass


def run(settings: Settings, api: bool, lanes: Sequence[str], may_start_redis: bool) -> None:
    logs.configure(settings.log_level)
    _raise_the_file_limit()
    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    with suppress(_Stop), ExitStack() as stack:
        listener = stack.enter_context(_listen(settings)) if api else None
        redis: list[Child] = []
        if not settings.redis_url:
            if may_start_redis:
                redis.append(stack.enter_context(private_redis.running(settings.data_dir)))
            elif not private_redis.answers(settings.data_dir):
                raise CannotStart("Set REDIS_URL, or use `parlour serve`, which starts a Redis.")
            settings = replace(settings, redis_url=private_redis.url_of(settings.data_dir))
        os.environ["REDIS_URL"] = settings.redis_url or ""
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-metrics-"))
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        _check_the_store(settings, must_answer=may_start_redis)

        ours: list[Child] = []
        stack.callback(children.stop, ours)
        if listener:
            descriptor = listener.fileno()
            command = _module("service.api.server", str(descriptor))
            ours.append(Child("The API", command, descriptors=[descriptor]))
        for lane in lanes:
            for _ in range(settings.bot_processes if lane == "bots" else 1):
                ours.append(Child(f"The {lane} worker", _module("workers.lane", lane)))
        if lanes and settings.metrics_port:
            _serve_metrics(settings.host, settings.metrics_port)
        greeted = not (api and lanes)
        while True:
            for child in (*redis, *ours):
                child.keep_alive()
            greeted = greeted or welcome.greet_if_ready(settings)
            time.sleep(_WATCH_SECONDS)


def _stop(number: int, frame: FrameType | None) -> None:
    # `make` passes Ctrl-C on, so it may come twice. Stopping is bounded, and is not interrupted.
    for each in _STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise _Stop


def _module(name: str, argument: str) -> list[str]:
    """-P, so that a `service` or `workers` folder where the user stands cannot shadow ours."""
    return [sys.executable, "-P", "-m", name, argument]


def _listen(settings: Settings) -> socket.socket:
    """Bound here, so that a busy port is one clear line, and a restart refuses no connection."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=4096)
    except (OSError, UnicodeError, TypeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CannotStart(
            f"Cannot listen on {settings.host}:{settings.port}: {why}. "
            "Set PARLOUR_PORT or PARLOUR_HOST."
        ) from None


def _check_the_store(settings: Settings, must_answer: bool) -> None:
    """A deployment's roles wait for Redis. At a terminal, a wrong URL should say so and stop."""
    from service.store.health import UnfitServer
    from service.store.servers import StoreAway
    from service.store.store import Store

    try:
        for risk in Store(settings).health.risks():
            _log.warning(risk)
    except UnfitServer as unfit:
        raise CannotStart(str(unfit)) from None
    except (ValueError, TypeError) as error:
        raise CannotStart(f"REDIS_URL or PARLOUR_QUEUE_URL cannot be read: {error}") from None
    except StoreAway as away:
        if must_answer:
            raise CannotStart(f"Cannot reach the Redis of REDIS_URL: {away}") from None
        _log.warning("Redis is away, so its settings are unchecked: %s", away)


def _serve_metrics(host: str, port: int) -> None:
    from prometheus_client import start_http_server

    from service import metrics

    try:
        start_http_server(port, host, metrics.registry())
    except OSError as error:
        raise CannotStart(f"Cannot serve metrics on {host}:{port}: {error.strerror}.") from None


def _raise_the_file_limit() -> None:
    """Each stream is an open file."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2**17 if hard == resource.RLIM_INFINITY else min(hard, 2**17)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

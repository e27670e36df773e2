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
from importlib.metadata import version
from types import FrameType

from service import logs
from service.launcher import children, data_folder, private_redis, welcome
from service.launcher.children import Child
from service.launcher.failure import CannotStart
from service.launcher.warnings import warnings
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
        listener = stack.enter_context(listen(settings)) if api else None
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(_metrics_folder())
        if lanes and settings.metrics_port:
            _serve_metrics(settings.host, settings.metrics_port)
        redis = _provide_stores(stack, settings, may_start_redis)
        for warning in warnings(settings):
            _log.warning(warning)

        ours: list[Child] = []
        stack.callback(children.stop, ours)
        if listener:
            descriptor = listener.fileno()
            command = _module("service.http.server", str(descriptor))
            ours.append(Child("The API", command, None, [descriptor], _forget_streams))
        for lane in lanes:
            for _ in range(settings.bot_processes if lane == "bots" else 1):
                ours.append(Child(f"The {lane} worker", _module("workers.lane", lane)))
        logs.info(
            "started",
            version=version("parlour"),
            api=welcome.address(settings) if api else None,
            lanes=lanes,
            redis_socket=private_redis.socket_of(settings.data_dir) if redis else None,
        )
        stack.callback(logs.info, "stopping")
        greeted = not (api and lanes)
        while True:
            for child in (*redis, *ours):
                child.keep_alive()
            greeted = greeted or welcome.greet_if_ready(settings)
            time.sleep(_WATCH_SECONDS)


def _provide_stores(stack: ExitStack, settings: Settings, may_start: bool) -> list[Child]:
    """Name the stores for the children. Returns the private Redis, if it is ours to keep alive."""
    started, checked = [], settings.redis_url or settings.queue_url
    if not settings.redis_url:
        if may_start:
            started.append(stack.enter_context(private_redis.running(settings.data_dir)))
        elif not private_redis.answers(settings.data_dir):
            raise CannotStart("Set REDIS_URL, or use `parlour serve`, which starts a Redis.")
        settings = data_folder.with_its_stores(settings)
        os.environ["REDIS_URL"] = settings.redis_url or ""
        os.environ["DATABASE_URL"] = settings.database_url or ""
    # The private Redis is known to be fit, and loading a client would slow every start.
    if checked:
        from service.launcher.store_check import check_store

        # A deployment's roles wait for Redis. At a terminal, a wrong URL should say so and stop.
        for risk in check_store(settings, must_answer=may_start):
            _log.warning(risk)
    if may_start and settings.database_url:
        from service.launcher.store_check import migrate_database

        logs.info(migrate_database(settings))
    return started


def _stop(number: int, frame: FrameType | None) -> None:
    # `make` passes Ctrl-C on, so it may come twice. Stopping is bounded, and is not interrupted.
    for each in _STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise _Stop


def _module(name: str, argument: str) -> list[str]:
    """Run a module with -P, so that a `service` folder where the user stands cannot shadow ours."""
    return [sys.executable, "-P", "-m", name, argument]


def listen(settings: Settings) -> socket.socket:
    """Bind here, so that a busy port is one clear line, and a restart refuses no connection."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        address = settings.host, settings.port
        return socket.create_server(address, family=family, backlog=4096, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CannotStart(
            f"Cannot listen on {settings.host}:{settings.port}: {why}. "
            "Set PARLOUR_PORT or PARLOUR_HOST."
        ) from None


def _metrics_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="parlour-metrics-", ignore_cleanup_errors=True)
    except OSError:
        raise CannotStart(
            "No temporary folder can be written. Mount /tmp, or set TMPDIR."
        ) from None


def _forget_streams() -> None:
    from service import metrics

    metrics.forget_streams()


def _serve_metrics(host: str, port: int) -> None:
    from prometheus_client import start_http_server

    from service import metrics

    try:
        start_http_server(port, host, metrics.registry())
    except OSError as error:
        raise CannotStart(
            f"Cannot listen on {host}:{port}: {error.strerror}. Set PARLOUR_METRICS_PORT."
        ) from None


def _raise_the_file_limit() -> None:
    """Allow as many open files as possible, since each stream is one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2**17 if hard == resource.RLIM_INFINITY else min(hard, 2**17)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

"""JSON logs, one line an entry. A request's id follows it into the jobs that it starts."""

import logging
import os
import sys
import threading
import time
from contextlib import suppress
from contextvars import ContextVar

import msgspec

from service import times

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STDERR = 2
_root = logging.getLogger()
_encode = msgspec.json.Encoder(enc_hook=lambda value: _encodable(str(value))).encode


def _write(level: str, message: str, fields: dict[str, object]) -> None:
    now = times.shown(time.time_ns() // 1_000_000)
    entry = {"time": now, "level": level, "message": message, "request_id": request_id.get()}
    line = _encode(entry | fields) + b"\n"
    # A full disk, or a reader that has gone, must not fail a move.
    with suppress(OSError):
        while line:
            line = line[os.write(_STDERR, line) :]


def info(message: str, **fields: object) -> None:
    """Written directly: building a LogRecord would cost a request more than its rules do."""
    if _root.level <= logging.INFO:
        _write("info", message, fields)


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, object] = {"logger": record.name}
        if record.exc_info:
            fields["error"] = _encodable(logging.Formatter().formatException(record.exc_info))
        _write(record.levelname.lower(), _encodable(record.getMessage()), fields)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        _root.error("An error was not caught.", exc_info=error)


def configure(level: str) -> None:
    logging.basicConfig(level=level.upper(), handlers=[_JsonHandler()], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: _uncaught(error)
    threading.excepthook = lambda caught: _uncaught(caught.exc_value)
    sys.unraisablehook = lambda caught: _uncaught(caught.exc_value)
    if hub := sys.modules.get("gevent.hub"):
        hub.Hub.print_exception = lambda hub, context, kind, error, trace: _uncaught(error)
    # At lower levels these repeat each job, and each step of a compilation.
    for library in ("rq", "numba"):
        logging.getLogger(library).setLevel(max(logging.WARNING, _root.level))

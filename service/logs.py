"""JSON logs, one line an entry. A request's id follows it into the jobs that it starts."""

import io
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
_UNCAUGHT = "An error was not caught."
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
    """Log a line with fields. It is written directly, since a LogRecord costs more than a move."""
    if _root.level <= logging.INFO:
        _write("info", message, fields)


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, object] = {"logger": record.name}
        if record.exc_info:
            fields["error"] = _encodable(logging.Formatter().formatException(record.exc_info))
        _write(record.levelname.lower(), _encodable(record.getMessage()), fields)


class _ErrorStream(io.TextIOBase):
    """A file for gevent to print uncaught errors to. Each becomes one entry in the log."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> int:
        self._text += text
        if text == "\n" or (text.endswith("\n\n") and not text.startswith("\n")):
            # gevent's last line has the time, and the greenlet's arguments.
            trace, self._text = self._text.strip().rpartition("\n")[0], ""
            _write("error", _UNCAUGHT, {"logger": "gevent", "error": _encodable(trace)})
        return len(text)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        _root.error(_UNCAUGHT, exc_info=error)


def configure(level: str) -> None:
    logging.basicConfig(level=level.upper(), handlers=[_JsonHandler()], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: _uncaught(error)
    threading.excepthook = lambda caught: _uncaught(caught.exc_value)
    sys.unraisablehook = lambda caught: _uncaught(caught.exc_value)
    if gevent := sys.modules.get("gevent"):
        gevent.get_hub().exception_stream = _ErrorStream()
    # At lower levels these repeat each job, and each step of a compilation.
    for library in ("rq", "numba"):
        logging.getLogger(library).setLevel(max(logging.WARNING, _root.level))

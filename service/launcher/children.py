"""Child processes that are restarted when they die, and never outlive their parent."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

_log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 15


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        descriptors: Sequence[int] = (),
    ) -> None:
        self.name, self._command = name, command
        self._environment, self._descriptors = environment, descriptors
        self._pause, self._restart_at = 0.0, 0.0
        self._start()

    def _start(self) -> None:
        # In a session of its own, Ctrl-C reaches only the parent, which stops things in order.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            start_new_session=True,
            preexec_fn=_follow_the_parent if sys.platform == "linux" else None,
        )
        self._started, self._restart_at = time.monotonic(), 0.0

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def keep_alive(self) -> None:
        """One that dies again at once waits longer each time."""
        now = time.monotonic()
        if self.running:
            return
        if not self._restart_at:
            _log.warning("%s ended with status %d. Restarting it.", self.name, self._process.wait())
            self._kill_its_own_children()
            self._pause = min(2 * self._pause + 0.1, 5) if now - self._started < 1.5 else 0
            self._restart_at = now + self._pause
        if now >= self._restart_at:
            self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait_or_kill(self, give_up: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(give_up - time.monotonic(), 0))
        if not self._restart_at:
            self._kill_its_own_children()
        self._process.wait()

    def _kill_its_own_children(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    give_up = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.wait_or_kill(give_up)


_libc = ctypes.CDLL(None)


def _follow_the_parent() -> None:
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)

"""Child processes that are restarted when they die, and never outlive their parent."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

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
        after_death: Callable[[], None] = lambda: None,
        folder: Path | None = None,
    ) -> None:
        self.name, self._command, self._after_death = name, command, after_death
        self._environment, self._descriptors, self._folder = environment, descriptors, folder
        self._pause, self._restart_at = 0.0, 0.0
        self._start()

    def _start(self) -> None:
        # In a group of its own, Ctrl-C reaches only the parent, which stops things in order. Not
        # in a session of its own: Linux may share time by session, whatever a bot's niceness.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            process_group=0,
            preexec_fn=partial(_follow, os.getpid()) if sys.platform == "linux" else None,
        )
        self._started, self._restart_at = time.monotonic(), 0.0

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def keep_alive(self) -> None:
        """Restart it if it has died. One that dies again at once waits longer each time."""
        now = time.monotonic()
        if self.running:
            return
        if not self._restart_at:
            _log.warning("%s ended with status %d. Restarting it.", self.name, self._process.wait())
            self._kill_its_own_children()
            self._after_death()
            self._pause = min(2 * self._pause + 0.1, 5) if now - self._started < 1.5 else 0
            self._restart_at = now + self._pause
        if now >= self._restart_at:
            try:
                self._start()
            except OSError as error:
                _log.error("%s cannot be started: %s", self.name, error)
                self._restart_at = now + 5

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


def _follow(parent: int) -> None:
    # The parent's handlers are still in place here, and would swallow the signal.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    if os.getppid() != parent:
        os._exit(1)

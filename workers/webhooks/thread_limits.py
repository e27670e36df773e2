"""Sharing a process's threads, so that receivers that hang cannot hold them all."""

import threading
import time
from collections import Counter

THREADS = 12
_FOR_AN_APP = 6
_FOR_A_WEBHOOK = 4
_FOR_THE_FAILING = 6
_REMEMBERED = 10_000
_STUCK_SECONDS, _PATIENCE_SECONDS, _SPACING_SECONDS = 0.25, 0.05, 0.05
_PUTTING_OFF_SECONDS = 0.007
LONGEST_PAUSE_SECONDS = 60


class ThreadLimits:
    """A webhook gets one thread until it has answered, and those that have failed share half."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._putting_off = threading.Lock()
        self._busy: Counter[str] = Counter()
        self._last_taken: dict[str, float] = {}
        self._answers: dict[str, bool] = {}
        self._next_turn: dict[str, float] = {}

    def acquire(self, app: str, webhook: str) -> list[str] | None:
        """Count a thread against each limit. Returns their names, or None if one stays reached.

        It waits a moment for a thread, unless those in the way are stuck.
        """
        with self._changed:
            self._changed.wait_for(
                lambda: self._is_stuck(app, webhook) or not self._reached(app, webhook),
                _PATIENCE_SECONDS,
            )
            if self._reached(app, webhook):
                return None
            names = list(self._room(app, webhook))
            self._busy += Counter(names)
            self._last_taken |= dict.fromkeys(names, time.monotonic())
            return names

    def release(self, held: list[str]) -> None:
        with self._changed:
            self._busy -= Counter(held)
            self._last_taken = {name: self._last_taken[name] for name in self._busy}
            self._changed.notify_all()

    def note(self, webhook: str, answered: bool) -> None:
        with self._changed:
            if len(self._answers) >= _REMEMBERED:
                self._answers.clear()
            self._answers[webhook] = answered

    def pause(self, app: str, webhook: str) -> float:
        """Return the seconds until a refused delivery's turn. A stuck app's are spread out."""
        with self._changed:
            if not self._is_stuck(app, webhook):
                return 0
            now = time.monotonic()
            self._next_turn = {name: at for name, at in self._next_turn.items() if at > now}
            wait = min(
                self._next_turn.get(app, now) - now + _SPACING_SECONDS, LONGEST_PAUSE_SECONDS
            )
            self._next_turn[app] = now + wait
        # Or every thread would be busy putting off its backlog, and slow to deliver anything.
        with self._putting_off:
            time.sleep(_PUTTING_OFF_SECONDS)
        return wait

    def _room(self, app: str, webhook: str) -> dict[str, int]:
        answers = self._answers.get(webhook)
        room = {app: _FOR_AN_APP, webhook: _FOR_A_WEBHOOK if answers else 1}
        return room | {"failing": _FOR_THE_FAILING} if answers is False else room

    def _reached(self, app: str, webhook: str) -> list[str]:
        return [name for name, most in self._room(app, webhook).items() if self._busy[name] >= most]

    def _is_stuck(self, app: str, webhook: str) -> bool:
        long_ago = time.monotonic() - _STUCK_SECONDS
        return any(self._last_taken[name] < long_ago for name in self._reached(app, webhook))

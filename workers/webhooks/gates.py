"""Sharing a process's threads, so that receivers that hang cannot hold them all."""

import threading
from collections import Counter

THREADS = 12
_FOR_AN_APP = 6
_FOR_A_WEBHOOK = 4
_FOR_THE_FAILING = 6
_REMEMBERED = 10_000


class Gates:
    """A webhook gets one thread until it has answered, and those that have failed share half."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy: Counter[str] = Counter()
        self._answers: dict[str, bool] = {}

    def enter(self, app: str, webhook: str) -> list[str] | None:
        """The gates that were passed, or None if one is full."""
        with self._lock:
            answers = self._answers.get(webhook)
            room = {app: _FOR_AN_APP, webhook: _FOR_A_WEBHOOK if answers else 1}
            if answers is False:
                room["failing"] = _FOR_THE_FAILING
            if any(self._busy[gate] >= most for gate, most in room.items()):
                return None
            self._busy += Counter(list(room))
            return list(room)

    def leave(self, passed: list[str]) -> None:
        with self._lock:
            self._busy -= Counter(passed)

    def note(self, webhook: str, answered: bool) -> None:
        with self._lock:
            if len(self._answers) >= _REMEMBERED:
                self._answers.clear()
            self._answers[webhook] = answered

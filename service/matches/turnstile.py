"""Greenlets with one name queue up, and so waste no work. It guards nothing: the commit does."""

import threading
from collections import deque

_PATIENCE_SECONDS = 0.3

_waiting: dict[str, "deque[threading.Lock]"] = {}


class Turnstile:
    """For gevent, where a greenlet is interrupted only while it waits. Alone, it takes no lock."""

    def __init__(self, name: str) -> None:
        self._name, self._has_the_turn = name, True

    def __enter__(self) -> None:
        queue = _waiting.get(self._name)
        if queue is None:
            _waiting[self._name] = deque()
            return
        bell = threading.Lock()
        bell.acquire()
        queue.append(bell)
        if not bell.acquire(timeout=_PATIENCE_SECONDS) and bell in queue:
            queue.remove(bell)
            self._has_the_turn = False

    def __exit__(self, *_: object) -> None:
        if self._has_the_turn:
            if queue := _waiting[self._name]:
                queue.popleft().release()
            else:
                del _waiting[self._name]

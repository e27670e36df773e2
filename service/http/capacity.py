"""Counting what one process is busy with, so that past its capacity it answers 503."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from service import metrics
from service.errors import Refusal
from service.settings import Settings

T = TypeVar("T")


class Capacity:
    """As a context, it counts a request while that is worked on, or refuses it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._requests = self._streams = 0

    def __enter__(self) -> None:
        if self._requests >= self._settings.max_requests:
            raise Refusal("overloaded", "The service is busy. Try again shortly.", retry_after=1)
        self._requests += 1

    def __exit__(self, *_: object) -> None:
        self._requests -= 1

    def wait_for(self, slow: Callable[[], T]) -> T:
        """Leave a request out of the count while it waits for its client, or for a match."""
        self._requests -= 1
        try:
            return slow()
        finally:
            self._requests += 1

    def check_room_for_stream(self) -> None:
        if self._streams >= self._settings.max_streams:
            raise Refusal("overloaded", "Too many streams are open. Try again.", retry_after=5)

    @contextmanager
    def streaming(self) -> Iterator[None]:
        """Count an event stream or a long-poll."""
        self._streams += 1
        metrics.STREAMS.inc()
        try:
            yield
        finally:
            self._streams -= 1
            metrics.STREAMS.dec()

"""What one process has in hand, so that past capacity it says 503 and does not fall over."""

from collections.abc import Iterator
from contextlib import contextmanager

from service import metrics
from service.refusals import Refusal
from service.settings import Settings


class Load:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.in_hand = 0
        self._followers = 0

    def check_room_for_request(self) -> None:
        if self.in_hand > self._settings.max_requests:
            raise Refusal("overloaded", "The service is busy. Try again shortly.", retry_after=1)

    def check_room_for_follower(self) -> None:
        if self._followers >= self._settings.max_streams:
            raise Refusal("overloaded", "Too many streams are open. Try again.", retry_after=5)

    @contextmanager
    def following(self) -> Iterator[None]:
        self._followers += 1
        metrics.STREAMS.inc()
        try:
            yield
        finally:
            self._followers -= 1
            metrics.STREAMS.dec()

    @contextmanager
    def long_polling(self) -> Iterator[None]:
        """A request that waits counts as a stream, and no longer as work in hand."""
        self.check_room_for_follower()
        self.in_hand -= 1
        try:
            with self.following():
                yield
        finally:
            self.in_hand += 1

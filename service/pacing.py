"""Long work that lets a process's other requests through. Under gevent, none is interrupted."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = _PAUSE_SECONDS = 0.001
_SWITCH_SECONDS = 0.0001
# However many long requests there are, the others get a turn after each slice of any of them.
_pausing, _off_the_loop = threading.Lock(), threading.Lock()


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, and pause whenever they and their consumer have taken a slice of time."""
    slice_ends = time.perf_counter() + 2 * _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > slice_ends:
            with _pausing:
                time.sleep(_PAUSE_SECONDS)
            slice_ends = time.perf_counter() + _SLICE_SECONDS


def in_a_thread(work: Callable[[], T]) -> T:
    """Run work that cannot pause, and does no I/O, on a real thread: one such at a time."""
    monkey = sys.modules.get("gevent.monkey")
    if not (monkey and monkey.is_module_patched("threading")):
        return work()

    def outcome() -> T | Exception:
        try:
            return work()
        except Exception as error:  # gevent would log it, though it may be only a refusal.
            return error

    with _off_the_loop:
        # A request gives up the interpreter at each read and write, and waits this long for it.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            result: T | Exception = sys.modules["gevent"].get_hub().threadpool.apply(outcome)
        finally:
            sys.setswitchinterval(usual)
    if isinstance(result, Exception):
        raise result
    return result

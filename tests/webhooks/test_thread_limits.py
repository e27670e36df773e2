from types import SimpleNamespace

import pytest

from workers.webhooks.thread_limits import LONGEST_PAUSE_SECONDS, ThreadLimits


@pytest.fixture
def clock(monkeypatch):
    fake = SimpleNamespace(now=0.0, sleep=lambda seconds: None)
    fake.monotonic = lambda: fake.now
    monkeypatch.setattr("workers.webhooks.thread_limits.time", fake)
    return fake


def test_only_a_stuck_apps_backlog_is_spread_out(clock):
    limits = ThreadLimits()
    held = limits.acquire("flood", "hangs")
    assert limits.acquire("flood", "hangs") is None
    assert limits.pause("flood", "hangs") == 0

    clock.now = 1
    pauses = [limits.pause("flood", "hangs") for _ in range(2000)]
    assert pauses[:3] == pytest.approx([0.05, 0.1, 0.15]) and pauses[-1] == LONGEST_PAUSE_SECONDS
    assert limits.acquire("quiet", "answers") and limits.pause("quiet", "answers") == 0

    limits.release(held)
    assert limits.acquire("flood", "hangs")

"""A million live matches, on paper, from the figures of one run."""

import math
from typing import NamedTuple

from benchmarks.service import rows
from benchmarks.service.figures import number
from benchmarks.service.players import GAMES, SEATS
from service.storage.keys import SHARDS

MATCHES = 1_000_000
SECONDS_AN_ACTION = 10
TIMEOUTS = 0.05
"""Deadlines that fire, for each action."""
BUSY = 0.6
SHARD_GB = 16
MOST_SHARDS = len(SHARDS)


class Size(NamedTuple):
    api_cores: int
    api_gb: float
    worker_cores: int
    redis_gb: float
    shards_for_memory: int
    shards_for_cpu: int | None
    """None if no number of shards will do."""
    most_by_cpu: float
    most_by_memory: float


def size(figures, game):
    def seconds(role):
        """For one action, and the deadlines that go with it."""
        deadlines = TIMEOUTS * figures.median(f"deadline/{role}")
        return (figures.median(f"events {game}/{role}") + deadlines) / 1e6

    rate = MATCHES / SECONDS_AN_ACTION
    redis_gb = MATCHES * figures.median(f"peak {game}") / 1e6
    commits = rate * seconds("redis")
    fitting = (n for n in range(1, MOST_SHARDS + 1) if commits / n <= BUSY)
    busiest = commits / MOST_SHARDS
    return Size(
        api_cores=math.ceil(rate * seconds("api") / BUSY),
        api_gb=MATCHES * SEATS[game] * figures.median("stream") / 1e6,
        worker_cores=math.ceil(rate * seconds("workers") / BUSY),
        redis_gb=redis_gb,
        shards_for_memory=math.ceil(redis_gb / SHARD_GB),
        shards_for_cpu=next(fitting, None),
        most_by_cpu=MATCHES * BUSY / busiest,
        most_by_memory=MATCHES * MOST_SHARDS * SHARD_GB / redis_gb,
    )


def _column(size):
    by_cpu = size.most_by_cpu <= size.most_by_memory
    first = "Redis's CPU" if by_cpu else "Redis's memory"
    return {
        "API cores": number(size.api_cores),
        "API memory for streams, GB": number(size.api_gb),
        "Worker cores": number(size.worker_cores),
        "Redis memory, GB": number(size.redis_gb),
        "Redis shards, for memory": number(size.shards_for_memory),
        "Redis shards, for CPU": str(size.shards_for_cpu or f"**{MOST_SHARDS} are not enough**"),
        f"What gives way first on {MOST_SHARDS} shards": first,
        "At this many live matches": number(min(size.most_by_cpu, size.most_by_memory)),
    }


def text(figures):
    """Nothing, unless the run has every figure that it needs."""
    needed = ["deadline/redis", "stream"]
    needed += [f"{name} {game}" for name in ("events", "peak") for game in GAMES]
    if not all(name in figures for name in needed):
        return ""
    columns = [_column(size(figures, game)) for game in GAMES]
    lines = [(label, *(column[label] for column in columns)) for label in columns[0]]
    deadline = sum(figures.median(f"deadline/{role}") for role in ("api", "redis", "workers"))
    return (
        f"Each match has an action every {SECONDS_AN_ACTION} s, and every seat follows its events. "
        f"One deadline fires for every {1 / TIMEOUTS:.0f} actions, at {number(deadline)} µs each.\n"
        f"A core is kept {BUSY:.0%} busy. A shard is one core and {SHARD_GB} GB, and a match is "
        "at its peak size.\n\n"
    ) + rows.table(("A million matches of", *rows.TITLES.values()), lines)

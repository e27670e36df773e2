"""Parlour as it ships, and the floor, each on loopback with a Redis of its own."""

import asyncio
import itertools
import os
import re
import signal
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import redis
import requests

from benchmarks.service.clocks import Meter
from benchmarks.service.wire import Connection
from service.launcher import private_redis
from service.settings import Settings
from tests.support import release
from tests.support.servers import (
    ApiServer,
    House,
    Process,
    descendants,
    environment,
    eventually,
    free_port,
)

CLIENTS = 8
ROOT = Path(__file__).parents[2]
_BATCH = 120


def new_house(scratch):
    """With none of the settings that suit tests."""
    house = House(Path(tempfile.mkdtemp(dir=scratch)))
    house.settings = {}
    return house


def _command(pid):
    return Path(f"/proc/{pid}/cmdline").read_text()


class Roamer:
    """A client whose every request reaches another process than its last."""

    def __init__(self, connections):
        self._connections = itertools.cycle(connections)

    def ask(self, *request):
        return next(self._connections).ask(*request)


class Site:
    """A gunicorn and a private Redis."""

    def __init__(self, house, port, arbiter, others):
        self.house, self.port = house, port
        self.redis = redis.Redis.from_url(private_redis.url_of(house.folder), socket_timeout=60)
        eventually(lambda: len(descendants(arbiter)) == Settings().api_processes)
        self.gunicorn_workers = descendants(arbiter)
        api, store = [arbiter, *self.gunicorn_workers], [self.redis.info()["process_id"]]
        workers = [pid for pid in others if pid not in api + store]
        self.meter = Meter({"api": api, "redis": store, "workers": workers})

    @asynccontextmanager
    async def connections(self, count=CLIENTS, first_request=lambda place: None):
        """Dealt in turn to gunicorn's workers. Left to chance, one worker often takes them all."""
        opened, workers = [None] * count, self.gunicorn_workers
        try:
            # In batches, since gunicorn replaces a worker that is paused for long.
            for start in range(0, count, _BATCH):
                for first, worker in enumerate(workers):
                    places = range(start + first, min(start + _BATCH, count), len(workers))
                    with _paused(set(workers) - {worker}):
                        opening = (Connection.to(self.port, first_request(n)) for n in places)
                        made = await asyncio.gather(*opening)
                    for place, connection in zip(places, made, strict=True):
                        opened[place] = connection
            yield opened
        finally:
            for connection in filter(None, opened):
                connection.close()
            await asyncio.sleep(0)

    @asynccontextmanager
    async def clients(self, roaming=True):
        each = len(self.gunicorn_workers) if roaming else 1
        async with self.connections(CLIENTS * each) as opened:
            yield [Roamer(opened[start : start + each]) for start in range(0, len(opened), each)]


@contextmanager
def _paused(pids):
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


@asynccontextmanager
async def parlour(bench, commit=None, **settings):
    """`parlour serve`, as it is or was at a commit, with an app whose key is `site.key`."""
    with new_house(bench.scratch) as house:
        source = commit and release.source_of(commit)
        settings |= {"data_dir": house.folder, "source": source}
        server = house.keep(ApiServer(house.folder, "serve", **settings))
        server.wait_until_up()
        house.settings["redis_url"] = private_redis.url_of(house.folder)
        family = [server.popen.pid, *descendants(server.popen.pid)]
        arbiter = next(pid for pid in family if re.search(r"service\.\w+\.server", _command(pid)))
        site = Site(house, server.port, arbiter, family)
        site.key = house.app_key("benchmark")
        await site.meter.quiet(0.5)  # The bots load their search in the background.
        yield site


@asynccontextmanager
async def floor(bench):
    with new_house(bench.scratch) as house, private_redis.running(house.folder):
        port = free_port()
        env = environment(redis_url=private_redis.url_of(house.folder), port=port)
        env["PROMETHEUS_MULTIPROC_DIR"] = str(house.folder)
        command = [sys.executable, "-m", "benchmarks.service.floor"]
        server = house.keep(Process(command, house.folder / "floor.log", env, ROOT))
        server.wait_until(lambda: requests.get(f"http://127.0.0.1:{port}/healthz", timeout=30).ok)
        yield Site(house, port, server.popen.pid, [])
        server.kill()

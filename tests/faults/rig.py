"""The deployment under fire: a Redis and a database that sync, two APIs and two sets of workers."""

import os
from unittest.mock import patch

import redis

from service.settings import Settings
from tests.faults.sabotage import broken_copy
from tests.faults.wire import Wire
from tests.support.postgres import Postgres
from tests.support.servers import descendants, eventually

LANES = ("referee", "bots", "webhooks")
SETTINGS = {
    "redis_timeout": Settings.redis_timeout,
    "database_timeout": Settings.database_timeout,
    "outage_seconds": Settings.outage_seconds,
    "heartbeat_seconds": 2,
    "webhook_private_targets": True,
    "log_level": "warning",
}


class Rig:
    """Clients reach each API over a wire, and the APIs reach the store over another."""

    def __init__(self, house, broken=None, worker_sets=2, postgres=False):
        house.settings |= SETTINGS
        self.redis = house.redis(durable=True)
        self.postgres = Postgres(house, durable=True) if postgres else None
        self.database_url = house.database(self.postgres and self.postgres.url)
        # In a database of its own, so that FLUSHDB takes all of the queue and nothing else.
        house.settings["queue_url"] = f"{self.redis.url}/1"
        self.queue = redis.Redis("127.0.0.1", self.redis.port, db=1, retry=None)
        self.store_wire = house.enter_context(Wire(self.redis.port))
        wired = f"redis://127.0.0.1:{self.store_wire.port}"
        path = {"PYTHONPATH": str(broken_copy(house.folder, broken))} if broken else {}
        with patch.dict(os.environ, path):
            self.apis = [house.api(wait=False, redis_url=wired) for _ in range(2)]
            self.workers = [house.worker() for _ in range(worker_sets)]
        self.api_wires = [house.enter_context(Wire(api.port)) for api in self.apis]
        self.ports = [wire.port for wire in self.api_wires]
        for api in self.apis:
            api.wait_until_up()
        self.wait_for_workers()

    def wait_for_workers(self):
        wanted = len(LANES) * len(self.workers)
        eventually(lambda: len(self.lanes()) == wanted, seconds=120, pause=0.2)

    def lanes(self):
        """The lane of each living worker process that has signed on with RQ, by process id."""
        alive = {pid for each in self.workers for pid in descendants(each.popen.pid)}
        return {pid: lane for lane, pid, _ in self._signed_on() if pid in alive}

    def in_a_job(self, lane):
        """The ids of the processes that RQ has down as busy. Some may have died so."""
        asked = [(pid, key) for its_lane, pid, key in self._signed_on() if its_lane == lane]
        states = self.queue.pipeline(transaction=False)
        for _, key in asked:
            states.hget(key, "state")
        return {
            pid for (pid, _), is_ in zip(asked, states.execute(), strict=True) if is_ == b"busy"
        }

    def _signed_on(self):
        for key in self.queue.keys("rq:worker:*"):
            name, *more = key.decode().removeprefix("rq:worker:").split(":")
            if not more:
                lane, pid, _ = name.split("-")
                yield lane, int(pid), key

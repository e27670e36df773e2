"""The faults. Each strikes, waits until its victim is back, and gives the time that it struck."""

import os
import signal
import time
from functools import partial
from random import Random

from service.storage.sql.database import Database
from service.storage.tasks import LEASE_MS
from tests.support.servers import eventually

_PATIENCE_SECONDS = 120
MULTI, EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


def kill_api(rig, dice):
    api = dice.choice(rig.apis)
    api.kill()
    struck = time.time()
    api.start()
    api.wait_until_up()
    return struck


def kill_redis(rig, dice):
    """Some deaths are long enough to count as an outage, and some are not."""
    rig.redis.kill()
    struck = time.time()
    time.sleep(dice.choice((0, 0.5, 3)))
    rig.redis.start()
    rig.redis.wait_until_up()
    return struck


def tear_write(rig, dice):
    """Redis dies halfway through writing a commit. The half is cut from a copy of the last one."""
    rig.redis.kill()
    struck, file = time.time(), rig.redis.append_only_file
    written = file.read_bytes()
    end = written.rindex(EXEC)
    commit = written[written.rindex(MULTI, 0, written.rindex(b"\r\nRPUSH\r\n", 0, end)) :]
    half = commit[: dice.randrange(len(MULTI), commit.index(EXEC) + len(EXEC))]
    if written.endswith(b"\r\n") and MULTI not in written[end:]:  # Or it is torn already.
        file.write_bytes(written + half + bytes(dice.choice((0, 0, 4096))))
    rig.redis.start()
    rig.redis.wait_until_up()
    return struck


def restart_redis(rig, dice):
    """Twice, since what one start leaves in the file is found by the next."""
    struck = time.time()
    for _ in range(2):
        rig.redis.stop()
        rig.redis.start()
        rig.redis.wait_until_up()
        time.sleep(dice.uniform(0, 0.5))
    return struck


def kill_database(rig, dice):
    """SQLite is no process of its own, so with it the workers that write to it are killed."""
    victims = [rig.postgres] if rig.postgres else rig.workers
    for victim in victims:
        victim.kill()
    struck = time.time()
    if rig.postgres:
        time.sleep(dice.choice((0, 3, 8)))
    for victim in victims:
        victim.start()
    rig.postgres.wait_until_up() if rig.postgres else rig.wait_for_workers()
    return struck


def freeze_database(rig, dice):
    """SIGSTOP or, for SQLite, a writer that does not let go."""
    struck, seconds = time.time(), dice.choice((2, 5))
    if rig.postgres:
        rig.postgres.send(signal.SIGSTOP)
        try:
            time.sleep(seconds)
        finally:
            rig.postgres.send(signal.SIGCONT)
    else:
        Database(rig.database_url, 60).write(lambda sql: time.sleep(seconds))
    return struck


def kill_worker(rig, dice):
    """Its launcher starts another."""
    before = rig.lanes()
    pid, struck = _freeze_in_a_job(rig, dice)
    os.kill(pid, signal.SIGKILL)
    eventually(
        lambda: any(p not in before and lane == before[pid] for p, lane in rig.lanes().items()),
        _PATIENCE_SECONDS,
        pause=0.2,
    )
    return struck


def freeze_worker(rig, dice):
    """It wakes, three leases later, to finish a job that has been given to another."""
    pid, struck = _freeze_in_a_job(rig, dice)
    try:
        time.sleep(3 * LEASE_MS / 1000)
    finally:
        os.kill(pid, signal.SIGCONT)
    return struck


def _freeze_in_a_job(rig, dice):
    lane = dice.choice(("bots", "bots", "webhooks", "referee", "referee"))
    living = eventually(lambda: {p for p, its in rig.lanes().items() if its == lane}, pause=0.2)

    def catch():
        for pid in rig.in_a_job(lane) & living:
            os.kill(pid, signal.SIGSTOP)
            if pid in rig.in_a_job(lane):
                return pid, time.time()
            os.kill(pid, signal.SIGCONT)
        return None

    return eventually(catch, _PATIENCE_SECONDS, pause=0.005)


def flush_queue(rig, dice):
    """At a moment when it holds a job."""
    eventually(
        lambda: rig.queue.exists("rq:queue:parlour-bots", "rq:queue:parlour-webhooks"),
        _PATIENCE_SECONDS,
        pause=0.002,
    )
    before = rig.lanes()
    rig.queue.flushdb()
    struck = time.time()
    eventually(lambda: rig.lanes().keys() >= before.keys(), _PATIENCE_SECONDS, pause=0.2)
    return struck


def flush_scripts(rig, dice):
    rig.redis.client.script_flush()
    return time.time()


def cut_client(rig, dice):
    """The action is committed, and its client never hears so."""
    return _sprung(dice.choice(rig.api_wires).cut(b"/actions HTTP", b"HTTP/1.1 200"))


def cut_store(rig, dice):
    """The commit is made, and its API process never hears so."""
    return _sprung(rig.store_wire.cut(b"\r\nRPUSH\r\n", b":1\r\n"))


def _sprung(event):
    assert event.wait(_PATIENCE_SECONDS), "No commit came by."
    return time.time()


FAULTS = {
    fault.__name__: fault
    for fault in (
        kill_api,
        kill_redis,
        tear_write,
        restart_redis,
        kill_database,
        freeze_database,
        kill_worker,
        freeze_worker,
        flush_queue,
        flush_scripts,
        cut_client,
        cut_store,
    )
}


def dealt(rig, count, seed, kinds=tuple(FAULTS)):
    """Shuffled rounds of every kind, so that none is left out."""
    dice = Random(seed)
    rounds = [dice.sample(kinds, len(kinds)) for _ in range(0, count, len(kinds))]
    return [(kind, partial(FAULTS[kind], rig, dice)) for each in rounds for kind in each][:count]

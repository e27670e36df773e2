"""Ten thousand turns that run out in the same second, with nobody but the ticker looking."""

import time
from contextlib import closing

from benchmarks.service import players, sites
from benchmarks.service.figures import percentile
from benchmarks.service.seeding import Seeder, unsynced
from benchmarks.service.wire import WrongAnswer
from service.games.shapes import WEEK
from service.matches import repository, transaction

DEADLINES = 10_000
_TRIAL = 200
_CHANNELS = "parlour:signals:"
_PATIENCE_SECONDS = 30


def _create(seeder, seconds):
    ids = ["first", "second"]
    order = players.order(players.MACARYOSHKA, ids, turn_seconds=seconds, on_timeout="forfeit")
    return seeder.create(order)[0]


def _seed(seeder, count):
    """Each match's deadline, in milliseconds."""
    began = time.monotonic()
    for _ in range(_TRIAL):
        _create(seeder, WEEK)
    second = int(time.time() + 3 + 1.5 * count * (time.monotonic() - began) / _TRIAL)
    due = {}
    while len(due) < count:
        if second - time.time() < 1:
            raise TimeoutError("The machine slowed down while the deadlines were being set.")
        match = _create(seeder, second - int(time.time()))
        if match.next_deadline // 1000 == second:
            due[match.id] = match.next_deadline
        else:
            transaction.run(seeder.runtime, match.id, lambda txn: txn.remove("deleted"))
    return due


def _heard(listener, due):
    """When each match's commit was first announced, by this process's clock, in milliseconds."""
    heard, last = {}, max(due.values()) / 1000
    while len(heard) < len(due) and time.time() < last + _PATIENCE_SECONDS:
        if message := listener.get_message(timeout=1):
            now = time.time()
            # Players have channels too.
            if (name := message["channel"].decode().removeprefix(_CHANNELS)) in due:
                heard.setdefault(name, 1000 * now)
                last = max(last, now)
    return heard


async def deadlines(bench):
    async with sites.parlour(bench) as site:
        with unsynced(site) as access:
            seeder = Seeder(*access)
            due = _seed(seeder, bench.scaled(DEADLINES))
        with closing(site.redis.pubsub(ignore_subscribe_messages=True)) as listener:
            listener.psubscribe(f"{_CHANNELS}*")
            early_by = min(due.values()) / 1000 - time.time()
            if early_by < 0:
                raise WrongAnswer("Deadlines were due before anything listened for them.")
            time.sleep(max(early_by - 0.5, 0))
            before = site.meter.read()
            heard = _heard(listener, due)
            spent = site.meter.since(before)
        matches = [each.match() for each in repository.load_many(seeder.runtime.store, [*due])]
    fired = [match for match in matches if match.table.status == "finished"]
    lateness = [(at - due[match_id]) / 1000 for match_id, at in heard.items()]
    return {
        "unfired": len(due) - len(fired),
        "early": sum(match.touched < due[match.id] for match in fired),
        "late p50": percentile(lateness, 50),
        "late p99": percentile(lateness, 99),
        "late most": max(lateness),
        **{f"deadline/{role}": 1e6 * seconds / len(due) for role, seconds in spent.items()},
    }

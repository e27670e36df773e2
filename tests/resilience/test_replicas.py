"""Sentinel, and answers that wait for a replica."""

import math
import time

import pytest

from service.auth.idempotency import IdempotencyKey, receipt_key, run_once
from service.matches import repository
from service.storage import keys
from service.storage.servers import StoreUnavailable
from service.storage.uptime import Uptime
from tests.faults import checker
from tests.faults.run import Run
from tests.resilience.troubles import DRAW, assert_unavailable, served
from tests.support.client import Client, at_once, ok
from tests.support.servers import eventually
from tests.support.topologies import GROUP, QUICK_SYNC, Watched, raw, replica_of

WAITING = {"wait_replicas": 1, "redis_timeout": 2}


def test_no_acknowledged_action_is_lost_in_a_failover_to_a_replica_that_lags(house):
    house.settings |= WAITING | {"webhook_private_targets": True}
    group = Watched(house)
    house.database()
    house.worker()
    api = house.api()
    run = Run(house, [api.port], tables=3, meets=False)
    match = Client(api.url, house.app_key()).create()

    def draw():
        return match.client.post(f"{match.path}/actions", DRAW, key="draw", seat=0)

    def fail_over():
        eventually(lambda: any(each.answers for each in run.ledger.matches))
        raw(group.primary, "ACL", "SETUSER", "default", "-psync", "-sync")
        group.primary.client.client_kill_filter(_type="replica")
        # The run's tables may all be waiting on their bots. This one is sure to be in the lag.
        while group.primary.client.llen(repository.log_key(match.id)) == match.created["version"]:
            assert_unavailable(draw())
        group.primary.kill()
        struck = time.time()
        group.wait_for_promotion()
        replica_of(house, group.replica)
        return struck

    ledger = run.play(3, [("failover", fail_over)])
    # Streams and webhooks may tell of a commit that is never acknowledged, and is then undone.
    found = checker.breaches(ledger, longest_wait=math.inf)
    assert [each for each in found if each.rule not in ("stream", "webhook")] == []
    assert "drew" not in match.types()
    served(draw)
    assert match.types().count("drew") == 1


def test_with_the_replica_gone_neither_an_action_nor_its_retry_is_acknowledged(house):
    house.settings |= WAITING
    primary = house.redis(*QUICK_SYNC)
    replica = replica_of(house, primary)
    api = Client(house.api().url)
    match = api.create()
    replica.kill()
    for answer in at_once([lambda: match.send(0, DRAW, key="draw"), lambda: api.get("/readyz")]):
        assert_unavailable(answer)
    assert_unavailable(match.send(0, DRAW, key="draw"))

    replica = replica_of(house, primary)
    view = served(lambda: match.send(0, DRAW, key="draw"))
    assert replica.client.llen(repository.log_key(match.id)) == view["version"]
    assert match.types().count("drew") == 1


def test_with_the_replica_gone_nobody_is_told_of_a_pairing_that_could_be_undone(house):
    house.settings |= WAITING
    primary = house.redis(*QUICK_SYNC)
    replica = replica_of(house, primary)
    house.database()
    app = Client(house.api().url, house.app_key())
    body = {"game": "macaryoshka", "name": "Seeker"}
    seeks = [ok(app.post("/v1/seeks", body | {"player_id": each}), 201)["id"] for each in "ab"]
    house.worker("referee")
    assert ok(app.get(f"/v1/seeks/{seeks[0]}", params={"wait": 60}))["status"] == "paired"
    replica.kill()
    assert_unavailable(app.get(f"/v1/seeks/{seeks[1]}"))
    replica_of(house, primary)
    assert served(lambda: app.get(f"/v1/seeks/{seeks[1]}"))["status"] == "paired"


def test_with_the_replica_gone_there_is_no_beat_and_no_receipt(house):
    house.settings |= {"wait_replicas": 1, "redis_timeout": 0.5}
    primary, store = house.redis(), house.store
    primary.client.hset(receipt_key("name"), "name", "unconfirmed")
    with pytest.raises(StoreUnavailable):
        run_once(store, IdempotencyKey("name"), act=print)
    with pytest.raises(StoreUnavailable):
        Uptime(store, 3, beats=True).refresh()
    assert not primary.client.exists(keys.PULSE)


def test_a_beat_follows_sentinel_away_from_a_primary_that_still_takes_writes(house):
    group = Watched(house, down_after_ms=60_000)
    uptime = Uptime(house.store, 3, beats=True)
    uptime.refresh()
    group.client.sentinel_failover(GROUP)
    group.wait_for_promotion()
    group.replica.client.delete(keys.PULSE)
    uptime.refresh()
    assert group.replica.client.hexists(keys.PULSE, "beat")

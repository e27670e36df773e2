"""The match store on a real cluster of three primaries."""

import math
import time
from types import SimpleNamespace

import pytest

from service.store import keys
from tests.faults import checker
from tests.faults.run import Run
from tests.resilience import troubles
from tests.resilience.troubles import DRAW, assert_unavailable, served
from tests.support.client import Client
from tests.support.servers import House, eventually
from tests.support.topologies import Cluster


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"redis_timeout": 2, "outage_seconds": 2, "webhook_private_targets": True}
    with House(tmp_path_factory.mktemp("cluster"), **settings) as house:
        cluster = Cluster(house, durable=True)
        house.worker()
        server = house.api()
        yield SimpleNamespace(house=house, cluster=cluster, server=server, api=Client(server.url))


def test_nothing_is_lost_in_a_resharding(site):
    run, moved = Run(site.house, [site.server.port], tables=3), []

    def reshard():
        began = time.time()
        for key in (keys.PULSE, *[keys.match(each.id) for each in run.ledger.matches[-3:]]):
            source = site.cluster.holding(key)
            site.cluster.move(key, halfway=lambda: time.sleep(0.1))
            moved.append(site.cluster.holding(key) is not source)
        return began

    ledger = run.play(4, [("reshard", reshard)] * 4)
    assert checker.breaches(ledger, longest_wait=math.inf) == []
    assert len(moved) > 8
    assert all(moved)


def test_a_match_whose_keys_are_on_two_nodes_is_unavailable_and_never_missing(site):
    match = site.api.create()
    site.cluster.move(
        keys.match(match.id), halfway=lambda: assert_unavailable(match.send(0, DRAW, key="draw"))
    )
    served(lambda: match.send(0, DRAW, key="draw"))
    assert match.types().count("drew") == 1


def test_one_dead_primary_is_an_outage_even_if_the_pulse_is_on_another(site):
    match = site.api.create(options={"turn_seconds": 600})
    with_pulse = site.cluster.holding(keys.PULSE)
    shards = (site.cluster.holding(keys.due(shard)) for shard in keys.SHARDS)
    with troubles.killed(next(node for node in shards if node is not with_pulse)):
        assert_unavailable(site.api.get("/readyz"))
        eventually(lambda: time.time() - int(with_pulse.client.hget(keys.PULSE, "beat")) / 1000 > 3)
    served(lambda: site.api.get("/readyz"))
    served(lambda: match.send(0, DRAW, key="draw"))
    assert "deadlines_extended" in match.types()

"""The match store on a real cluster of three primaries."""

import math
import time
import uuid
from contextlib import suppress
from types import SimpleNamespace

import pytest
from redis import ResponseError

from service.matches import repository
from service.storage import keys
from service.storage.tasks import due_key
from tests.faults import checker
from tests.faults.run import Run
from tests.resilience import troubles
from tests.resilience.troubles import DRAW, assert_unavailable, served
from tests.support.client import Client
from tests.support.servers import House, eventually
from tests.support.topologies import Cluster, raw
from tests.support.word_tables import slate, writing

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"redis_timeout": 2, "outage_seconds": 2, "webhook_private_targets": True}
    with House(tmp_path_factory.mktemp("cluster"), **settings) as house:
        cluster = Cluster(house, durable=True)
        house.database()
        house.worker()
        server = house.api()
        yield SimpleNamespace(house=house, cluster=cluster, server=server, api=Client(server.url))


def test_nothing_is_lost_in_a_resharding(site):
    run, moved = Run(site.house, [site.server.port], tables=3), []

    def reshard():
        began = time.time()
        for key in (
            keys.PULSE,
            *[repository.match_key(each.id) for each in run.ledger.matches[-3:]],
        ):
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
        repository.match_key(match.id),
        halfway=lambda: assert_unavailable(match.send(0, DRAW, key="draw")),
    )
    served(lambda: match.send(0, DRAW, key="draw"))
    assert match.types().count("drew") == 1


def heard_at_once(match, stream):
    """A stream that had missed the signal would load the match only minutes later."""
    for _ in range(2):
        version = served(lambda: match.send(0, draft(uuid.uuid4().hex), key=uuid.uuid4().hex))[
            "version"
        ]
        assert stream.through(version)[-1]["id"] == version


def draft(text):
    return {"type": "write", "answers": slate(text)}


def test_a_signal_stays_on_its_matchs_node_and_follows_its_slot(site):
    match = writing(site.api)
    channel = repository.channel(site.house.store, match.id)
    with match.stream(0) as stream:
        for _ in range(3):
            heard_at_once(match, stream)
            home = site.cluster.holding(repository.match_key(match.id))
            listeners = {
                node: raw(node, "PUBSUB", "SHARDNUMSUB", channel)[1] for node in site.cluster.nodes
            }
            assert listeners == {node: int(node is home) for node in site.cluster.nodes}
            site.cluster.move(repository.match_key(match.id))
    assert not any(b"publish" in raw(node, "CLUSTER", "INFO") for node in site.cluster.nodes)


@pytest.mark.parametrize("how", ["asked for", "the primary dies"])
def test_a_stream_follows_a_failover(house, how):
    cluster = Cluster(house)
    match = writing(Client(house.api(redis_timeout=2).url))
    primary = cluster.holding(repository.match_key(match.id))
    replica = cluster.add_replica(primary)
    # A primary that has not heard of the replica votes against it, and the next vote is late.
    eventually(lambda: all(b"slave" in raw(node, "CLUSTER", "NODES") for node in cluster.nodes))
    with match.stream(0) as stream:
        heard_at_once(match, stream)
        eventually(
            lambda: (
                primary.client.info("replication")["master_repl_offset"]
                <= replica.client.info("replication")["slave_repl_offset"]
            )
        )
        if how == "the primary dies":
            primary.kill()

        def take_over():
            with suppress(ResponseError):  # It has become the primary just now.
                raw(replica, "CLUSTER", "FAILOVER", *["TAKEOVER"] * (how == "the primary dies"))
            return replica.client.info("replication")["role"] == "master"

        eventually(take_over, pause=1)
        heard_at_once(match, stream)


def test_one_dead_primary_is_an_outage_even_if_the_pulse_is_on_another(site):
    match = site.api.create(options={"turn_seconds": 600})
    with_pulse = site.cluster.holding(keys.PULSE)
    shards = (site.cluster.holding(due_key(shard)) for shard in keys.SHARDS)
    with troubles.killed(next(node for node in shards if node is not with_pulse)):
        assert_unavailable(site.api.get("/readyz"))
        eventually(lambda: time.time() - int(with_pulse.client.hget(keys.PULSE, "beat")) / 1000 > 3)
    served(lambda: site.api.get("/readyz"))
    served(lambda: match.send(0, DRAW, key="draw"))
    assert "deadlines_extended" in match.types()

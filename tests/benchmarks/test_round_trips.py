"""How often an action goes to Redis."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest
import redis

from benchmarks.service import tables, trips
from benchmarks.service.players import GAMES
from benchmarks.service.wire import Connection


def test_the_relay_counts_a_pipeline_as_one_trip(house):
    with trips.Relay(house.redis().port) as relay, redis.Redis.from_url(relay.url) as client:
        client.ping()
        before = len(relay.trips)
        client.get("one")
        client.pipeline(transaction=False).get("two").get("three").execute()
        client.set("four", b"x" * 500_000)
        assert len(relay.trips) - before == 3


@pytest.mark.parametrize("game", GAMES)
def test_an_action_that_starts_no_job_takes_two_trips(shared, house, game):
    async def counted():
        store = redis.Redis.from_url(shared.house.settings["redis_url"])
        site = SimpleNamespace(key=shared.house.app_key(), redis=store)
        with closing(await Connection.to(int(shared.urls[0].rpartition(":")[2]))) as connection:
            script = await tables.rehearse(site, connection, game, seed=0)
        return await trips.count(house, [script], processes=2)

    counts = asyncio.run(counted())
    assert len(counts) > 50
    assert set(counts) == {2}

"""Lists merged from the shards, however unevenly they are spread."""

import random

import pytest

from service.storage import listings
from service.storage.keys import SHARDS


def listing(shard):
    return f"list:{shard}"


@pytest.mark.parametrize("shards", [SHARDS, SHARDS[:1], SHARDS[:3] * 20 + SHARDS], ids=len)
def test_pages_hold_every_item_once_and_in_order(house, shards):
    redis, store, dice = house.redis().client, house.store, random.Random(1)
    # Few scores, so that a cursor falls among many that share its own.
    items = sorted((dice.randrange(4), f"{n:04}{dice.choice(shards)}") for n in range(700))
    for score, name in items:
        redis.zadd(listing(name[-1]), {name: score})
    for count in (1, 51, 201):
        for start in (0, 350, 690):
            after = items[start - 1] if start else (0, "")
            assert listings.soonest(store, listing, after, count) == items[start : start + count]

    for _, name in items:
        redis.zadd(listing(name[-1]), {name: 0})
    names = sorted((name for _, name in items), reverse=True)
    for count in (1, 51, 201):
        for start in (0, 350, 690):
            before = names[start - 1] if start else None
            assert listings.newest(store, listing, before, count) == names[start : start + count]

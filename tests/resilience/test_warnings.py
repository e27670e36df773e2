"""Start-up says what, in Redis's settings, could lose matches."""

import json

import pytest

from service.storage.health import UnfitServer, risks
from tests.support.servers import free_port


def test_start_up_warns_of_eviction_and_of_no_persistence(house):
    house.redis("--maxmemory-policy", "allkeys-lru")
    entries = map(json.loads, house.api().output.splitlines())
    warnings = " ".join(each["message"] for each in entries if each["level"] == "warning")
    assert "maxmemory-policy noeviction" in warnings
    assert "appendonly yes" in warnings


def test_only_a_redis_that_syncs_each_write_has_no_risk(house):
    redis = house.redis(durable=True)
    assert risks(house.store) == []
    redis.client.config_set("appendfsync", "everysec")
    (risk,) = risks(house.store)
    assert "appendfsync always" in risk


def test_a_node_of_a_cluster_needs_a_cluster_url(house):
    house.redis("--cluster-enabled", "yes", "--cluster-port", free_port())
    with pytest.raises(UnfitServer, match=r"redis\+cluster://"):
        risks(house.store)

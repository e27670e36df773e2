"""One shared deployment for the tests that only use it, and a house for those that break one."""

from types import SimpleNamespace

import pytest

from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.servers import House
from tests.support.topologies import Cluster

SHARED_SETTINGS = {
    "webhook_private_targets": True,
    "webhook_retry_seconds": "0.2,0.2",
    "heartbeat_seconds": 1,
    "guess_rate": 10_000,
    "cors_origins": "https://game.example",
}


def pytest_addoption(parser):
    parser.addoption(
        "--cluster", action="store_true", help="Put the shared deployment on a Redis Cluster."
    )
    parser.addoption(
        "--postgres", action="store_true", help="Give deployments PostgreSQL, and not SQLite."
    )


def database_for(house, config):
    return house.database(Postgres(house).url if config.getoption("postgres") else None)


@pytest.fixture(scope="session")
def shared(tmp_path_factory, pytestconfig):
    """Two API processes and a worker, on one Redis or, with `--cluster`, on three primaries."""
    with House(tmp_path_factory.mktemp("shared"), **SHARED_SETTINGS) as house:
        if pytestconfig.getoption("cluster"):
            Cluster(house)
        database_for(house, pytestconfig)
        apis = [house.api(wait=False), house.api(wait=False)]
        house.worker()
        yield SimpleNamespace(house=house, urls=[api.wait_until_up().url for api in apis])


@pytest.fixture
def api(shared):
    """With no credential, in open mode."""
    return Client(shared.urls[0])


@pytest.fixture
def other_api(shared):
    """The same, through the other process."""
    return Client(shared.urls[1])


@pytest.fixture
def app(shared):
    """With the key of a new app."""
    return Client(shared.urls[0], shared.house.app_key())


@pytest.fixture
def house(tmp_path):
    with House(tmp_path) as empty:
        yield empty


@pytest.fixture
def house_with_database(house, pytestconfig):
    database_for(house, pytestconfig)
    return house


@pytest.fixture(scope="session")
def database(shared):
    """The shared deployment's. A test that writes to it must use an app of its own."""
    return shared.house.runtime.database

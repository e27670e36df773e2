"""An API process with too little memory to hold what these tests send it."""

import os
import resource
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.client import MAMIE, Client
from tests.support.servers import House, descendants

HEADROOM = 48 * 2**20


def _cap(pid):
    """Only Linux can cap a process that is running. Elsewhere the tests run without."""
    if hasattr(resource, "prlimit"):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
        cap = pages * os.sysconf("SC_PAGE_SIZE") + HEADROOM
        resource.prlimit(pid, resource.RLIMIT_AS, (cap, cap))


@pytest.fixture(scope="session")
def capped_house(tmp_path_factory):
    with House(tmp_path_factory.mktemp("capped"), log_level="debug") as house:
        server = house.api(guess_rate=10_000)
        client = Client(server.url, house.app_key())
        client.create(MAMIE)  # The word lists and the contract are loaded on first use.
        pids = descendants(server.popen.pid)
        for pid in pids:
            _cap(pid)
        yield SimpleNamespace(house=house, server=server, client=client, pids=pids)


@pytest.fixture
def capped(capped_house):
    """A client with an app key. Afterwards the same process still serves, and logged no error."""
    server, logged = capped_house.server, len(capped_house.server.output)
    yield capped_house.client
    assert capped_house.client.get("/readyz").ok
    assert descendants(server.popen.pid) == capped_house.pids
    assert '"level":"error"' not in server.output[logged:]

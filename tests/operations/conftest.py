"""Logs and metrics are tested twice: under `parlour serve`, and with the roles apart."""

from types import SimpleNamespace

import pytest

from tests.launcher.serving import Serving
from tests.support.client import Client
from tests.support.servers import House, free_port

SETTINGS = {"api_processes": 2, "webhook_private_targets": True, "webhook_retry_seconds": "0.05"}


@pytest.fixture(scope="module", params=["serve", "apart"])
def deployment(request, tmp_path_factory):
    with House(tmp_path_factory.mktemp(request.param), **SETTINGS) as house:
        store = house.redis()
        if request.param == "serve":
            api = worker = Serving(house, **house.settings)
        else:
            port = free_port()
            worker, api = house.worker(metrics_port=port), house.api()
            worker.url = f"http://127.0.0.1:{port}"
        yield SimpleNamespace(
            house=house, store=store, api=api, worker=worker, client=Client(api.url)
        )

"""Time in which no API is ready is given back to the deadlines that were running."""

import time

import pytest

from service.exports.verification import read_export, verify
from service.storage import keys
from service.storage.uptime import Outage, Uptime
from tests.resilience.troubles import killed, served
from tests.support.client import Client, milliseconds
from tests.support.servers import eventually

SECONDS = 6
TIMED = {"turn_seconds": SECONDS, "on_timeout": "forfeit"}


def now():
    return time.time_ns() // 1_000_000


@pytest.mark.parametrize("victim", ["redis", "api"])
def test_a_deadline_that_falls_in_an_outage_gets_the_time_back(house, victim):
    """With the API dead, the worker is alive to fire the deadline, and must not."""
    house.settings["outage_seconds"] = 2
    parts = {"redis": house.redis(durable=True)}
    house.worker("referee")
    parts["api"] = house.api()
    api = Client(parts["api"].url)
    eventually(lambda: parts["redis"].client.exists("rq:workers"))
    match = api.create(options=TIMED)
    due = milliseconds(match.created["deadline"])

    with killed(parts[victim]):
        went = now()
        eventually(lambda: now() > due + 500)
        returned = now()
    served(lambda: api.get("/readyz"))
    match.until_status("finished")

    exported = api.get(f"{match.path}/export")
    verify(read_export(exported.content))
    _, *extensions, expiry = exported.json()["steps"]
    spans = [(each["command"]["start"], each["command"]["end"]) for each in extensions]
    assert any(start <= went and returned <= end for start, end in spans)
    told = [(event["type"], event["seconds"]) for each in extensions for event in each["events"]]
    assert told == [("deadlines_extended", (end - start) / 1000) for start, end in spans]
    given_back = sum(end - max(start, due - SECONDS * 1000) for start, end in spans)
    assert expiry["events"][0]["type"] == "deadline_passed"
    assert milliseconds(expiry["at"]) == due + given_back


@pytest.fixture
def pulse(house):
    """An API's and a worker's view of outages of a minute, and a way to age the last beat."""
    redis, store = house.redis(), house.store

    def last_beat(seconds_ago):
        redis.client.hset(keys.PULSE, "beat", at := now() - seconds_ago * 1000)
        return at

    return Uptime(store, 60, beats=True), Uptime(store, 60, beats=False), last_beat


def test_a_short_gap_is_no_outage(pulse):
    api, worker, last_beat = pulse
    last_beat(seconds_ago=10)
    moment = now()
    assert worker.as_of(moment, since=0) == api.as_of(moment, since=0) == (moment, [])


def test_a_worker_holds_deadlines_until_an_api_is_back(pulse):
    api, worker, last_beat = pulse
    went = last_beat(seconds_ago=100)
    assert worker.as_of(now(), since=0) == (went, [])
    _, (outage,) = api.as_of(now(), since=0)
    moment = now()
    assert worker.as_of(moment, since=0) == (moment, [Outage(went, outage.end)])
    assert worker.as_of(moment, since=outage.end) == (moment, [])

"""Requests enforce deadlines by themselves, and never do a worker's job."""

import time

import pytest

from service.matches import repository
from tests.support.client import Client, ok, refusal
from tests.support.servers import House, eventually
from tests.support.vectors import CASES, seat_count
from tests.support.word_tables import slate, writing


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    with House(tmp_path_factory.mktemp("alone")) as house:
        yield Client(house.api().url)


def test_an_answer_sent_after_time_is_refused_and_the_view_shows_deliberation(alone):
    match = writing(alone, clock="real", write_seconds=600, challenge_seconds=600)
    match.act(0, "write", answers=slate("Mango"))
    match.advance(599.5)
    time.sleep(0.6)
    late = match.send(1, {"type": "write", "answers": slate("Melon")})
    assert refusal(late) == (409, "stale_action")
    state = match.view(1)["state"]
    assert state["phase"] == "deliberation"
    assert [entry["text"] for entry in state["entries"]] == ["Mango"]


def test_a_long_poll_and_a_stream_each_wake_for_a_deadline(alone):
    options = {"turn_seconds": 1, "on_timeout": "forfeit"}
    polled, streamed = alone.create(options=options), alone.create(options=options)
    with streamed.stream() as stream:
        assert polled.view(after=2, wait=60)["status"] == "finished"
        assert stream.next("end") == {"reason": "match_over"}


def test_a_ranking_and_a_bot_wait_for_a_worker_and_a_deadline_fires_with_nobody_asking(house):
    api = Client(house.api().url)
    case = next(case for case in CASES if "no_medium, ranked by larges" in case["name"])
    ranked = api.create(seats=seat_count(case), options=case["options"], sandbox=case["sandbox"])
    (step,) = case["steps"]
    assert ok(ranked.send(step["seat"], step["action"]))["status"] == "resolving"
    assert (ranked.view()["status"], ranked.view()["result"]) == ("resolving", None)
    assert refusal(ranked.send(step["seat"], step["action"])) == (409, "match_over")
    against_a_bot = api.create(seats=[{"bot": "easy"}, {"name": "Ada"}])
    timed = api.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})

    house.worker("referee", "bots")
    assert ranked.until_status("finished")["result"]["decided_by"] == "larges"
    against_a_bot.until(lambda view: view["waiting_for"] == [1])
    store = house.store
    eventually(lambda: repository.load(store, timed.id).log_length > 2)

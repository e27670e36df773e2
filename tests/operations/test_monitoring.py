"""Logs and metrics, across the processes of a deployment."""

import json
import os
import signal
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families
from rq.utils import now, utcformat

from service.matches import repository
from tests.launcher.serving import bot_answers, children
from tests.operations import page
from tests.support.client import MAMIE, Client, at_once, milliseconds, ok
from tests.support.receiver import Receiver
from tests.support.servers import eventually


def families(role):
    return list(
        text_string_to_metric_families(requests.get(f"{role.url}/metrics", timeout=60).text)
    )


def metric(role, name, **labels):
    return sum(
        sample.value
        for family in families(role)
        for sample in family.samples
        if sample.name == f"parlour_{name}" and labels.items() <= sample.labels.items()
    )


def entries(role):
    """Every whole line, but for the greeting of `serve`."""
    lines = role.output.split("\n")[:-1]
    return [json.loads(line) for line in lines if not line.startswith(("Parlour is ready", "  "))]


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def gunicorn(deployment):
    """Its master, then its two workers."""
    eventually(lambda: len(children(deployment.api, "service.http.server")) == 3)
    return children(deployment.api, "service.http.server")


def test_a_requests_id_follows_its_job_and_the_jobs_that_this_starts(deployment):
    app = deployment.client.bearing(deployment.house.app_key())
    bot_answers(app)
    body = {"game": "macaryoshka", "seats": [{"bot": "easy"}, {"bot": "easy"}]}

    with Receiver() as receiver:
        receiver.subscribe(app, "match_finished")
        answer = app.post("/v1/matches", body, headers={"X-Request-ID": "order-17"})

        def traced(role, field):
            ours = [each for each in entries(role) if each["request_id"] == "order-17"]
            return {each[field] for each in ours if field in each}

        eventually(lambda: traced(deployment.worker, "job") >= {"bot", "delivery"})
    assert answer.headers["X-Request-ID"] == "order-17"
    assert traced(deployment.api, "match") == {answer.json()["id"]}


def test_a_request_with_no_usable_id_is_given_one(deployment):
    answer = deployment.client.get("/v1/games", headers={"X-Request-ID": '"} {"level": "error'})
    given = answer.headers["X-Request-ID"]

    (entry,) = eventually(lambda: [e for e in entries(deployment.api) if e["request_id"] == given])
    assert given.isalnum()
    assert (entry["message"], entry["operation"], entry["status"]) == ("request", "list_games", 200)


def redis_time(deployment):
    seconds, microseconds = deployment.store.client.time()
    return 1000 * seconds + microseconds // 1000


def test_queue_depth_and_job_lateness_show_a_worker_that_is_held_up(deployment):
    api, worker, redis = deployment.api, deployment.worker, deployment.store.client
    bot_answers(deployment.client)
    late = metric(worker, "job_lateness_seconds_sum", kind="bot")

    with frozen(*children(worker, "lane bots")):
        for _ in range(4):
            deployment.client.create(seats=[{"bot": "easy"}, {"name": "Ada"}])
        # The frozen worker may have been handed the first.
        assert metric(api, "queue_depth", queue="parlour-bots") >= 3
        assert metric(api, "queue_depth", queue="parlour-referee") == 0
        for job in redis.lrange("rq:queue:parlour-bots", -3, -1):
            redis.hset(b"rq:job:" + job, "enqueued_at", utcformat(now() - timedelta(hours=1)))

    def hours_late():
        return (metric(worker, "job_lateness_seconds_sum", kind="bot") - late) // 3600

    eventually(lambda: metric(api, "queue_depth") == 0 and hours_late() >= 3)
    assert hours_late() == 3


def test_deadline_lateness_runs_from_the_deadline_to_the_commit_that_fired_it(deployment):
    worker, store = deployment.worker, deployment.house.store
    count, total = (metric(worker, f"deadline_lateness_seconds_{n}") for n in ("count", "sum"))

    with frozen(*children(worker, "lane referee")):
        match = deployment.client.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
        due = milliseconds(match.created["deadline"])
        eventually(lambda: redis_time(deployment) > due + 300)

    eventually(lambda: metric(worker, "deadline_lateness_seconds_count") == count + 1)
    fired = repository.load(store, match.id).match().touched
    late = metric(worker, "deadline_lateness_seconds_sum") - total
    assert fired > due + 300
    assert late == pytest.approx((fired - due) / 1000)


def test_only_the_webhook_attempts_that_fail_are_counted(deployment):
    app = deployment.client.bearing(deployment.house.app_key())
    before = metric(deployment.worker, "webhook_failures_total")

    with Receiver(iter([500, 204]).__next__) as receiver:
        receiver.subscribe(app, "match_created")
        app.create()
        eventually(lambda: ok(app.get(receiver.log))["deliveries"][0]["status"] == "delivered")

    assert metric(deployment.worker, "webhook_failures_total") == before + 1


def test_a_commit_that_loses_a_race_is_counted(deployment):
    api, before = deployment.api, metric(deployment.api, "commit_conflicts_total")
    app = deployment.client.bearing(deployment.house.app_key())
    match = app.create(MAMIE, 2, options={"write_seconds": 3600})
    match.act(0, "start_round")
    assert metric(api, "commit_conflicts_total") == before

    def write(seat):
        draft = {"type": "write", "answers": {"1": os.urandom(4).hex()}}
        ok(app.post(f"{match.path}/actions", draft, seat=seat))

    def race():
        # Both read the match while neither can write.
        deployment.store.client.client_pause(500, all=False)
        at_once([lambda: write(0), lambda: write(1)])
        return metric(api, "commit_conflicts_total") > before

    eventually(race)


def test_requests_and_streams_are_summed_and_outlive_or_end_with_their_process(deployment):
    api, match = deployment.api, deployment.client.create()
    master, *workers = gunicorn(deployment)
    refused = {"operation": "get_deck", "status": "404"}

    with ExitStack() as streams:
        for other in workers:
            with frozen(other):
                client = Client(api.url)
                for _ in range(3):
                    client.get("/v1/decks/none")
                streams.enter_context(match.via(client).stream()).next()
        assert (metric(api, "requests_total", **refused), metric(api, "streams")) == (6, 2)
        assert metric(api, "request_seconds_count", operation="get_deck") == 6

        os.kill(workers[0], signal.SIGKILL)
        api.wait_until(lambda: metric(api, "streams") == 1)
        os.kill(master, signal.SIGKILL)
        api.wait_until(lambda: metric(api, "streams") == 0)
        assert metric(api, "requests_total", **refused) == 6


def test_the_page_lists_every_metric(deployment):
    bot_answers(deployment.client)
    found = {each.name for role in (deployment.api, deployment.worker) for each in families(role)}
    assert found == {name.removesuffix("_total") for name, *_ in page.table("Metrics")}


def test_every_line_is_json_through_an_outage_and_a_stop(deployment):
    roles = deployment.api, deployment.worker
    deployment.store.kill()
    assert requests.get(f"{deployment.api.url}/readyz", timeout=60).status_code == 503
    eventually(lambda: "Redis is away" in deployment.worker.output)

    for role in roles:
        assert role.stop() == 0
        assert {"started", "stopping"} <= {entry["message"] for entry in entries(role)}
        for entry in entries(role):
            assert list(entry)[:4] == ["time", "level", "message", "request_id"]

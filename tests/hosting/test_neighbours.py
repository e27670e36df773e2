"""No app's work holds up another's. The benchmark has the times, and these the counts."""

import itertools
import json
import random
from types import SimpleNamespace

import pytest

from service.decks import reading
from service.matches import history, repository
from service.matches.engine.referee import Referee
from service.pacing import paced
from service.storage.queues import BOTS, HINTS
from service.storage.store import command
from service.storage.tasks import Task
from tests.support.client import MAMIE, Client, ok, people
from tests.support.servers import eventually


def test_a_queue_serves_its_apps_in_turn_and_each_apps_jobs_in_order(house):
    redis, queues, dice = house.redis().client, house.runtime.queues, random.Random(1)
    (queue,), numbers = queues.for_worker([BOTS]), itertools.count()

    def enqueue(app, count):
        queues.enqueue([Task("bot", app, "0", next(numbers)) for _ in range(count)], app)

    def waiting():
        return [Task.parse(job.args[0]) for job in queue.get_jobs()]

    enqueue("flood", 300)
    enqueue("busy", 3)
    enqueue("quiet", 1)
    assert [task.subject for task in waiting()[:8]] == [
        *("flood", "busy", "quiet", "flood", "busy", "flood", "busy", "flood")
    ]
    for _ in range(15):
        redis.lpop(queue.key, dice.randrange(8, 15))
        enqueue(dice.choice(["flood", "busy"]), dice.randrange(1, 4))
        enqueue("quiet", 1)
        tasks = waiting()
        assert "quiet" in [task.subject for task in tasks[:3]]
        flood = [task.number for task in tasks if task.subject == "flood"]
        assert flood == sorted(flood)
    assert redis.zcard(f"parlour:turns:{BOTS}") <= len(tasks) + 3


def jobs_of(worker):
    lines = [json.loads(line) for line in worker.output.split("\n")[:-1] if '"job"' in line]
    return [(line["job"], line["subject"]) for line in lines]


def test_play_comes_before_hints_and_a_quiet_apps_hint_before_a_floods(house):
    url = house.api().url
    flood, quiet = Client(url, house.app_key()), Client(url, house.app_key())
    asking = [app.create(sandbox={}) for app in [flood] * 20 + [quiet]]
    for match in asking:
        ok(match.client.post(f"{match.path}/hints", seat=0), 202)
    playing = quiet.create(seats=[{"bot": "easy"}, *people(1)])
    assert house.runtime.queues.depths()[HINTS] == 21
    worker = house.worker("bots")
    eventually(lambda: len(jobs_of(worker)) >= 3)
    assert jobs_of(worker)[:3] == [
        ("bot", playing.id),
        ("hint", asking[0].id),
        ("hint", asking[-1].id),
    ]


def test_jobs_that_the_ticker_queues_again_take_turns_too(house):
    redis, url = house.redis().client, house.api().url
    flood, quiet = Client(url, house.app_key()), Client(url, house.app_key())
    matches = [app.create(seats=[{"bot": "easy"}, *people(1)]) for app in [flood] * 30 + [quiet]]
    redis.delete(f"rq:queue:{BOTS}")
    house.worker("referee")
    (queue,) = house.runtime.queues.for_worker([BOTS])
    eventually(lambda: queue.count == 31)
    assert matches[-1].id in str([job.args for job in queue.get_jobs(0, 2)])


def test_endless_play_does_not_starve_a_hint(house):
    api = Client(house.api().url)
    for _ in range(10):
        api.create(MAMIE, [{"bot": "hard"}] * 12, options={"rounds": 10})
    match = api.create(sandbox={})
    hint = api.post(f"{match.path}/hints", token=match.tokens[0]).headers["Location"]
    house.worker("bots")
    eventually(lambda: ok(api.get(hint, token=match.tokens[0]))["status"] == "done")
    assert house.runtime.queues.depths()[BOTS] > 0


def test_in_a_crowd_a_bots_whole_turn_is_one_commit(house):
    api = Client(house.api().url)
    seats, options = [{"bot": "easy"}, *people(2)], {"mode": "yume"}
    matches = [api.create(seats=seats, options=options) for _ in range(60)]
    house.worker("bots")
    for match, commits in ((matches[0], 1), (matches[-1], 3)):
        version = match.until(lambda view: view["waiting_for"] == [1])["version"]
        log = repository.read_log(house.store, match.id, match.created["version"], version)
        entries = [entry for _, entry in log]
        assert sum(bool(entry.command) for entry in entries) >= 3
        assert min(sum(bool(entry.commit) for entry in entries), 3) == commits


@pytest.fixture(scope="module")
def long_match(shared):
    app = Client(shared.urls[0], shared.house.app_key())
    match = app.create(MAMIE, 12, options={"write_seconds": 3600})
    match.act(0, "start_round")
    views = {}
    for number in range(1200):
        view = match.act(number % 12, "write", answers={"1": f"Draft {number}"})
        views[view["version"]] = view
    return match, views


def commands_replayed(shared, match, versions, monkeypatch):
    runtime, counts, apply = shared.house.runtime, [], Referee.apply

    def counted(*arguments):
        counts[-1] += 1
        return apply(*arguments)

    monkeypatch.setattr(Referee, "apply", counted)
    record = repository.load(runtime.store, match.id).match()
    for version in versions:
        counts.append(0)
        assert history.as_of(runtime, record, version).table.version == version
    return counts


def test_any_past_view_is_right_and_replays_a_bounded_number_of_commands(
    shared, long_match, monkeypatch
):
    match, views = long_match
    versions = random.Random(1).sample(sorted(views), 40)
    for version in versions:
        assert match.view(views[version]["you"], at=version)["state"] == views[version]["state"]
    record = repository.load(shared.house.store, match.id).record
    most = history.checkpoint_interval(record) / history.READING_MICROSECONDS
    assert max(commands_replayed(shared, match, versions, monkeypatch)) <= most < 600


def test_a_match_with_no_checkpoints_gains_them_from_its_first_replay(
    shared, long_match, monkeypatch
):
    match, views = long_match
    shared.house.store.execute(command("DEL", repository.checkpoints_key(match.id)))
    monkeypatch.setattr(history, "checkpoint_interval", lambda record: 500)
    first, second = commands_replayed(shared, match, [max(views) - 1] * 2, monkeypatch)
    assert second < first / 4 and first == len(views)


def test_paced_work_pauses_and_loses_nothing(monkeypatch):
    clock, pauses = itertools.count(step=0.0004), []
    fake = SimpleNamespace(perf_counter=lambda: next(clock), sleep=pauses.append)
    monkeypatch.setattr("service.pacing.time", fake)
    assert list(paced(range(100))) == list(range(100))
    assert 25 <= len(pauses) <= 34


def test_a_large_deck_is_read_by_a_child_just_as_a_small_one_is(monkeypatch):
    cards = [[f"Thing {card} {place}" for place in range(8)] for card in range(200)]
    files = [json.dumps({"cards": each}).encode() for each in (cards, [*cards, [7]])]
    by_a_child = [reading.read("app", data, {"name": "Large"}) for data in files]
    monkeypatch.setattr(reading, "LARGEST_IN_PROCESS", 10**9)
    assert by_a_child == [reading.read("app", data, {"name": "Large"}) for data in files]
    assert (by_a_child[0].card_count, type(by_a_child[1])) == (200, reading.Unreadable)

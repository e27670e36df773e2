"""The queue is disposable: the store knows what is owed."""

from types import SimpleNamespace

import pytest

from service.matches import repository
from service.storage import keys
from service.storage.queues import BOTS, running_key
from service.storage.tasks import Task
from tests.resilience import troubles
from tests.resilience.troubles import VERSUS_BOT, end_turn
from tests.support.client import Client, ok
from tests.support.servers import House, eventually


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with House(tmp_path_factory.mktemp("queue"), redis_timeout=2) as house:
        store, queue = house.redis(), house.redis()
        house.settings["queue_url"] = queue.url
        referee, bots = house.worker("referee"), house.worker("bots")
        api = Client(house.api().url)
        yield SimpleNamespace(store=store, queue=queue, referee=referee, bots=bots, api=api)


def test_flushing_the_queue_loses_no_job(site):
    match = site.api.create(seats=VERSUS_BOT)
    with troubles.frozen(site.bots):
        end_turn(match)
        site.queue.client.client_kill_filter(_type="normal")
        eventually(lambda: site.queue.client.llen(f"rq:queue:{BOTS}"))
        site.queue.client.flushall()
    assert match.until(lambda view: view["waiting_for"] == [0])["status"] == "active"


@pytest.mark.parametrize("trouble", [troubles.killed, troubles.frozen, troubles.read_only])
def test_while_the_queue_is_away_people_play_and_deadlines_fire(site, trouble):
    match = site.api.create(seats=VERSUS_BOT)
    with trouble(site.queue):
        ok(site.api.get("/readyz"))
        end_turn(match)
        timed = site.api.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
        # Read from the store, since a request would fire the deadline itself.
        eventually(
            lambda: site.store.client.llen(repository.log_key(timed.id)) > timed.created["version"]
        )
        assert match.view()["waiting_for"] == [1]
    assert match.until(lambda view: view["waiting_for"] == [0])["status"] == "active"
    assert timed.until_status("finished")["result"]["winners"] == [1]
    assert "Restarting" not in site.referee.output + site.bots.output


def test_a_job_is_queued_again_only_if_it_is_neither_waiting_nor_running(house):
    redis, queues = house.redis(), house.runtime.queues
    waiting, running, lost = (Task.about("bot", keys.new_id(0, "a")) for _ in range(3))
    queues.enqueue([running, lost, waiting])
    redis.client.lpop(f"rq:queue:{BOTS}", 2)
    queues.mark_running([running])
    assert redis.client.persist(running_key(running))
    queues.enqueue_if_lost([waiting, running, lost])
    jobs = queues.for_worker([BOTS])[0].get_jobs()
    assert [job.args[0] for job in jobs] == [waiting.name, lost.name]
    assert all(redis.client.ttl(job.key) > 0 for job in jobs)

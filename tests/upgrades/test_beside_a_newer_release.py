"""This code, beside a copy that has the architecture page's feature and a wider record."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec import msgpack

from service.matches import repository
from service.storage import keys
from service.storage.tasks import due_key
from tests.support.client import Client, ok, people, refusal
from tests.support.servers import House, eventually

ROOT = Path(__file__).parents[2]
SWEEP = """

def note_removed(runtime, task):
    runtime.store.write(command("SADD", "removed", task.subject))

KINDS.append(TaskKind("sweep", note_removed, after="match_removed"))
"""


def newer_release(folder):
    for package in ("service", "workers", "seeds"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__py*"))
    page = (ROOT / "docs/architecture.md").read_text()
    (folder / "service/tally").mkdir()
    (folder / "service/tally/__init__.py").touch()
    for path, code in re.findall(r"```python\n# (service/\S+)\n(.*?)```", page, re.DOTALL):
        (folder / path).write_text(code + SWEEP * path.endswith("tasks.py"))
    app = folder / "service/app.py"
    app.write_text(app.read_text().replace("FEATURES = (", 'FEATURES = ("tally",'))
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with House(tmp_path_factory.mktemp("newer")) as house:
        redis, source = house.redis(), newer_release(tmp_path_factory.mktemp("source"))
        house.worker("referee")
        urls = house.api().url, house.api(source=source).url
        yield SimpleNamespace(house=house, redis=redis.client, source=source, urls=urls)


@pytest.fixture
def older(site):
    return Client(site.urls[0], site.house.app_key())


@pytest.fixture
def newer(site, older):
    return Client(site.urls[1], older.token)


def test_a_feature_hears_of_every_end_and_removal_though_an_older_process_made_them(
    site, older, newer
):
    kept, deleted = newer.create().via(older), newer.create().via(older)
    for match in (kept, deleted):
        match.act(0, "resign")
    ok(older.delete(deleted.path), 204)
    assert refusal(newer.get(deleted.path)) == (404, "not_found")
    assert [each["id"] for each in ok(newer.get("/v1/matches"))["matches"]] == [kept.id]

    # The older ticker goes on with its own work, and leaves the rest.
    timed = older.create(options={"turn_seconds": 3, "on_timeout": "forfeit"})
    eventually(lambda: site.redis.llen(repository.log_key(timed.id)) > timed.created["version"])
    assert ok(newer.get("/v1/tally")) == {"ended": 0}
    assert site.redis.exists(repository.match_key(deleted.id))

    worker = site.house.worker("referee", source=site.source)
    eventually(lambda: ok(newer.get("/v1/tally")) == {"ended": 2})
    eventually(lambda: site.redis.sismember("removed", deleted.id))
    eventually(lambda: not site.redis.keys("*:due:*"))
    assert site.redis.keys(f"*{deleted.id}*") == []
    worker.kill()


def test_an_unknown_kind_in_the_shared_set_holds_up_nothing(site, older):
    timed = older.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
    due = due_key(keys.shard_of(timed.id))
    site.redis.zadd(due, {f"novel:{number}": 0 for number in range(40)})
    eventually(lambda: site.redis.llen(repository.log_key(timed.id)) > timed.created["version"])
    assert site.redis.zscore(due, "novel:0")


def stored(site, match):
    return msgpack.decode(site.redis.hget(repository.match_key(match.id), "record")[1:])


def store(site, match, record, version=1):
    packed = bytes([version]) + msgpack.encode(record)
    site.redis.hset(repository.match_key(match.id), "record", packed)


def test_a_field_that_a_newer_release_stored_survives_a_whole_match(site, older):
    match = older.create(seats=people(2))
    store(site, match, stored(site, match) | {"novel": [1, 2]})
    assert match.play_out()["status"] == "finished"
    assert stored(site, match)["novel"] == [1, 2]


@pytest.mark.parametrize("how", ["a field in the table", "a version"])
def test_a_match_that_it_cannot_change_whole_is_left_alone(site, older, how):
    match = older.create()
    record = stored(site, match)
    if how == "a version":
        store(site, match, record, version=2)
    else:
        record["table"]["novel"] = 1
        store(site, match, record)
    assert refusal(match.send(0, {"type": "draw"})) == (503, "unavailable")
    assert stored(site, match) == record

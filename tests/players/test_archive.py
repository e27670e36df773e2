"""Kept matches outlive Redis, and an erasure or a deletion reaches them there."""

import time
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from service.archive import repository as archive
from service.matches import repository, tasks
from service.storage.sql import tables
from service.storage.store import command
from service.storage.tasks import Task
from tests.conftest import database_for
from tests.support.client import MAMIE, Client, ok, people, refusal
from tests.support.players import beat, board, device, results, seats_of
from tests.support.receiver import Receiver
from tests.support.reviews import review_of
from tests.support.servers import House, eventually

MARK = "Zebedee"


@pytest.fixture(scope="module")
def site(tmp_path_factory, pytestconfig):
    """A deployment whose ended matches expire at once."""
    settings = {"finished_seconds": 0.5, "webhook_private_targets": True}
    with House(tmp_path_factory.mktemp("archive"), **settings) as house:
        database_for(house, pytestconfig)
        house.worker("referee", "webhooks")
        yield SimpleNamespace(house=house, url=house.api().url, runtime=house.runtime)


@pytest.fixture
def app(site):
    return Client(site.url, site.house.app_key())


def leaves_redis(site, match):
    """Wait for that, without waiting out the minute for which a read keeps it."""
    store, clock = site.runtime.store, Task.about(tasks.CLOCK, match.id)

    def is_gone():
        store.execute(command("ZADD", clock.key, "XX", 1, clock.name))
        return repository.load(store, match.id).record is None

    eventually(is_gone, pause=0.1)
    return match


def stored(site, match):
    return site.runtime.database.read(lambda sql: archive.load(sql, match.id))


def everything_stored(site):
    """Both stores, as text, with the archive unpacked."""
    redis = next(p for p in site.house.processes if hasattr(p, "client")).client
    readers = {b"hash": redis.hgetall, b"string": redis.get, b"set": redis.smembers}
    readers |= {
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1),
    }
    found = [(key, readers.get(redis.type(key), str)(key)) for key in redis.scan_iter("parlour:*")]

    def read(sql):
        rows = [sql.execute(select(table)).all() for table in tables.metadata.sorted_tables]
        ids = sql.scalars(select(tables.archive.c.match_id)).all()
        return [[tuple(row) for row in each] for each in rows], [
            archive.load(sql, each) for each in ids
        ]

    return repr([found, site.runtime.database.read(read)])


def without_time(view):
    return view | {"server_time": None}


def test_a_kept_match_is_read_as_before_and_takes_under_10_kb(site, app):
    match = app.create(seats=seats_of("ada", "bo"), keep=True, private=True, metadata={"a": "b"})
    ada, plain = device(app, "ada"), app.create()
    match.play_out()
    plain.act(0, "resign")

    def everything():
        views = match.view(), match.view(1), match.view(0, at=9), ok(ada.get(match.path))
        return [*map(without_time, views), match.events(0), match.verified()]

    before = everything()
    leaves_redis(site, match)
    assert everything() == before
    assert "Ada" in app.get(match.path, params={"format": "text"}).text
    assert refusal(app.get(match.path, token=None)) == (404, "not_found")
    assert refusal(app.get(match.path, token=site.house.app_key())) == (404, "not_found")
    assert refusal(app.get(leaves_redis(site, plain).path)) == (404, "not_found")
    assert ok(ada.get("/v1/matches"))["matches"] == []
    size = select(func.length(tables.archive.c.data)).filter_by(match_id=match.id)
    assert site.runtime.database.read(lambda sql: sql.scalar(size)) < 10_000
    leaves_redis(site, match)


def test_only_its_deletion_is_told_to_webhooks_and_that_is_for_good(site, app):
    with Receiver() as receiver:
        receiver.subscribe(app, "match_removed")
        match = leaves_redis(site, beat(app, "ada", "bo"))
        ok(app.delete(match.path), 204)
        assert refusal(app.get(match.path)) == (404, "not_found")
        assert [each["data"]["reason"] for each in receiver.messages(1)] == ["deleted"]
    eventually(lambda: stored(site, match) is None)
    assert refusal(app.get(match.path)) == (404, "not_found")
    assert results(app, "ada")[0]["match_id"] == match.id


def test_a_change_to_an_archived_match_is_archived_too(site, app):
    match = leaves_redis(site, beat(app, "ada", "bo"))
    ok(app.delete(f"{match.path}/seats/1/player"), 204)
    again = ok(app.post(f"{match.path}/rematch"), 201)
    view = leaves_redis(site, match).view()
    assert (view["seats"][1]["name"], view["rematch"], again["rated"]) == (None, again["id"], True)
    assert (results(app, "bo"), results(app, "ada")[0]["seats"][1]["name"]) == ([], None)


def test_it_keeps_a_shared_deck_that_has_been_deleted(site, app):
    cards = [[f"Category {card} {line} " + "long " * 30 for line in range(8)] for card in range(20)]
    deck = ok(app.post("/v1/decks", {"cards": cards}), 201)["id"]
    match = app.create(MAMIE, people(2), keep=True, options={"deck": deck})
    ok(app.post(f"{match.path}/abort"))
    ok(app.delete(f"/v1/decks/{deck}"), 204)
    assert len(leaves_redis(site, match).verified()["deck"]["cards"]) == 20


def test_erasure_leaves_nothing_in_either_store_and_others_ratings_stay(site, app):
    gone = MARK.lower()
    with Receiver() as receiver:
        receiver.subscribe(app, "*")
        phone = device(app, gone)
        archived = leaves_redis(site, beat(app, gone, "bo"))
        restored = leaves_redis(site, beat(app, "bo", gone))
        live = app.create(seats=seats_of(gone, "bo"), rated=True)
        handle = restored.view()["seats"][1]["handle"]
        held = ok(phone.get("/v1/players/me/export"))
        assert (held["player"]["name"], len(held["tokens"]), len(held["results"])) == (MARK, 1, 2)
        assert held["kept_match_ids"] == [restored.id, archived.id]
        assert [each["id"] for each in held["matches"]] == [live.id]
        assert MARK in everything_stored(site) and handle in everything_stored(site)
        (bo,) = [entry for entry in board(app) if entry["name"] == "Bo"]

        ok(app.delete(f"/v1/players/{gone}"), 204)
        left = everything_stored(site)
    assert gone not in left.lower() and handle not in left
    assert refusal(phone.get(live.path)) == (401, "invalid_token")
    assert refusal(app.get(f"/v1/players/{gone}")) == (404, "not_found")
    assert board(app) == [bo | {"rank": 1}]
    assert archived.verified()["seats"][0]["name"] is None
    live.act(0, "resign")
    assert results(app, "bo", 3)[0]["seats"][0]["name"] is None
    assert gone not in everything_stored(site).lower()


def test_a_kept_match_that_goes_quiet_is_abandoned_and_not_lost(house_with_database):
    house_with_database.settings["idle_seconds"] = 0.2
    app = Client(house_with_database.api().url, house_with_database.app_key())
    kept, plain = app.create(keep=True), app.create()
    time.sleep(0.25)
    assert refusal(app.get(plain.path)) == (404, "not_found")
    assert (kept.view()["abort_reason"], kept.verified()["status"]) == ("abandoned", "aborted")


def test_an_archived_match_can_be_reviewed_and_its_review_is_archived_with_it(site, app):
    match = leaves_redis(site, beat(app, "ada", "bo"))
    bots = site.house.worker("bots")
    review = review_of(match)
    bots.kill()
    eventually(lambda: stored(site, match).archived.review)
    assert ok(app.get(f"{leaves_redis(site, match).path}/review")) == review

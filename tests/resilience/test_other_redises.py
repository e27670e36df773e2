"""The Redises that people have: with users, databases, proxies, a clock that jumps, and no room."""

import random
import string

import pytest

from service.matches import repository
from service.storage import health, keys
from service.storage.servers import client_for
from service.storage.tasks import Task
from tests.formats.playing import play_out
from tests.launcher.serving import parlour
from tests.resilience.troubles import DRAW, assert_unavailable, full
from tests.support.client import MAMIE, Client, at_once, milliseconds, ok, people, refusal
from tests.support.receiver import Receiver
from tests.support.servers import eventually, free_port
from tests.support.topologies import GROUP, SLOTS, Watched, raw

DAY = 24 * 3600 * 1000


def with_user(house, *rights):
    redis = house.redis()
    raw(redis, "ACL", "SETUSER", "parlour", "on", ">pw", *rights)
    house.settings["redis_url"] = redis.url.replace("://", "://parlour:pw@")
    return redis


@pytest.mark.parametrize(
    ("rights", "named"),
    [(("~*", "+@all"), "PUBLISH, SUBSCRIBE"), (("~*", "&*", "+@all", "-zadd"), "ZADD")],
)
def test_a_user_who_lacks_a_right_stops_the_start_and_is_told_what_to_grant(house, rights, named):
    with_user(house, *rights)
    done = parlour("api", cwd=house.folder, **house.settings)
    assert done.returncode == 1
    assert f"does not let this user run {named}. Grant it: ACL SETUSER" in done.stderr


def test_the_rights_that_it_names_are_enough_and_losing_one_never_half_makes_a_move(house):
    redis = with_user(house, "~parlour:*", "~rq:*", "&parlour:*", "+@all")
    house.worker("bots")
    api = Client(house.api().url)
    api.create(seats=[{"bot": "easy"}, *people(1)]).until(lambda view: view["waiting_for"] == [1])
    match = api.create()
    with match.stream() as stream:
        stream.through(match.created["version"])
        raw(redis, "ACL", "SETUSER", "parlour", "resetchannels")
        version = ok(match.send(0, DRAW))["version"]
        assert stream.through(version)[-1]["type"] == "drew"
    raw(redis, "ACL", "SETUSER", "parlour", "-zadd")
    assert_unavailable(match.send(0, {"type": "resign"}))
    assert match.view()["version"] == version


def test_a_write_that_fails_after_the_first_does_not_fail_the_move(house):
    redis, server = house.redis().client, house.api()
    match = Client(server.url).create()
    redis.set(Task.about("clock", match.id).key, "not a sorted set")
    assert ok(match.send(0, DRAW))["version"] == match.view()["version"]
    assert "one of its writes failed: WRONGTYPE" in server.output


def test_a_clock_that_leapt_a_day_and_came_back_leaves_no_trace(house):
    redis, store = house.redis().client, house.store
    api = Client(house.api().url)
    stuck = api.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
    # What the leap leaves: an outage of a day, a beat in the future, and a task leased there.
    now, clock = health.now(store), Task.about("clock", stuck.id)
    redis.zadd(clock.key, {clock.name: now + DAY + 3000})
    redis.hset(keys.PULSE, mapping={"beat": now + DAY + 4000, "outages": f"{now}-{now + DAY} "})
    eventually(lambda: int(redis.hget(keys.PULSE, "beat")) < now + DAY)

    match = api.create(options={"turn_seconds": 600})
    view = match.view()
    assert milliseconds(view["deadline"]) - milliseconds(view["created_at"]) == 600_000
    house.worker("referee")
    eventually(lambda: repository.load(store, stuck.id).match().table.over)


def test_two_services_on_one_redis_do_not_hear_each_other(house):
    redis = house.redis()
    first, copy = Client(house.api().url), Client(house.api(redis_url=f"{redis.url}/1").url)
    match = first.create()
    for key in redis.client.keys(f"*{match.id}*"):
        redis.client.copy(key, key, destination_db=1)
    with match.stream() as heard, match.via(copy).stream() as apart:
        for stream in (heard, apart):
            stream.through(match.created["version"])
        match.act(0, "draw")
        assert heard.next()["type"] == "drew"
        match.via(copy).act(0, "resign")
        assert apart.next()["type"] == "resigned"


def test_a_url_that_asks_for_protocol_3_plays_and_streams(house):
    house.settings["redis_url"] = f"{house.redis().url}/0?protocol=3"
    house.worker("bots")
    app = Client(house.api().url, house.app_key())
    match = app.create(seats=[*people(1), {"bot": "easy"}])
    with match.stream() as stream:
        version = match.step()["version"]
        assert stream.through(version)
    assert ok(app.get("/v1/matches"))["matches"]


def test_sentinels_may_have_a_user_of_their_own(house):
    group = Watched(house)
    group.client.execute_command("ACL", "SETUSER", "watcher", "on", ">pw", "+@all")
    group.client.execute_command("ACL", "SETUSER", "default", "off")
    url = f"{group.url}?sentinel_username=watcher&sentinel_password=pw&protocol=3"
    assert GROUP in url
    assert client_for(url, 10).info()["tcp_port"] == group.primary.port


def test_a_cluster_behind_one_endpoint_needs_only_a_queue_of_its_own(house):
    """Such a proxy hides that it is a cluster, and refuses a script whose keys span slots."""
    node = house.redis("--cluster-enabled", "yes", "--cluster-port", free_port())
    raw(node, "CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
    eventually(lambda: b"cluster_state:ok" in raw(node, "CLUSTER", "INFO"))
    raw(node, "ACL", "SETUSER", "default", "-info")
    assert "Set PARLOUR_QUEUE_URL" in parlour("api", cwd=house.folder, **house.settings).stderr

    house.settings["queue_url"] = house.redis().url
    house.worker("referee")
    timed = Client(house.api().url).create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
    eventually(lambda: repository.load(house.store, timed.id).match().table.over)


def large_deck(cards=1000):
    dice = random.Random(1)

    def text(length):
        return "".join(dice.choices(string.ascii_lowercase, k=length))

    def category():
        return {"text": text(100), "answers": [f"M{text(20)}" for _ in range(4)]}

    return {"letters": "M", "cards": [[category() for _ in range(8)] for _ in range(cards)]}


def test_matches_share_a_large_deck_which_outlives_its_deletion_only_as_long_as_they_do(house):
    redis, app = house.redis().client, Client(house.api().url, house.app_key())
    deck = ok(app.post("/v1/decks", large_deck()), 201)["id"]
    options, before = {"deck": deck, "rounds": 1}, redis.info()["used_memory"]
    lobbies = [app.create(MAMIE, [*people(1), {"open": True}], options=options) for _ in range(26)]
    assert redis.info()["used_memory"] - before < 2**20

    ok(app.delete(f"/v1/decks/{deck}"), 204)
    assert refusal(app.get(f"/v1/decks/{deck}")) == (404, "not_found")
    assert (
        app.post("/v1/matches", {"game": MAMIE, "seats": people(2), "options": options}).status_code
        == 422
    )
    house.worker("referee", "bots")
    match = lobbies[0]
    ok(app.post(f"{match.path}/start", {"bots": "hard"}))
    play_out(match)
    assert any(filter(None, match.view()["state"]["rounds"][0]["slates"][1]))
    assert len(match.export()["deck"]["cards"]) == 1000
    again = ok(app.post(f"{match.path}/rematch"), 201)["id"]

    def sweep():
        for holders in redis.keys(f"*{deck}:holders"):
            redis.zadd(holders, dict.fromkeys(redis.zrange(holders, 0, -1), 0), xx=True)
        task = Task("deck_sweep", deck, keys.shard_for(deck))
        redis.zadd(task.key, {task.name: 0}, xx=True)

    for each in lobbies:
        ok(app.delete(each.path), 204)
    eventually(lambda: sweep() or redis.zcard(*redis.keys(f"*{deck}:holders")) == 1, pause=0.5)
    ok(app.get(f"/v1/matches/{again}", params={"at": 1}))
    ok(app.delete(f"/v1/matches/{again}"), 204)
    eventually(lambda: sweep() or not redis.keys(f"*{deck}*"), pause=0.5)


def test_deleting_works_on_a_full_redis(house):
    house.settings["webhook_private_targets"] = True
    redis, app = house.redis(), Client(house.api().url, house.app_key())
    with Receiver() as receiver:
        receiver.subscribe(app, "*")
    match = app.create(options={"turn_seconds": 600})
    named = app.create(seats=[{"name": "Ada", "player_id": "u-1"}, *people(1)])
    deck = ok(app.post("/v1/decks", large_deck(2)), 201)["id"]
    paths = [match.path, "/v1/players/u-1", f"/v1/decks/{deck}", receiver.log.rpartition("/")[0]]
    with full(redis):
        assert_unavailable(named.send(0, DRAW))
        for path in paths:
            ok(app.delete(path, key="free"), 204)
    # These are for the `match_removed` message, and expire.
    left = {
        key.rpartition(b":")[2]: redis.client.ttl(key) for key in redis.client.keys(f"*{match.id}*")
    }
    assert left.keys() == {b"deliveries", b"remnant"} and min(left.values()) > 0
    assert named.view()["seats"][0]["name"] is None


def test_a_quota_counts_live_matches_exactly_and_only_its_own_apps(house):
    house.settings["app_matches"] = 1
    urls, key = [house.api().url for _ in range(2)], house.app_key("shop")
    app, other = Client(urls[0], key), Client(urls[0], house.app_key("other"))
    assert parlour("apps", "quota", "shop", "3", cwd=house.folder, **house.settings).returncode == 0
    body = {"game": "macaryoshka", "seats": people(2)}
    first = ok(app.post("/v1/matches", body, key="first"), 201)
    answers = at_once(
        [lambda url=url: Client(url, key).post("/v1/matches", body) for url in urls * 5]
    )
    assert sorted(each.status_code for each in answers) == [201] * 2 + [409] * 8
    assert ok(app.post("/v1/matches", body, key="first"), 201) == first

    path = f"/v1/matches/{first['id']}"
    ok(app.post(f"{path}/abort"))
    app.create()
    assert refusal(app.post(f"{path}/rematch")) == (409, "limit_reached")
    other.create()
    assert refusal(other.post("/v1/matches", body)) == (409, "limit_reached")

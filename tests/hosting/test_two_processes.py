"""One match through two API processes: each sees what the other did, at a fixed cost in trips."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from benchmarks.service.trips import Relay
from service.matches import repository
from service.storage import keys
from tests.faults.wire import Wire
from tests.resilience.troubles import assert_unavailable, full
from tests.support.client import Client, ok, refusal
from tests.support.receiver import Receiver
from tests.support.servers import House, eventually
from tests.support.word_tables import slate, writing


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    """Two API processes. The first reaches Redis by a relay that counts, and a wire to cut."""
    settings = {"webhook_private_targets": True, "seat_rate": 200}
    with House(tmp_path_factory.mktemp("two"), **settings) as house:
        redis = house.redis(durable=True)
        wire = house.enter_context(Wire(redis.port))
        relay = house.enter_context(Relay(wire.port))
        urls = house.api(redis_url=relay.url).url, house.api().url
        yield SimpleNamespace(house=house, redis=redis, wire=wire, relay=relay, urls=urls)


@pytest.fixture
def here(two):
    return writing(Client(two.urls[0], two.house.app_key()))


@pytest.fixture
def there(two, here):
    return here.via(Client(two.urls[1]))


def draft(text):
    return {"type": "write", "answers": slate(text)}


def trips_of(two, match, act):
    before = len(two.relay.trips)
    act()
    sent = two.relay.trips[before:]
    return [trip for trip in sent if match.id.encode() in trip and b"EVALSHA" in trip]


def drafts(match, seat=0):
    texts = (f"Melon {number}" for number in range(1000))
    return lambda **more: ok(match.send(seat, draft(next(texts)), **more))


def test_an_action_takes_two_trips_with_any_credential_wherever_the_last_was_made(two, here, there):
    write_here, write_there = drafts(here), drafts(there, 1)

    def write_with_key():
        ok(here.client.post(f"{here.path}/actions", draft("Mango"), seat=2))

    for write in (write_here, write_here, write_with_key):
        assert len(trips_of(two, here, write)) == 2
    write_there()
    assert len(trips_of(two, here, write_here)) == 2


def test_what_was_ruled_out_elsewhere_is_refused(here, there):
    there.act(0, "lock")
    assert refusal(here.send(0, draft("Melon"))) == (409, "illegal_action")
    assert here.view(0)["state"]["slate"] == slate()


def test_what_was_made_legal_elsewhere_is_done(here, there):
    for seat in range(3):
        there.act(seat, "write", answers=slate(f"Melon {seat}"))
        version = there.act(seat, "lock")["version"]
    answer = here.send(0, {"type": "pass"}, headers={"If-Match": str(version)})
    assert ok(answer)["state"]["open_categories"][0]["passed"] == [0]


def test_another_history_is_not_written_over_though_it_has_the_same_version(two, here, there):
    with full(two.redis):
        assert_unavailable(here.send(0, draft("Never")))
    made = there.act(0, "write", answers=slate("Melon"))
    assert here.act(1, "lock")["version"] == made["version"] + 1
    assert there.view(0)["state"]["slate"] == slate("Melon")


def test_a_token_that_was_reissued_elsewhere_does_nothing(here, there):
    ok(there.client.post(f"{there.path}/seats/0/token"))
    assert refusal(here.send(0, draft("Melon"))) == (401, "invalid_token")
    assert here.types()[-1] == "token_reissued"


def test_a_match_that_was_deleted_elsewhere_leaves_nothing(two, here, there):
    ok(there.client.delete(there.path), 204)
    assert refusal(here.send(0, draft("Melon"))) == (404, "not_found")
    assert two.redis.client.keys(f"*{here.id}*") == []


def test_a_webhook_that_was_made_since_is_owed_the_event(here, there):
    with Receiver() as receiver:
        receiver.subscribe(there.client, "*")
        here.act(0, "lock")
        assert len(ok(here.client.get(receiver.log))["deliveries"]) == 1


def test_a_retry_is_known_though_its_action_is_still_legal(here):
    first = ok(here.send(0, draft("Melon"), key="first"))
    last = ok(here.send(0, draft("Mango")))
    assert ok(here.send(0, draft("Melon"), key="first")) == first
    assert here.view(0)["state"] == last["state"]


def test_an_action_is_counted_once_and_not_made_over_the_limit(two, here, there):
    write = drafts(here, 2)
    counter = f"parlour:rate:{{{keys.shard_of(here.id)}}}:*"
    known = set(two.redis.client.keys(counter))
    write()
    there.act(1, "lock")
    write()
    spent = {key: two.redis.client.get(key) for key in {*two.redis.client.keys(counter)} - known}
    assert sorted(spent.values()) == [b"1", b"2"]
    version = here.view()["version"]
    two.redis.client.set(max(spent, key=spent.get), 200, ex=600)
    assert refusal(here.send(2, draft("Mango"))) == (429, "rate_limited")
    assert here.view()["version"] == version


def test_a_commit_that_is_sent_twice_is_made_once(two):
    """With no idempotency key, and an action that would be legal again."""
    match = writing(Client(two.urls[0]))
    write, sprung = drafts(match), two.wire.cut(b"RPUSH", b":1\r\n")
    versions = [match.view()["version"]]
    eventually(lambda: versions.append(write()["version"]) or sprung.is_set())
    assert versions == [*range(versions[0], match.view()["version"] + 1)]


def test_a_commit_is_on_disk_once_it_is_answered(two, here):
    drafts(here)()
    view = here.view(0)
    two.redis.kill()
    two.redis.start()
    two.redis.wait_until_up()
    assert two.redis.client.llen(repository.log_key(here.id)) == view["version"]
    for url in two.urls:
        eventually(lambda url=url: Client(url).get("/readyz").ok)


def test_followers_load_nothing_whichever_process_commits(two, here, there):
    with ExitStack() as stack:
        streams = [stack.enter_context(here.stream(n % 3, views="true")) for n in range(6)]

        def loads_for(write):
            def seen():
                version = write()["version"]
                for number, stream in enumerate(streams):
                    while (view := stream.next("view"))["version"] < version:
                        pass
                    assert (view["version"], view["you"]) == (version, number % 3)

            return [
                trip
                for trip in trips_of(two, here, seen)
                if b":rate:" not in trip and b"RPUSH" not in trip
            ]

        write_here, write_there = drafts(here), drafts(there, 1)
        loads_for(write_there)
        assert eventually(lambda: not loads_for(write_there))
        assert loads_for(write_here) == loads_for(write_there) == []


def test_a_follower_is_never_shown_a_commit_that_failed(two, here, there):
    with here.stream(0, views="true") as stream:
        stream.next("view")
        with full(two.redis):
            assert_unavailable(here.send(0, draft("Never")))
        made = there.act(0, "write", answers=slate("Melon"))
        assert stream.next("view")["state"] == made["state"]

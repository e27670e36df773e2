"""Acting on what a process recollects of a match: it saves a trip, and changes no outcome."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from benchmarks.service.trips import Relay
from service.store import admission, keys
from service.store.commit import Commit
from service.store.matches import Guess
from service.store.recollections import Recollections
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
    with House(tmp_path_factory.mktemp("guesses"), **settings) as house:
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


def guessed(trip):
    return b":receipts" in trip and b"RPUSH" in trip and b":rate:" in trip


def on_a_guess(two, match, act):
    """Repeats `act` until it is a right guess: a busy machine can make any one of them late."""

    def once():
        return [*map(guessed, trips_of(two, match, act))] == [True]

    eventually(once)


def drafts(match, seat=0):
    texts = (f"Melon {number}" for number in range(1000))
    return lambda **more: ok(match.send(seat, draft(next(texts)), **more))


def test_an_action_takes_one_trip_where_the_last_was_made_and_two_elsewhere(two, here, there):
    write_here, write_there = drafts(here), drafts(there, 1)
    on_a_guess(two, here, write_here)
    kinds = []
    for _ in range(3):
        write_there()
        kinds.append([*map(guessed, trips_of(two, here, write_here))])
    assert kinds == [[True, False], [False, False], [False, False]], "One wrong guess is enough."
    on_a_guess(two, here, write_here)


def test_a_look_at_the_match_is_enough_to_guess_from(two, here, there):
    write_here, write_there = drafts(here), drafts(there, 1)

    def after_a_look():
        write_there()
        here.view(0), here.view(0)
        return len(trips_of(two, here, write_here)) == 1

    assert eventually(after_a_look)


def test_what_the_recollection_allows_is_refused_if_the_match_does_not(here, there):
    there.act(0, "lock")
    assert refusal(here.send(0, draft("Melon"))) == (409, "illegal_action")
    assert here.view(0)["state"]["slate"] == slate()


def test_what_the_recollection_refuses_is_done_if_the_match_allows(here, there):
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


def test_a_guess_is_counted_once_and_not_made_over_the_limit(two, here, there):
    write = drafts(here, 2)
    counter = keys.seat_rate(here.id, "*")
    known = set(two.redis.client.keys(counter))
    write()
    there.act(1, "lock")
    write()
    spent = {key: two.redis.client.get(key) for key in {*two.redis.client.keys(counter)} - known}
    assert sorted(spent.values()) == [b"1", b"2"]
    on_a_guess(two, here, write)
    version = here.view()["version"]
    two.redis.client.set(max(spent, key=spent.get), 200, ex=600)
    assert refusal(here.send(2, draft("Mango"))) == (429, "rate_limited")
    assert here.view()["version"] == version


def test_a_guess_that_is_sent_twice_is_made_once(two):
    """With no idempotency key, and an action that would be legal again."""
    match = writing(Client(two.urls[0]))
    write, sprung = drafts(match), two.wire.cut(b":rate:", b":1\r\n")
    versions = [match.view()["version"]]
    eventually(lambda: versions.append(write()["version"]) or sprung.is_set())
    assert versions == [*range(versions[0], match.view()["version"] + 1)]


def test_a_guess_is_on_disk_like_any_commit(two, here):
    on_a_guess(two, here, drafts(here))
    view = here.view(0)
    two.redis.kill()
    two.redis.start()
    two.redis.wait_until_up()
    assert two.redis.client.llen(keys.log(here.id)) == view["version"]
    for url in two.urls:
        eventually(lambda url=url: Client(url).get("/readyz").ok)


@pytest.mark.parametrize(
    ("ahead", "left", "made"),
    [(0, 60_000, True), (60_000, 120_000, False), (-60_000, 60_000, False), (0, 0, False)],
    ids=["in time", "a clock ahead", "a clock behind", "past a deadline"],
)
def test_redis_has_the_last_word_on_the_time(two, ahead, left, made):
    store, match = two.house.store, Client(two.urls[1]).create()

    def commit():
        loaded, writes = store.matches.load(match.id), Commit(match.id, match.created["version"])
        writes.save(match.id, loaded.record, [b"entry"])
        count = admission.count_for_seat(match.id, "digest", 1000)
        guess = Guess(replace(loaded, now=loaded.now + ahead), loaded.now + left, "", count)
        return store.matches.commit_on(guess, match.id, writes) is None

    assert (eventually(commit) if made else commit()) == made
    assert two.redis.client.llen(keys.log(match.id)) == match.created["version"] + made


def test_followers_share_one_load_and_need_none_for_their_own_process(two, here, there):
    with ExitStack() as stack:
        streams = [stack.enter_context(here.stream(n % 3, views="true")) for n in range(6)]

        def loads_for(write):
            def seen():
                version = write()["version"]
                for number, stream in enumerate(streams):
                    while (view := stream.next("view"))["version"] < version:
                        pass
                    assert (view["version"], view["you"]) == (version, number % 3)

            return [trip for trip in trips_of(two, here, seen) if b":rate:" not in trip]

        write_here, write_there = drafts(here), drafts(there, 1)
        loads_for(write_there)
        assert eventually(lambda: len(loads_for(write_there)) == 1)
        assert eventually(lambda: not loads_for(write_here))


def test_a_follower_is_never_shown_a_commit_that_failed(two, here, there):
    with here.stream(0, views="true") as stream:
        stream.next("view")
        with full(two.redis):
            assert_unavailable(here.send(0, draft("Never")))
        made = there.act(0, "write", answers=slate("Melon"))
        assert stream.next("view")["state"] == made["state"]


def test_few_matches_are_recollected_and_no_large_one(two):
    loaded = two.house.store.matches.load(Client(two.urls[1]).create().id)
    recollections = Recollections(2)
    for name in "abac":
        recollections.read(name, loaded, guessed_wrong=False)
    recollections.wrote("c", replace(loaded, record=b"x" * 20_000), b"entry")
    assert [name for name in "abc" if recollections.of(name)] == ["a"]

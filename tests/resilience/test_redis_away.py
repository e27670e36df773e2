"""While Redis is away, full or read-only the answer is 503, and afterwards all goes on."""

from types import SimpleNamespace

import pytest

from service.matches import repository
from tests.resilience import troubles
from tests.resilience.troubles import DRAW, VERSUS_BOT, assert_unavailable, end_turn, served
from tests.support.client import Client, at_once, ok, people
from tests.support.servers import House, eventually


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"redis_timeout": 3, "heartbeat_seconds": 0.5, "waiting_seconds": 2}
    with House(tmp_path_factory.mktemp("away"), **settings) as house:
        redis = house.redis(durable=True)
        house.worker("referee", "bots")
        yield SimpleNamespace(house=house, redis=redis, api=Client(house.api().url))


@pytest.mark.parametrize(
    "trouble", [troubles.killed, troubles.frozen, troubles.full, troubles.read_only]
)
def test_requests_get_503_and_then_all_recovers_with_no_restart(site, trouble):
    api, match = site.api, site.api.create(seats=VERSUS_BOT)
    order = {"game": "macaryoshka", "seats": people(2)}
    with match.stream(0) as stream:
        events = stream.through(match.created["version"])
        with trouble(site.redis):
            for answer in at_once(
                [
                    lambda: match.send(0, DRAW, key="draw"),
                    lambda: api.post("/v1/matches", order),
                    lambda: api.get(match.path),
                    lambda: api.get("/readyz"),
                ]
            ):
                assert_unavailable(answer)
            ok(api.get("/healthz"))
        served(lambda: api.get("/readyz"))
        served(lambda: match.send(0, DRAW, key="draw"))
        end_turn(match)
        after_the_bot = match.until(lambda view: view["waiting_for"] == [0])
        events += stream.through(after_the_bot["version"])
    assert events == match.events(0)
    moves = [(each["type"], each.get("seat")) for each in events]
    assert moves.count(("drew", 0)) == moves.count(("placed", 1)) == 1
    assert "Restarting" not in site.house.output
    assert "A request failed" not in site.house.output


def test_a_full_redis_still_sheds_the_matches_that_expire(site):
    lobby = site.api.create(seats=[{"name": "Ada"}, {"open": True}])
    with troubles.full(site.redis):
        eventually(lambda: not site.redis.client.exists(repository.match_key(lobby.id)))
    assert site.api.get(lobby.path).status_code == 404

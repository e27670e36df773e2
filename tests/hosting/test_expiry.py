import uuid

from tests.support.client import Client, ok, refusal
from tests.support.servers import eventually

ADA = {"name": "Ada", "player_id": "u-17"}
SERVICE_KEYS = (b"rq:", b"parlour:rate:", b"parlour:queued:", b"parlour:{app:", b"parlour:apps")


def keys_of_matches(redis):
    others = (*SERVICE_KEYS, b"parlour:pulse", b"parlour:turns:", b"parlour:handle-salt")
    return [key for key in redis.keys() if not key.startswith(others) and b"probe" not in key]  # noqa: SIM118


def test_waiting_idle_and_finished_matches_expire_and_leave_nothing_behind(house):
    redis = house.redis().client
    house.settings |= {"waiting_seconds": 5, "idle_seconds": 5, "finished_seconds": 5}
    app = Client(house.api().url, house.app_key())
    body = {"game": "macaryoshka", "seats": [ADA, {"open": True}], "listed": True}
    ok(app.post("/v1/matches", body, key=str(uuid.uuid4())), 201)
    idle, finished = (app.create(seats=[ADA, {"name": "Bo"}], sandbox={}) for _ in range(2))
    ok(app.post(f"{idle.path}/hints", seat=0, key="k"), 202)
    ok(finished.send(0, {"type": "resign"}, key="k"))
    assert len(keys_of_matches(redis)) > 10

    house.worker("referee", "bots")
    eventually(lambda: not keys_of_matches(redis))
    assert refusal(app.get(idle.path)) == (404, "not_found")


def test_each_kind_has_its_own_time_and_a_running_deadline_keeps_a_match(house):
    app = Client(house.api(idle_seconds=0.2).url, house.app_key())
    waiting = app.create(seats=[ADA, {"open": True}])
    timed, finished = (app.create(options={"turn_seconds": 600}) for _ in range(2))
    finished.act(0, "resign")
    idle = app.create()
    eventually(lambda: app.get(idle.path).status_code == 404)
    kept = {match["id"] for match in ok(app.get("/v1/matches"))["matches"]}
    assert kept == {waiting.id, timed.id, finished.id}

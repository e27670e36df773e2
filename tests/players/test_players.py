"""Players, their devices, and what a player's token can do."""

import uuid

import pytest

from service.auth.player_tokens import Place
from service.storage.store import command
from tests.support.client import MAMIE, Match, ok, people, refusal, wrong_fields
from tests.support.players import beat, device, follow, results, seats_of

PLACE = {"type": "place", "colour": "pink", "area": "A1"}


def casual(client, *others, **fields):
    order = {"game": "macaryoshka", "seats": [{"name": "Me"}, *others], **fields}
    return client.post("/v1/matches", order)


def handle(client):
    return ok(client.get("/v1/players/me"))["handle"]


def test_a_player_comes_to_exist_by_put_or_on_first_use(app):
    assert refusal(app.get("/v1/players/a/b")) == (404, "not_found")
    made = ok(app.put("/v1/players/a/b", {"name": "Ada"}))
    assert (made["id"], made["name"], made["ratings"], made["totals"]) == ("a/b", "Ada", [], [])
    assert ok(app.put("/v1/players/a/b", {"name": "Ada L."})) == made | {"name": "Ada L."}
    seat = app.create(seats=seats_of("bo", "cy")).view()["seats"][0]
    found = ok(app.get("/v1/players/bo"))
    assert (found["name"], found["handle"]) == ("Bo", seat["handle"])
    assert wrong_fields(app.put("/v1/players/bo", {"name": " "})) == ["name"]
    assert wrong_fields(app.put(f"/v1/players/{'x' * 201}", {"name": "X"})) == ["player_id"]
    assert wrong_fields(app.get("/v1/players/a%00b")) == ["player_id"]


def test_one_token_plays_in_every_match_and_a_second_device_ends_nothing(app):
    first, second = device(app, "ada"), device(app, "ada")
    matches = [app.create(seats=seats_of("ada", other), private=True) for other in ("bo", "cy")]
    for client, match in zip((first, second), matches, strict=True):
        view = ok(client.post(f"{match.path}/actions", PLACE))
        assert (view["you"], view["metadata"]) == (0, None)
        assert [seat["player_id"] for seat in view["seats"]] == ["ada", None]
        assert ok(first.get(match.path))["version"] == match.view(0)["version"]
    listed = ok(first.get("/v1/matches"))["matches"]
    assert [(each["id"], each["you"]) for each in listed] == [(m.id, 0) for m in matches[::-1]]
    assert "bo" not in [seat["player_id"] for each in listed for seat in each["seats"]]


def test_a_player_with_no_seat_is_a_spectator_and_no_more(app):
    eve = device(app, "eve")
    lobby = app.create(seats=[*seats_of("ada"), {"open": True}, {"open": True}])
    assert ok(eve.get(lobby.path))["join_code"] is None
    assert refusal(eve.get(app.create(private=True).path)) == (404, "not_found")
    for method, path in (
        ("POST", "start"),
        ("DELETE", "seats/0"),
        ("POST", "code"),
        ("POST", "abort"),
        ("POST", "tickets"),
    ):
        assert refusal(eve.send(method, f"{lobby.path}/{path}")) == (403, "forbidden")
    assert refusal(eve.get(lobby.path, seat=0)) == (403, "forbidden")


def test_tokens_are_stored_hashed_listed_and_ended_one_by_one(app, shared):
    phone = device(app, "ada")
    made = ok(phone.post("/v1/players/me/tokens", {"device": "Tablet"}, key="add"), 201)
    assert ok(phone.post("/v1/players/me/tokens", {"device": "Tablet"}, key="add"), 201) == made
    tablet = app.bearing(made["token"])
    listed = ok(app.get("/v1/players/ada/tokens"))["tokens"]
    assert [(each["id"], each["device"]) for each in listed] == [
        (phone.token_id, None),
        (made["id"], "Tablet"),
    ]
    stored = shared.house.store.execute(command("HGETALL", Place.of(tablet.token).key))
    assert stored and tablet.token[-32:].encode() not in b"".join(stored)

    match = app.create(seats=seats_of("ada", "bo"))
    ticket = ok(tablet.post(f"{match.path}/tickets"), 201)["ticket"]
    by_tablet = Match(tablet, match.created)
    with (
        by_tablet.stream() as stream,
        match.stream(ticket=ticket) as ticketed,
        follow(tablet) as own,
    ):
        ok(phone.delete(f"/v1/player-tokens/{made['id']}"), 204)
        for each in (stream, ticketed, own):
            assert each.next("end") == {"reason": "invalid_token"}
    assert refusal(tablet.get(match.path)) == (401, "invalid_token")
    ok(phone.post("/v1/players/me/tokens", {"device": "Tablet"}, key="add"), 201)
    assert refusal(tablet.get("/v1/players/me")) == (401, "invalid_token")
    assert ok(phone.get(match.path))["you"] == 0


def test_a_player_has_at_most_fifty_tokens(app):
    statuses = [app.post("/v1/players/ada/tokens").status_code for _ in range(51)]
    assert statuses == [201] * 50 + [409]


def test_a_player_invites_by_handle_and_gets_no_other_token(app):
    ada, bo = device(app, "ada"), device(app, "bo")
    created = ok(casual(ada, {"handle": handle(bo), "name": "Not their name"}), 201)
    assert (created["you"], created["status"], created["tokens"][1]) == (0, "waiting", None)
    assert [(s["name"], s["player_id"], s["invited"]) for s in created["seats"]] == [
        ("Me", "ada", False),
        ("Bo", None, True),
    ]
    assert created["rematch_rule"] == "all"
    (turn,) = ok(bo.get("/v1/players/me/inbox"))["turns"]
    assert [seat["player_id"] for seat in turn["seats"]] == [None, "bo"]
    assert ok(bo.post(f"/v1/matches/{created['id']}/seats/1/accept"))["status"] == "active"


def test_a_player_joins_by_code_as_themselves(app):
    ada, bo = device(app, "ada"), device(app, "bo")
    code = ok(casual(ada, {"open": True}, {"open": True}), 201)["join_code"]
    assert wrong_fields(bo.post("/v1/joins", {"code": code, "player_id": "cy"})) == ["player_id"]
    for _ in range(2):
        joined = ok(bo.post("/v1/joins", {"code": code}), 201)
        assert (joined["you"], joined["seats"][1]["name"]) == (1, "Bo")
    assert refusal(device(app, "bo").post("/v1/joins", {"code": code})) == (409, "already_seated")
    assert wrong_fields(app.post("/v1/joins", {"code": code})) == ["name"]


@pytest.mark.parametrize(
    "fields", [{"sandbox": {}}, {"keep": True}, {"metadata": {"a": "b"}}], ids=str
)
def test_a_player_cannot_ask_for_what_is_the_apps(app, fields):
    assert refusal(casual(device(app, "ada"), {"bot": "easy"}, **fields)) == (403, "forbidden")


def test_a_player_seats_nobody_but_themselves(app):
    ada, bo = device(app, "ada"), device(app, "bo")
    assert wrong_fields(casual(ada, {"name": "Bo", "player_id": "bo"})) == ["seats"]
    assert wrong_fields(casual(ada, {"handle": "nobody"})) == ["seats.1.handle"]
    assert wrong_fields(casual(ada, {"handle": handle(ada)})) == ["seats"]
    order = {"game": MAMIE, "seats": [*seats_of("bo"), {"bot": "easy"}]}
    assert wrong_fields(ada.post("/v1/matches", order)) == ["seats.0.player_id"]
    order = {"game": MAMIE, "seats": [*seats_of("ada"), {"handle": handle(bo)}], "rated": True}
    assert refusal(ada.post("/v1/matches", order)) == (403, "forbidden")


def test_open_mode_makes_players_and_can_never_act_for_one(api):
    key = str(uuid.uuid4())
    made = ok(api.post("/v1/players", {"name": "Ada"}, key=key), 201)
    assert ok(api.post("/v1/players", {"name": "Ada"}, key=key), 201) == made
    ada, seat = api.bearing(made["token"]), {"name": "Eve", "player_id": made["id"]}
    created = ok(casual(ada, {"open": True}, listed=True), 201)
    assert (
        made["id"] not in api.get("/v1/lobby").text + api.get(f"/v1/matches/{created['id']}").text
    )
    for seats in ([seat, *people(1)], [{"handle": made["handle"]}, *people(1)]):
        assert refusal(api.post("/v1/matches", {"game": MAMIE, "seats": seats})) == (
            403,
            "forbidden",
        )
    lobby = api.create(seats=[*people(1), {"open": True}]).created
    assert refusal(api.post("/v1/joins", {"code": lobby["join_code"], **seat})) == (
        403,
        "forbidden",
    )
    order = {"game": MAMIE, "seats": seats_of("a", "b"), "rated": True}
    assert refusal(api.post("/v1/matches", order)) == (403, "forbidden")
    ok(ada.delete("/v1/players/me"), 204)
    assert refusal(ada.get("/v1/players/me")) == (401, "invalid_token")


def test_one_stream_tells_of_every_match(app, other_api):
    ada, bo = device(app, "ada"), device(app, "bo")
    waiting = app.create(seats=seats_of("ada", "cy"))
    with follow(other_api.bearing(ada.token)) as stream:
        first = stream.next()
        assert (first["type"], first["match_id"], first["seat"]) == ("your_turn", waiting.id, 0)
        path = f"/v1/matches/{ok(casual(bo, {'handle': handle(ada)}), 201)['id']}"
        assert stream.next()["type"] == "invited"
        ok(ada.post(f"{path}/seats/1/accept"))
        assert stream.next()["type"] == "match_started"
        ok(bo.post(f"{path}/actions", {"type": "resign"}))
        ended, result = stream.next(), stream.next()
    assert (ended["type"], result["type"], result["rank"]) == ("match_ended", "result", 1)


def test_a_stream_that_resumes_or_a_poll_learns_what_it_missed(app):
    ada = device(app, "ada")
    waiting = app.create(seats=seats_of("ada", "cy"))
    (turn,) = ok(ada.get("/v1/players/me/events"))["events"]
    assert ok(ada.get("/v1/players/me/events", params={"after": turn["id"], "wait": 0.1})) == {
        "events": []
    }
    match = beat(app, "ada", "bo")
    missed = ok(ada.get("/v1/players/me/events", params={"after": turn["id"]}))["events"]
    assert [(each["type"], each["match_id"]) for each in missed] == [
        ("match_ended", match.id),
        ("result", match.id),
    ]
    assert missed[1]["rating_change"] == results(ada, "me")[0]["rating_change"] > 0
    with follow(ada, resume=turn["id"]) as stream:
        told = [stream.next() for _ in range(4)]
    assert [each["type"] for each in told if each["match_id"] == waiting.id] == [
        "match_started",
        "your_turn",
    ]
    assert told[2:] == missed

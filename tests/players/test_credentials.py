"""Every route about players, with every kind of credential, from the right app and from another."""

from types import SimpleNamespace

import pytest

from tests.support.app import idle_app
from tests.support.client import Client
from tests.support.players import DUO, beat, device

CREDENTIALS = "key player other_player seat none foreign_key foreign_player foreign_seat".split()  # noqa: SIM905
# "foreign_player" is another app's player of the same id, and so reaches that player.
OWN = (200, 200, 404, 403, 401, 200, 200, 403)
ROUTES = {
    "create_player": (
        "POST",
        "/v1/players",
        {"name": "N"},
        (201, 403, 403, 403, 201, 201, 403, 403),
    ),
    "put_player": ("PUT", "/v1/players/ada", {"name": "Ada"}, OWN),
    "get_player": ("GET", "/v1/players/ada", None, OWN),
    "create_player_token": (
        "POST",
        "/v1/players/ada/tokens",
        None,
        (201, 201, 404, 403, 401, 201, 201, 403),
    ),
    "list_player_tokens": ("GET", "/v1/players/ada/tokens", None, OWN),
    "list_results": ("GET", "/v1/players/ada/results", None, OWN),
    "export_player": ("GET", "/v1/players/ada/export", None, OWN),
    "list_player_events": ("GET", "/v1/players/ada/events", None, OWN),
    "get_inbox": ("GET", "/v1/players/ada/inbox", None, OWN),
    "end_player_token": (
        "DELETE",
        "/v1/player-tokens/{token}",
        None,
        (204, 204, 404, 403, 401, 404, 404, 403),
    ),
    "get_leaderboard": (
        "GET",
        f"/v1/leaderboards/{DUO}",
        None,
        (200, 200, 200, 403, 200, 200, 200, 403),
    ),
    "void_matches": (
        "POST",
        "/v1/ratings/voids",
        {"match_id": "{match}"},
        (202, 403, 403, 403, 401, 404, 403, 403),
    ),
}


@pytest.fixture(scope="module")
def world(shared):
    app, foreign = (Client(shared.urls[0], shared.house.app_key()) for _ in range(2))
    match = beat(app, "ada", "secret-bo")
    app.create(seats=[{"name": "Ada", "player_id": "ada"}, {"name": "B", "player_id": "secret-bo"}])
    tokens = (
        app.token, device(app, "ada").token, device(app, "cy").token, match.tokens[0], None,
        foreign.token, device(foreign, "ada").token, foreign.create().tokens[0],
    )  # fmt: skip
    handle = match.created["seats"][0]["handle"]
    return SimpleNamespace(
        app=app, match=match, handle=handle, tokens=dict(zip(CREDENTIALS, tokens, strict=True))
    )


@pytest.mark.parametrize("route", ROUTES)
def test_each_credential_gets_what_is_its_own(world, route):
    method, path, body, expected = ROUTES[route]
    body = body and {name: text.format(match=world.match.id) for name, text in body.items()}
    statuses = []
    for kind, token in world.tokens.items():
        spare = device(world.app, "ada").token_id if "{token}" in path else None
        answer = world.app.send(method, path.format(token=spare), body, token=token)
        statuses.append(answer.status_code)
        assert kind == "key" or "secret-bo" not in answer.text
        if kind == "none" or kind.startswith("foreign"):
            assert world.handle not in answer.text and world.match.id not in answer.text
        if kind == "other_player":
            assert '"ada"' not in answer.text
    assert tuple(statuses) == expected


def test_only_the_app_or_the_player_erases_them(world):
    def erase(kind):
        return world.app.delete("/v1/players/dee", token=tokens[kind]).status_code

    tokens = world.tokens | {"player": device(world.app, "dee").token}
    assert [erase(kind) for kind in CREDENTIALS[2:]] == [404, 403, 401, 204, 404, 403]
    assert world.app.get("/v1/players/dee").status_code == 200
    assert [erase("player"), erase("player"), erase("key")] == [204, 401, 204]


def test_a_token_with_the_right_player_and_the_wrong_secret_is_refused(world):
    forged = world.tokens["player"][:-8] + "a" * 8
    for path in ("/v1/players/me", world.match.path, "/v1/matches"):
        assert world.app.get(path, token=forged).json()["code"] == "invalid_token"


def test_another_apps_player_of_the_same_id_has_no_part_in_a_match(world):
    assert world.app.get(world.match.path, token=world.tokens["foreign_player"]).status_code == 404


def test_no_route_is_left_out():
    endpoints = [rule.endpoint.partition(".") for rule in idle_app().url_map.iter_rules()]
    assert {name for blueprint, _, name in endpoints if blueprint in ("players", "ratings")} <= set(
        ROUTES
    )

"""What a request may say, and how a wrong one is told so."""

import pytest

from tests.support.client import MAMIE, ok, people, refusal, wrong_fields

DUO = {"game": "macaryoshka", "seats": people(2)}


def test_json_is_understood_with_curls_content_type(api):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = '{"game": "macaryoshka", "seats": [{"name": "Zoë & <b>"}, {"name": "a=b"}]}'.encode()
    answer = api.post("/v1/matches", data=body, headers=form)
    assert [seat["name"] for seat in ok(answer, 201)["seats"]] == ["Zoë & <b>", "a=b"]
    assert answer.headers["Location"] == f"/v1/matches/{answer.json()['id']}"


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"colour": "pink"}, "colour"),
        ({"game": "chess"}, "game"),
        ({"seats": people(4)}, "seats"),
        ({"seats": [{"name": "Ada"}, {"bot": "expert"}]}, "seats.1.bot"),
        ({"seats": [{"name": "Ada"}, {"name": "Bo", "open": True}]}, "seats.1"),
        ({"seats": [{"name": "Ada"}, {"name": " "}]}, "seats.1.name"),
        ({"seats": [{"name": "Ada", "player_id": "a"}] * 2}, "seats"),
        ({"options": {"mod": "duo"}}, "options.mod"),
        ({"options": {"mode": "yami"}}, "options.mode"),
        ({"options": {"turn_seconds": "5"}}, "options.turn_seconds"),
        ({"sandbox": {"draws": ["pink", "blue"]}}, "sandbox.draws.1"),
        ({"private": True, "listed": True}, "listed"),
        ({"game": MAMIE, "options": {"deck": "de"}}, "options.deck"),
    ],
    ids=str,
)
def test_a_wrong_creation_names_its_field(api, fields, wrong):
    assert wrong_fields(api.post("/v1/matches", DUO | fields)) == [wrong]


@pytest.mark.parametrize(
    ("action", "wrong", "told"),
    [
        ({}, "type", "draw, place, nest, resign"),
        ({"type": "lock"}, "type", "draw, place, nest, resign"),
        ({"type": "draw", "count": 2}, "count", "Unknown"),
        ({"type": "place", "colour": "pink"}, "area", "required"),
        ({"type": "place", "colour": "blue", "area": "A1"}, "colour", "lemon"),
    ],
    ids=str,
)
def test_a_malformed_action_is_not_an_illegal_one(api, action, wrong, told):
    (message,) = ok(api.create().send(0, action), 422)["errors"][wrong]
    assert told in message


def test_an_unknown_parameter_is_refused_by_name(api):
    assert wrong_fields(api.get(f"{api.create().path}?wiat=5")) == ["wiat"]


def test_every_error_is_a_problem_detail(api):
    for answer, expected in (
        (api.post("/v1/matches", data="{"), (400, "unreadable")),
        (api.get("/v1/matches/nothing"), (404, "not_found")),
        (api.get("/v2"), (404, "not_found")),
        (api.send("PUT", "/v1/matches"), (405, "method_not_allowed")),
        (api.get("/v1/decks", headers={"Authorization": "Bearer "}), (401, "invalid_token")),
    ):
        assert refusal(answer) == expected
        assert answer.headers["Content-Type"] == "application/problem+json"


def test_only_a_sandbox_has_a_clock_to_move_and_it_shows_no_more_than_that(api):
    plain, sandbox = api.create(), api.create(sandbox={"draws": ["lemon"] * 3})
    assert (plain.view()["sandbox"], sandbox.view()["sandbox"]) == (False, True)
    assert refusal(api.post(f"{plain.path}/clock", {"advance": 1})) == (409, "not_a_sandbox")
    assert wrong_fields(api.post(f"{sandbox.path}/clock", {"advance": -1})) == ["advance"]


def test_the_games_are_listed_with_their_modes_options_and_levels(api):
    board, words = ok(api.get("/v1/games"))["games"]
    assert {mode["id"] for mode in board["modes"]} == {"duo", "yami", "yume"}
    assert board["bot_levels"] == words["bot_levels"] == ["easy", "medium", "hard"]
    options = {option["name"]: option for option in words["options"]}
    assert (options["rounds"]["default"], options["rounds"]["maximum"]) == (5, 10)
    assert set(options["deliberation"]["choices"]) == {"by_category", "all_at_once"}


def test_browsers_may_call_from_the_listed_origins_alone(api):
    def headers(method, origin):
        return api.send(method, "/v1/matches", headers={"Origin": origin}).headers

    allowed = headers("OPTIONS", "https://game.example")
    assert allowed["Access-Control-Allow-Origin"] == "https://game.example"
    assert "Idempotency-Key" in allowed["Access-Control-Allow-Headers"]
    assert "ETag" in headers("POST", "https://game.example")["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in headers("OPTIONS", "https://other.example")

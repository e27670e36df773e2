import uuid

from tests.support.client import MAMIE, Match, ok, refusal, wrong_fields

OPEN = {"open": True}


def lobby(client, game="macaryoshka", seats=3, **fields):
    return client.create(game, [{"name": "Ada"}, *[OPEN] * (seats - 1)], **fields)


def join(client, match, name, key=None, **fields):
    body = {"code": match.created["join_code"], "name": name, **fields}
    return client.post("/v1/joins", body, key=key)


def test_the_match_starts_when_its_last_seat_is_taken(api):
    match = lobby(api)
    assert match.tokens[1:] == [None, None]
    assert (match.created["status"], match.created["state"]) == ("waiting", None)
    assert refusal(match.send(0, {"type": "draw"})) == (409, "match_not_started")
    assert ok(join(api, match, "Bo"), 201)["status"] == "waiting"
    joined = ok(join(api, match, "Cy"), 201)
    assert (joined["you"], joined["status"], joined["join_code"]) == (2, "active", None)
    assert ok(api.get(match.path, token=joined["token"]))["you"] == 2


def test_a_code_is_taken_in_any_case_and_with_spaces(api):
    match = lobby(api)
    code = match.created["join_code"]
    assert ok(join(api, match, "Bo", code=f" {code[:3].lower()}-{code[3:]} "), 201)["you"] == 1
    assert refusal(join(api, match, "Cy", code="nonsense")) == (404, "not_found")


def test_a_spectator_sees_the_code_and_the_lobby_shows_the_match_only_if_it_is_listed(api, app):
    unlisted, listed = lobby(app, seats=2), lobby(app, seats=2, listed=True)
    assert ok(api.get(unlisted.path))["join_code"] is None
    assert unlisted.view(0)["join_code"]
    (shown,) = ok(app.get("/v1/lobby"))["matches"]
    assert shown["join_code"] == ok(api.get(listed.path))["join_code"]
    assert ok(app.get("/v1/lobby", params={"game": MAMIE}))["matches"] == []
    ok(join(api, listed, "Bo"), 201)
    assert ok(app.get("/v1/lobby"))["matches"] == []


def test_a_retried_join_gives_the_same_seat_and_token_even_once_the_match_is_full(api):
    match, key = lobby(api), str(uuid.uuid4())
    first = ok(join(api, match, "Bo", key), 201)
    ok(join(api, match, "Cy"), 201)
    assert ok(join(api, match, "Bo", key), 201) == first


def test_an_app_that_names_the_player_needs_no_key_to_retry(api, app):
    match = app.create(seats=[{"name": "Ada", "player_id": "a"}, OPEN, OPEN])
    first, again = (ok(join(app, match, "Bo", player_id="b"), 201) for _ in range(2))
    assert (again["you"], again["token"]) == (first["you"], first["token"])
    assert refusal(join(app, match, "Ada", player_id="a")) == (409, "already_seated")
    assert wrong_fields(join(api, match, "Mallory", player_id="c")) == ["player_id"]


def test_anybody_may_leave_and_whoever_is_seated_longest_may_kick(api):
    match = lobby(api, MAMIE, seats=4)
    bo, cy = (ok(join(api, match, name), 201)["token"] for name in ("Bo", "Cy"))
    assert refusal(api.delete(f"{match.path}/seats/2", token=bo)) == (403, "forbidden")
    ok(api.delete(f"{match.path}/seats/0", token=match.tokens[0]), 204)
    dee = ok(join(api, match, "Dee"), 201)
    assert (dee["you"], dee["host"]) == (0, 1)
    assert refusal(api.delete(f"{match.path}/seats/2", token=dee["token"])) == (403, "forbidden")
    ok(api.delete(f"{match.path}/seats/2", token=bo), 204)
    assert refusal(api.get(match.path, token=cy)) == (401, "invalid_token")
    assert [seat["name"] for seat in match.view()["seats"]] == ["Dee", "Bo", None, None]


def test_open_seats_can_be_filled_with_bots(api):
    match = lobby(api)
    view = ok(api.post(f"{match.path}/start", {"bots": "easy"}, token=match.tokens[0]))
    assert [seat["bot"] for seat in view["seats"]] == [None, "easy", "easy"]
    assert view["options"]["hints"] is True
    for late in (
        api.post(f"{match.path}/start", token=match.tokens[0]),
        api.delete(f"{match.path}/seats/1", token=match.tokens[0]),
    ):
        assert refusal(late) == (409, "match_started")


def test_starting_with_those_present_renumbers_the_seats_and_keeps_their_tokens(app):
    match = app.create(seats=[OPEN, {"name": "Ada"}, {"name": "Bo"}], options={"first": 2})
    with match.stream(2, views="true") as stream:
        assert stream.next("view")["you"] == 2
        view = ok(app.post(f"{match.path}/start"))
        assert stream.next()["seats"] == [1, 2]
        assert stream.next("view")["you"] == 1
    assert (view["state"]["mode"], view["waiting_for"]) == ("duo", [1])
    assert match.act(2, "draw")["you"] == 1


def test_a_match_cannot_start_with_too_few(app):
    match = lobby(app)
    assert refusal(app.post(f"{match.path}/start")) == (409, "cannot_start")
    assert match.view()["status"] == "waiting"


def test_a_rematch_rotates_the_first_seat_and_keeps_the_tokens(api):
    match = api.create(private=True, options={"turn_seconds": 600})
    again = f"{match.path}/rematch"
    assert refusal(api.post(again, token=match.tokens[0])) == (409, "match_not_over")
    match.act(0, "resign")
    view = ok(api.post(again, token=match.tokens[0]), 201)
    assert (view["rematch_of"], view["waiting_for"], view["private"]) == (match.id, [1], True)
    assert (view["options"]["turn_seconds"], view["seats"][0]["resigned"]) == (600, False)
    assert view["seed_hash"] != match.created["seed_hash"]
    assert Match(api, view | {"tokens": match.tokens}).act(1, "draw")["you"] == 1

"""Idempotency keys and ETags."""

import uuid

from tests.support.client import ok, people, refusal, wrong_fields

DRAW = {"type": "draw"}
DUO = {"game": "macaryoshka", "seats": people(2)}


def test_a_move_sent_again_gets_the_same_answer_however_far_the_match_has_gone(api, other_api):
    match = api.create()
    first = match.send(0, DRAW, key="move-1")
    for _ in range(3):
        match.step()
    match.act(1, "resign")
    version = match.view()["version"]
    again = match.via(other_api).send(0, DRAW, key="move-1")
    assert (again.content, again.headers["ETag"]) == (first.content, first.headers["ETag"])
    assert match.view()["version"] == version


def test_a_creation_sent_again_gives_the_same_match_and_tokens(api):
    key = str(uuid.uuid4())
    first = ok(api.post("/v1/matches", DUO, key=key), 201)
    ok(api.post(f"/v1/matches/{first['id']}/actions", DRAW, token=first["tokens"][0]))
    assert ok(api.post("/v1/matches", DUO, key=key), 201) == first


def test_the_order_and_spacing_of_a_body_do_not_matter(api):
    match, path = api.create(), "/v1/matches/{}/actions"
    bodies = (
        '{"type":"place","colour":"pink","area":"A1"}',
        '{"area": "A1", "colour": "pink", "type": "place"}',
    )
    first, again = (
        ok(api.post(path.format(match.id), data=body, token=match.tokens[0], key="k"))
        for body in bodies
    )
    assert again == first


def test_a_key_with_another_body_is_refused(app):
    match = app.create()
    ok(match.send(0, DRAW, key="k"))
    assert refusal(match.send(0, {"type": "resign"}, key="k")) == (422, "idempotency_key_reused")
    ok(app.post("/v1/matches", DUO, key="k"), 201)
    refused = app.post("/v1/matches", {**DUO, "private": True}, key="k")
    assert refusal(refused) == (422, "idempotency_key_reused")


def test_a_key_is_scoped_to_its_credential_seat_and_path(app):
    match, other = app.create(), app.create()
    for seat, colour in enumerate(("pink", "mint")):
        place = {"type": "place", "colour": colour, "area": "A1"}
        assert ok(app.post(f"{match.path}/actions", place, seat=seat, key="k"))["you"] == seat
    assert ok(match.send(0, DRAW, key="k"))["state"]["drawn"]
    assert ok(app.post(f"{other.path}/actions", DRAW, seat=0, key="k"))["id"] == other.id


def test_a_refusal_is_not_kept(api):
    match = api.create()
    assert refusal(match.send(1, DRAW, key="k")) == (409, "not_your_turn")
    match.act(0, "place", colour="pink", area="A1")
    assert ok(match.send(1, DRAW, key="k"))["state"]["drawn"]


def test_with_no_credential_a_key_must_be_a_uuid(api):
    assert wrong_fields(api.post("/v1/matches", DUO, key="1")) == ["Idempotency-Key"]


def test_every_other_post_gives_its_first_answer_again(app):
    lobby = app.create(seats=[{"name": "Ada"}, {"open": True}, {"open": True}], sandbox={})
    deck = {"cards": [[f"Thing {card}{n}" for n in range(8)] for card in "ab"]}
    for path, body, seat in (
        ("/v1/joins", {"code": lobby.created["join_code"], "name": "Bo"}, None),
        (f"{lobby.path}/start", {}, None),
        (f"{lobby.path}/hints", {}, 0),
        (f"{lobby.path}/tickets", {}, 0),
        (f"{lobby.path}/clock", {"advance": 5}, None),
        (f"{lobby.path}/seats/1/token", {}, None),
        (f"{lobby.path}/abort", {}, None),
        (f"{lobby.path}/rematch", {}, None),
        ("/v1/decks", deck, None),
        ("/v1/webhooks", {"url": "http://127.0.0.1:1/", "events": ["seat_opened"]}, None),
    ):
        first = app.post(path, body, key="k", seat=seat)
        assert first.ok, first.text
        version = lobby.view()["version"]
        again = app.post(path, body, key="k", seat=seat)
        assert (again.status_code, again.content) == (first.status_code, first.content), path
        assert lobby.view()["version"] == version
    assert len(ok(app.get("/v1/decks"))["decks"]) == 3
    assert len(ok(app.get("/v1/webhooks"))["webhooks"]) == 1


def test_an_unchanged_view_is_a_304_for_that_seat_alone(api):
    match = api.create()
    held = {"If-None-Match": api.get(match.path, token=match.tokens[0]).headers["ETag"]}
    assert api.get(match.path, token=match.tokens[0], headers=held).status_code == 304
    assert api.get(match.path, token=match.tokens[1], headers=held).status_code == 200
    match.act(0, "draw")
    assert api.get(match.path, token=match.tokens[0], headers=held).status_code == 200


def test_if_match_refuses_an_action_on_a_match_that_has_moved_on(api):
    match = api.create()
    held = {"If-Match": api.get(match.path, token=match.tokens[0]).headers["ETag"]}
    first = match.send(0, DRAW, headers=held, key="k")
    assert refusal(match.send(0, {"type": "resign"}, headers=held)) == (412, "version_mismatch")
    assert ok(match.send(0, DRAW, headers=held, key="k")) == ok(first)
    ok(match.send(0, {"type": "resign"}, headers={"If-Match": first.headers["ETag"]}))

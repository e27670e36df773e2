"""Every route that changes something honours `Idempotency-Key`, and for a match `If-Match` too."""

import pytest

from tests.support.client import ok, people, refusal
from tests.support.receiver import Receiver

OPEN = {"open": True}


def join(app, match, name):
    return ok(app.post("/v1/joins", {"code": match.created["join_code"], "name": name}), 201)


@pytest.mark.parametrize("at_first", ["taken", "open"])
def test_a_kick_that_is_sent_again_spares_whoever_took_the_seat_since(app, at_first):
    match = app.create(seats=[*people(1), OPEN, OPEN])
    if at_first == "taken":
        join(app, match, "Bo")
    ok(app.delete(f"{match.path}/seats/1", key="kick"), 204)
    join(app, match, "Cy")
    ok(app.delete(f"{match.path}/seats/1", key="kick"), 204)
    assert match.view()["seats"][1]["name"] == "Cy"


def test_leaving_can_be_retried_with_the_token_that_it_ended(app):
    match = app.create(seats=[*people(2), OPEN])
    path, token = f"{match.path}/seats/1", match.tokens[1]
    for _ in range(2):
        ok(app.delete(path, token=token, key="leave"), 204)
    assert refusal(app.delete(path, token=token, key="another")) == (401, "invalid_token")


def test_a_start_for_a_seat_can_be_retried_after_it_renumbered_the_seats(app):
    match = app.create(seats=[OPEN, OPEN, {"name": "Ada"}, {"name": "Bo"}], game="mamie-moule-maki")
    first = ok(app.post(f"{match.path}/start", seat=2, key="start"))
    assert first["you"] == 0
    assert ok(app.post(f"{match.path}/start", seat=2, key="start")) == first


def test_a_delete_that_is_sent_again_gets_its_first_answer_and_does_nothing(app):
    cards = [[f"Thing {card}{n}" for n in range(8)] for card in "ab"]
    with Receiver() as receiver:
        receiver.subscribe(app, "seat_opened")
    deck = ok(app.post("/v1/decks", {"cards": cards}), 201)["id"]
    for path in (app.create().path, f"/v1/decks/{deck}", f"/v1/webhooks/{receiver.webhook['id']}"):
        assert [app.delete(path, key=key).status_code for key in "aab"] == [204, 204, 404]

    ok(app.delete("/v1/players/u-1", key="erase"), 204)
    since = app.create(seats=[{"name": "Ada", "player_id": "u-1"}, *people(1)])
    ok(app.delete("/v1/players/u-1", key="erase"), 204)
    assert since.view()["seats"][0]["name"] == "Ada"


def test_the_contract_offers_both_headers_wherever_they_apply(app):
    for path, item in app.contract.document["paths"].items():
        for operation in (each for method, each in item.items() if method in ("post", "delete")):
            names = {each["name"] for each in operation["parameters"]}
            assert "Idempotency-Key" in names
            assert ("If-Match" in names) == ("{match_id}" in path or path == "/v1/joins")


@pytest.mark.parametrize(
    ("state", "method", "path", "body"),
    [
        ("waiting", "POST", "/start", {"bots": "easy"}),
        ("waiting", "DELETE", "/seats/1", None),
        ("waiting", "POST", None, {"name": "Cy"}),
        ("waiting", "POST", "/code", None),
        ("waiting", "POST", "/seats/1/accept", None),
        ("waiting", "PATCH", "", {"metadata": {"a": "b"}}),
        ("active", "PATCH", "/seats/1", {"name": "Cy"}),
        ("active", "POST", "/abort", None),
        ("active", "DELETE", "", None),
        ("active", "POST", "/seats/0/token", None),
        ("active", "DELETE", "/seats/0/player", None),
        ("active", "POST", "/clock", {"advance": 1}),
        ("active", "POST", "/hints", None),
        ("active", "POST", "/tickets", None),
        ("over", "POST", "/rematch", None),
    ],
)
def test_a_stale_if_match_changes_nothing_and_a_fresh_one_lets_it_through(
    app, state, method, path, body
):
    match = app.create(seats=[*people(2), *[OPEN] * (state == "waiting")], sandbox={})
    if state == "over":
        match.act(0, "resign")
    if path is None:
        body = body | {"code": match.created["join_code"]}
    url, tag = (
        "/v1/joins" if path is None else match.path + path,
        app.get(match.path).headers["ETag"],
    )

    def send(held):
        seat = 0 if path == "/hints" else None
        return app.send(method, url, body, seat=seat, headers={"If-Match": held})

    assert refusal(send('"0-xa"')) == (412, "version_mismatch")
    assert app.get(match.path).headers["ETag"] == tag
    assert send(tag).ok

"""Rate limits, and a service that is not in open mode. Each test has addresses of its own."""

import pytest

from tests.support.client import Client, ok, people, refusal, wrong_fields
from tests.support.servers import House

RATES = {"app_rate": 40, "seat_rate": 10, "address_rate": 20, "guess_rate": 3}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """Behind one proxy, which also turns open mode off. It has no workers, so it sends nothing."""
    with House(tmp_path_factory.mktemp("guarded"), **RATES, trusted_proxies=1) as house:
        url = house.api().url
        yield lambda: Client(url, house.app_key())


def sent_from(address):
    return {"headers": {"X-Forwarded-For": address}}


def allowed_before_429(send, most=100):
    answers = [send() for _ in range(most)]
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60
    return sum(answer.status_code != 429 for answer in answers)


def test_outside_open_mode_creating_anything_takes_a_key(guarded):
    app = guarded()
    match, nobody = app.create(sandbox={}), app.bearing(None)
    for path, body in (
        ("/v1/matches", {"game": "macaryoshka", "seats": people(2)}),
        ("/v1/decks", {}),
        (f"{match.path}/clock", {"advance": 1}),
    ):
        assert refusal(nobody.post(path, body)) == (401, "unauthorized")
    assert ok(nobody.get(match.path))["you"] is None


def test_a_seat_is_limited_apart_from_its_neighbour_and_its_app(guarded):
    app = guarded()
    match = app.create()
    assert allowed_before_429(lambda: app.get(match.path, token=match.tokens[0]), 12) == 10
    assert refusal(match.send(0, {"type": "draw"})) == (429, "rate_limited")
    assert match.view(1)["version"] == match.view()["version"] == match.created["version"]


def test_an_app_is_limited_apart_from_another_at_the_same_address(guarded):
    app, other = guarded(), guarded()
    assert allowed_before_429(lambda: app.get("/v1/matches"), 42) == 40
    ok(other.get("/v1/matches"))


def test_wrong_tokens_use_up_their_address_and_never_the_right_token(guarded):
    app, here = guarded(), sent_from("198.51.100.1")
    match = app.create()
    wrong = iter([app.token[:-8] + "a" * 8, *(f"seat_{n}" for n in range(30))])
    assert allowed_before_429(lambda: app.get(match.path, token=next(wrong), **here), 22) == 20
    ok(app.get(match.path, **here))
    ok(match.send(0, {"type": "draw"}, **here))


def test_only_the_trusted_proxy_is_believed_about_the_address(guarded):
    app = guarded()
    match, claims = app.create(), (f"203.0.113.{n}, 198.51.100.2" for n in range(30))
    sends = (app.get(match.path, token=None, **sent_from(claim)) for claim in claims)
    assert allowed_before_429(lambda: next(sends), 22) == 20
    ok(app.get(match.path, token=None, **sent_from("198.51.100.3")))


def test_guessing_join_codes_is_cut_off_for_right_codes_too(guarded):
    app = guarded()
    code = app.create(seats=[{"name": "Ada"}, {"open": True}]).created["join_code"]

    def join(code, address):
        return app.post("/v1/joins", {"code": code, "name": "Bo"}, token=None, **sent_from(address))

    assert allowed_before_429(lambda: join("CCCCCCC", "198.51.100.4"), 5) == 3
    assert refusal(join(code, "198.51.100.4")) == (429, "rate_limited")
    ok(join(code, "198.51.100.5"), 201)


def test_a_private_webhook_target_is_refused_by_default(guarded):
    assert wrong_fields(guarded().post("/v1/webhooks", {"url": "http://127.0.0.1:1/"})) == ["url"]

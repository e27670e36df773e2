"""A credential that is ended stays ended, and takes its streams and tickets with it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.apps import accounts
from service.auth import credentials
from service.matches import repository
from service.storage.store import command
from tests.support.client import ok, people, refusal

ENDED = (401, "invalid_token")


@pytest.mark.parametrize(
    "end",
    [accounts.revoke, *(lambda store, app, g=g: accounts.rotate(store, app, g) for g in (0, 2))],
    ids=["revoked", "rotated", "rotated, once its grace is over"],
)
def test_ending_a_key_ends_its_streams_long_polls_and_tickets_and_no_seats(shared, app, end):
    match = app.create()
    ticket = ok(app.post(f"{match.path}/tickets", seat=0), 201)["ticket"]
    own = ok(app.post(f"{match.path}/tickets", token=match.tokens[0]), 201)["ticket"]
    with (
        match.stream() as keyed,
        match.stream(ticket=ticket) as ticketed,
        match.stream(ticket=own) as seated,
        ThreadPoolExecutor() as threads,
    ):
        poll = threads.submit(app.get, match.path, params={"wait": 50})
        end(shared.house.store, credentials.app_of(app.token))
        assert keyed.next("end") == ticketed.next("end") == {"reason": "invalid_token"}
        assert refusal(poll.result()) == ENDED
        assert seated.through(match.act(0, "draw")["version"])
    events = f"{match.path}/events"
    assert refusal(app.get(events, token=None, params={"ticket": ticket})) == ENDED
    guest, expires, _, signature = ticket.split(".")
    unbound = {"ticket": f"{guest}.{expires}.{signature}"}
    assert refusal(app.get(events, token=None, params=unbound)) == ENDED


def forget_receipts(shared, match):
    shared.house.store.execute(command("DEL", repository.receipts_key(match.id)))


@pytest.mark.parametrize("reissue", [False, True])
@pytest.mark.parametrize("told_by", ["player_id", "an old idempotency key"])
def test_a_token_does_not_come_back_when_its_player_joins_again(shared, app, reissue, told_by):
    match = app.create(seats=[*people(1), {"open": True}, {"open": True}])
    join = {"code": match.created["join_code"], "name": "Bo"}
    join, key = (join | {"player_id": "u-2"}, None) if told_by == "player_id" else (join, "join")
    first = ok(app.post("/v1/joins", join, key=key), 201)["token"]
    assert ok(app.post("/v1/joins", join, key=key), 201)["token"] == first
    if reissue:
        ok(app.post(f"{match.path}/seats/1/token"))
    ok(app.delete(f"{match.path}/seats/1"), 204)
    forget_receipts(shared, match)
    second = ok(app.post("/v1/joins", join, key=key), 201)["token"]
    assert refusal(app.get(match.path, token=first)) == ENDED
    assert ok(app.get(match.path, token=second))["you"] == 1


def test_a_reissue_with_a_forgotten_key_does_not_bring_back_its_first_token(shared, app):
    match = app.create()
    path = f"{match.path}/seats/0/token"
    first = ok(app.post(path, key="reissue"))["token"]
    ok(app.post(path))
    assert ok(app.post(path, key="reissue"))["token"] == first
    forget_receipts(shared, match)
    assert ok(app.post(path, key="reissue"))["token"] != first
    assert refusal(app.get(match.path, token=first)) == ENDED

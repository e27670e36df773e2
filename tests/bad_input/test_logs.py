"""No credential and no secret of play reaches a log, at any level, even when things go wrong."""

from tests.bad_input.wire import exchange, head
from tests.support.client import MAMIE, Client, ok
from tests.support.receiver import Receiver
from tests.support.servers import eventually
from tests.support.word_tables import slate

SLATE, SEED, NAME, PLAYER = "Mzsecretslate", "zsecretseed", "Zsecretname", "zsecretplayer"


def test_no_log_holds_a_token_a_key_a_ticket_or_a_slate(house):
    house.settings |= {"log_level": "debug", "webhook_private_targets": True}
    store = house.redis()
    house.worker()
    app = Client(house.api().url, house.app_key())
    with Receiver(answer=lambda: 500) as receiver:
        receiver.subscribe(app)
        seats = [{"name": NAME, "player_id": PLAYER}, {"open": True}, {"bot": "easy"}]
        match = app.create(MAMIE, seats, sandbox={"seed": SEED, "clock": "manual"})
        code, key = match.created["join_code"], "zsecretidempotency"
        joined = ok(app.post("/v1/joins", {"code": code, "name": "Bo"}, key=key), 201)
        match.act(0, "start_round")
        match.act(0, "write", answers=slate(SLATE))
        match.until(lambda view: 2 in view["state"]["locked"])
        receiver.messages(1)

    token, ticket = match.tokens[0], ok(app.post(f"{match.path}/tickets", seat=0), 201)["ticket"]
    with match.stream(ticket=ticket) as stream:
        stream.next()
    app.get(f"/v1/players/{PLAYER}/inbox")
    refused = [
        match.send(0, {"type": "write", "answers": [SLATE]}),
        match.send(0, {"type": "write", SLATE: 1}),
        app.post(f"{match.path}/actions", data=f'{{"answers": ["{SLATE}', token=token),
        app.get(f"/v1/matches/{token}"),
        app.get(f"/nowhere/{app.token}"),
        app.get(match.path, params={"access_token": token}),
        app.get(match.path, token=f"{token}x"),
        app.get(f"{match.path}/events", params={"ticket": f"{ticket}x"}, token=None),
    ]
    assert all(400 <= each.status_code < 500 for each in refused)
    for broken in (
        head(f"GET /?ticket={ticket} HTTP/9.9"),
        head("GET / HTTP/1.1", f"Authorization Bearer {token}"),
        head("GET / HTTP/1.1", f"Authorization: Bearer {app.token}\0"),
    ):
        assert exchange(app, [broken])[0] == 400

    # A record that cannot be read is a fault of ours, and is logged with its traceback.
    for stored in store.client.scan_iter(f"*{match.id}*", _type="hash"):
        for field, value in store.client.hgetall(stored).items():
            if SLATE.encode() in value:
                store.client.hset(stored, field, value[:-3])
    assert match.send(0, {"type": "write", "answers": slate(SLATE)}).status_code == 500
    store.kill()
    assert match.send(0, {"type": "write", "answers": slate(SLATE)}).status_code == 503

    eventually(lambda: '"status":503' in house.output)
    logged = house.output
    assert "Traceback" in logged and match.id in logged
    credentials = [token, joined["token"], app.token, ticket, receiver.webhook["secret"]]
    secrets = [*(each[-20:] for each in credentials), code, key, SLATE, SEED, NAME, PLAYER]
    assert [secret for secret in secrets if secret in logged] == []

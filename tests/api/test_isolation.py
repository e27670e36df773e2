"""Who may do what, on every route of the route table."""

import re
from types import SimpleNamespace

import pytest

from tests.support.app import idle_app
from tests.support.client import Client, ok, people, refusal
from tests.support.players import device
from tests.support.receiver import Receiver
from tests.support.servers import eventually


def operations():
    """Every route of the API, with who the contract says may call it."""
    app = idle_app()
    paths = app.extensions["parlour.api"].spec.to_dict()["paths"].values()
    roles = {op["operationId"]: op["x-role"] for p in paths for op in p.values() if "x-role" in op}
    for rule in app.url_map.iter_rules():
        blueprint, _, name = rule.endpoint.partition(".")
        # tests/players, tests/puzzles and tests/meeting try the others with every credential.
        if blueprint not in ("pages", "players", "ratings", "puzzles", "seeks", "tournaments"):
            (method,) = rule.methods - {"HEAD", "OPTIONS"}
            yield SimpleNamespace(id=name, method=method, rule=rule.rule, who=roles[name])


GUARDED = [operation for operation in operations() if operation.who != "public"]
DECK = {"name": "Owned deck", "cards": [[f"Thing {card}{n}" for n in range(8)] for card in "ab"]}


def each(operations):
    return pytest.mark.parametrize("operation", operations, ids=lambda operation: operation.id)


class Estate:
    """One of everything that an app can own, and a request to each route that would reach it."""

    def __init__(self, app, receiver):
        self.app = app
        receiver.subscribe(app, "match_created")
        ada = {"name": "Owned name", "player_id": "owned-player"}
        self.match = app.create(seats=[ada, {"name": "Bo"}], sandbox={"clock": "manual"}, chat=True)
        said = ok(app.post(f"{self.match.path}/messages", {"text": "Owned words"}, seat=0), 201)
        self.lobby = app.create(seats=[ada, {"open": True}], listed=True)
        hint = ok(app.post(f"{self.match.path}/hints", seat=0), 202)
        deliveries = eventually(lambda: self._delivered(receiver))
        self.parts = {
            "match_id": self.match.id,
            "seat": 0,
            "message_id": said["id"],
            "code": self.lobby.created["join_code"],
            "version": hint["version"],
            "player_id": "owned-player",
            "deck_id": ok(app.post("/v1/decks", DECK), 201)["id"],
            "webhook_id": receiver.webhook["id"],
            "delivery_id": deliveries[0]["id"],
        }
        self.bodies = {
            "create_match": {"game": "macaryoshka", "seats": people(2)},
            "take_action": {"type": "resign"},
            "update_match": {"metadata": {"a": "b"}},
            "update_seat": {"name": "Eve"},
            "give_ruling": {"entry": "r1c1e1", "accept": True},
            "send_message": {"text": "Hello"},
            "put_chat_phrases": {"phrases": ["Hello"]},
            "make_qr_code": {"text": "Hello"},
            "advance_clock": {"advance": 1},
            "join_match": {"code": self.lobby.created["join_code"], "name": "Cy"},
            "upload_deck": {"cards": DECK["cards"]},
            "create_webhook": {"url": receiver.url, "events": ["seat_opened"]},
        }
        self.marks = [self.match.id, self.lobby.id, "Owned", self.parts["webhook_id"]]
        self._log = receiver.log
        self.before = self.snapshot()

    def _delivered(self, receiver):
        found = ok(self.app.get(receiver.log))["deliveries"]
        return all(each["status"] == "delivered" for each in found) and found

    def snapshot(self):
        paths = ("/v1/matches", "/v1/decks", "/v1/webhooks", self._log)
        paths += ("/v1/chat/phrases", f"{self.match.path}/messages")
        return [ok(self.app.get(path)) for path in paths]

    def call(self, operation, token):
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(self.parts[part[1]]), operation.rule)
        seat = 0 if operation.who == "seat" and (token or "").startswith("app_") else None
        body = self.bodies.get(operation.id)
        answer = self.app.send(operation.method, path, body, token=token, seat=seat)
        assert self.snapshot() == self.before
        return answer


@pytest.fixture(scope="module")
def estate(shared):
    with Receiver() as receiver:
        yield Estate(Client(shared.urls[0], shared.house.app_key()), receiver)


@each(GUARDED)
def test_another_app_sees_and_changes_nothing(estate, app, operation):
    answer = estate.call(operation, app.token)
    assert not any(mark in answer.text for mark in estate.marks)
    if re.search("<(match|deck|webhook)_id>", operation.rule) or "/joins" in operation.rule:
        assert refusal(answer) == (404, "not_found")
    else:
        assert answer.ok, answer.text


@each(GUARDED)
def test_another_apps_player_sees_and_changes_nothing(estate, app, operation):
    answer = estate.call(operation, device(app, "owned-player").token)
    assert not any(mark in answer.text for mark in estate.marks)
    its_own = "list_matches", "list_lobby", "list_decks", "get_inbox", "erase_player"
    assert answer.ok == (operation.id in (*its_own, "make_qr_code"))


@each([each for each in GUARDED if each.who in ("app", "app or open mode")])
def test_a_players_token_cannot_do_what_takes_a_key(estate, operation):
    token = ok(estate.app.post("/v1/players/owned-player/tokens"), 201)["token"]
    assert refusal(estate.call(operation, token)) == (403, "forbidden")


@each(GUARDED)
def test_a_key_with_the_right_app_and_the_wrong_secret_is_refused(estate, operation):
    wrong = estate.app.token[:-8] + "a" * 8
    assert refusal(estate.call(operation, wrong)) == (401, "invalid_token")


@each([each for each in GUARDED if "<match_id>" in each.rule])
def test_the_token_of_another_match_is_refused(estate, operation):
    assert refusal(estate.call(operation, estate.lobby.tokens[0])) == (401, "invalid_token")


@each(
    [each for each in GUARDED if each.who.startswith(("app", "player")) or each.id == "abort_match"]
)
def test_a_seat_token_cannot_do_what_takes_a_key(estate, operation):
    assert refusal(estate.call(operation, estate.match.tokens[0])) == (403, "forbidden")


@each([each for each in GUARDED if each.who in ("seat", "seat or app", "app", "player or app")])
def test_open_mode_never_acts_as_a_seat_or_in_place_of_a_key(estate, operation):
    assert refusal(estate.call(operation, None)) == (401, "unauthorized")


@each([each for each in GUARDED if each.who.endswith("app or open mode")])
def test_open_mode_reaches_nothing_of_a_real_app(estate, operation):
    answer = estate.call(operation, None)
    assert not any(mark in answer.text for mark in estate.marks)
    assert answer.ok == ("<" not in operation.rule)


def test_a_seat_token_acts_for_its_own_seat_alone(api):
    match = api.create()
    assert refusal(match.send(1, {"type": "draw"}, seat=0)) == (403, "forbidden")
    assert refusal(api.get(match.path, seat=0)) == (401, "unauthorized")

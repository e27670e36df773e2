"""What needs a game or a bot that only the tests have. The store is still a real Redis."""

import threading

import pytest
from werkzeug.test import Client

from service.api.app import create_app
from service.games.registry import GAMES
from service.games.shapes import Resign
from service.matches import bot_turns
from service.parlour import Parlour
from service.settings import Settings
from service.store.due import Errand
from tests.support.client import people
from tests.support.toy import Toy
from workers import jobs, thinking
from workers.bots.contract import Bot
from workers.bots.registry import BOTS


@pytest.fixture
def parlour(house, monkeypatch):
    made = Parlour(Settings(redis_url=house.redis().url, redis_timeout=10), serves_api=True)
    monkeypatch.setattr(jobs, "parlour", lambda: made)
    return made


def create(parlour, game, seats, **fields):
    client = Client(create_app(parlour))
    created = client.post("/v1/matches", json={"game": game, "seats": seats, **fields}).json
    return client, created, f"/v1/matches/{created['id']}"


def test_a_third_game_is_hosted_and_described_once_it_is_in_the_registry(parlour, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    client, view, path = create(parlour, "toy", people(2))
    seats = [{"Authorization": f"Bearer {token}"} for token in view["tokens"]]
    while view["status"] == "active":
        headers = seats[view["waiting_for"][0]]
        action = client.get(path, headers=headers).json["legal_actions"][0]
        view = client.post(f"{path}/actions", json=action, headers=headers).json
    jobs.settle_tie(str(Errand("resolve", view["id"])), None)
    assert client.get(f"{path}/export").json["result"]["winners"]
    assert "toy" in [game["id"] for game in client.get("/v1/games").json["games"]]
    assert "ToyMatch" in client.get("/openapi.json").json["components"]["schemas"]


class Scripted(Bot):
    def __init__(self, choose):
        self.efforts, self._choose = [], choose

    def choose(self, sight, effort):
        self.efforts.append(effort)
        return self._choose(sight)


def play(parlour, monkeypatch, choose, **fields):
    monkeypatch.setitem(BOTS, "macaryoshka", bot := Scripted(choose))
    client, view, path = create(parlour, "macaryoshka", [{"bot": "hard"}, *people(1)], **fields)
    thinking.play_bots(parlour, Errand("bot", view["id"]), threading.Event())
    return bot, client.get(path).json


@pytest.mark.parametrize("fault", ["raises", "illegal"])
def test_a_bot_that_fails_falls_back_to_a_legal_move_and_is_logged(
    parlour, monkeypatch, caplog, fault
):
    def choose(sight):
        if fault == "raises":
            raise ZeroDivisionError
        return GAMES["macaryoshka"].shapes.actions[2](colours=("pink", "pink"))

    _, view = play(parlour, monkeypatch, choose)
    assert view["waiting_for"] == [1]
    assert f"match {view['id']} failed" in caplog.text


def test_a_bot_thinks_less_when_others_wait_unless_its_match_must_repeat(parlour, monkeypatch):
    def seconds(**fields):
        return play(parlour, monkeypatch, lambda sight: Resign(), **fields)[0].efforts[0].seconds

    assert seconds() == 0.5
    parlour.store.queues.hurry([Errand("bot", "0" * 24, number) for number in range(98)])
    assert seconds() == 0.01
    assert seconds(sandbox={"seed": "s"}) is None


def test_a_move_that_two_workers_thought_of_is_played_once(parlour):
    client, view, path = create(parlour, "macaryoshka", [{"bot": "easy"}, {"bot": "easy"}])
    turn = bot_turns.next_turn(parlour, view["id"])
    for _ in range(2):
        bot_turns.play(parlour, turn, turn.legal_actions[-1])
    assert client.get(path).json["version"] == view["version"] + 1

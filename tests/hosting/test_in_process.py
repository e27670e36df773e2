"""What needs a game or a bot that only the tests have. The store is still a real Redis."""

import pytest

from service.app import create_app, create_runtime
from service.games.registry import GAMES
from service.games.shapes import Resign
from service.settings import Settings
from service.storage.tasks import Task
from tests.support.client import people
from tests.support.toy import Toy
from workers import bot_jobs, bot_turns, jobs
from workers.bots.contract import Bot
from workers.bots.registry import BOTS


@pytest.fixture
def runtime(house, monkeypatch):
    made = create_runtime(
        Settings(redis_url=house.redis().url, redis_timeout=10, outage_seconds=600)
    )
    monkeypatch.setattr(jobs, "runtime", lambda: made)
    return made


def create(runtime, game, seats, **fields):
    client = create_app(runtime).test_client()
    created = client.post("/v1/matches", json={"game": game, "seats": seats, **fields}).json
    return client, created, f"/v1/matches/{created['id']}"


def test_a_third_game_is_hosted_and_described_once_it_is_in_the_registry(runtime, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    client, view, path = create(runtime, "toy", people(2))
    seats = [{"Authorization": f"Bearer {token}"} for token in view["tokens"]]
    while view["status"] == "active":
        headers = seats[view["waiting_for"][0]]
        action = client.get(path, headers=headers).json["legal_actions"][0]
        view = client.post(f"{path}/actions", json=action, headers=headers).json
    jobs.settle_tie(Task.about("resolve", view["id"]).name, None)
    assert client.get(f"{path}/export").json["result"]["winners"]
    assert "toy" in [game["id"] for game in client.get("/v1/games").json["games"]]
    assert "ToyMatch" in client.get("/openapi.json").json["components"]["schemas"]


class Scripted(Bot):
    def __init__(self, choose):
        self.efforts, self._choose = [], choose

    def choose(self, sight, effort):
        self.efforts.append(effort)
        return self._choose(sight)


def play(runtime, monkeypatch, choose, **fields):
    monkeypatch.setitem(BOTS, "macaryoshka", bot := Scripted(choose))
    client, view, path = create(runtime, "macaryoshka", [{"bot": "hard"}, *people(1)], **fields)
    bot_jobs.play_bots(runtime, Task.about("bot", view["id"]))
    return bot, client.get(path).json


@pytest.mark.parametrize("fault", ["raises", "illegal"])
def test_a_bot_that_fails_falls_back_to_a_legal_move_and_is_logged(
    runtime, monkeypatch, caplog, fault
):
    def choose(sight):
        if fault == "raises":
            raise ZeroDivisionError
        return GAMES["macaryoshka"].shapes.actions[2](colours=("pink", "pink"))

    _, view = play(runtime, monkeypatch, choose)
    assert view["waiting_for"] == [1]
    assert f"match {view['id']} failed" in caplog.text


def test_a_bot_thinks_less_when_others_wait_unless_its_match_must_repeat(runtime, monkeypatch):
    def seconds(**fields):
        return play(runtime, monkeypatch, lambda sight: Resign(), **fields)[0].efforts[0].seconds

    assert seconds() == 0.5
    runtime.queues.enqueue([Task.about("bot", "0" * 24, number) for number in range(98)])
    assert seconds() == 0.01
    assert seconds(sandbox={"seed": "s"}) is None


def test_a_move_that_two_workers_thought_of_is_played_once(runtime):
    client, view, path = create(runtime, "macaryoshka", [{"bot": "easy"}, {"bot": "easy"}])
    turn = bot_turns.next_turn(runtime, view["id"])
    for _ in range(2):
        bot_turns.play(runtime, turn, turn.legal_actions[-1])
    assert client.get(path).json["version"] == view["version"] + 1

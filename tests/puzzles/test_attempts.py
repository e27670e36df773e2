"""Puzzles and attempts, through the API."""

import uuid
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest

from service.games.chance import Chance
from service.games.macaryoshka import legality
from service.games.macaryoshka.board import Position
from service.games.macaryoshka.turns import State
from service.puzzles import forcing, repository
from tests.rules.boards import GAME
from tests.support.client import Match, ok, refusal, wrong_fields
from tests.support.players import beat, device, results
from workers.bots.contract import Effort, Sight
from workers.bots.macaryoshka.player import BOT


def first(api, turns):
    return ok(api.get("/v1/puzzles", params={"turns": turns, "limit": 1}))["puzzles"][0]


def attempt(client, puzzle, body=None, **more):
    return Match(client, ok(client.post(f"/v1/puzzles/{puzzle['id']}/attempts", body, **more), 201))


def solution(api, puzzle):
    return ok(api.get(f"/v1/puzzles/{puzzle['id']}/solution"))["actions"]


def sorted_out(view, turns):
    """The legal actions that win within so many turns, and the others."""
    position = msgspec.convert(view["state"], Position)
    legal = legality.legal_actions(position)
    wins = [action for action in legal if forcing.wins_with(position, action, 0, turns)]
    return msgspec.to_builtins([wins, [action for action in legal if action not in wins]])


def our_turn(match):
    return match.until(lambda view: view["legal_actions"] or view["status"] == "finished", 0)


def test_the_list_comes_in_pages_and_can_be_narrowed(api):
    found, cursor = [], None
    while cursor or not found:
        page = ok(api.get("/v1/puzzles", params={"cursor": cursor, "limit": 200}))
        found, cursor = found + page["puzzles"], page["next_cursor"]
    assert [each["id"] for each in found] == list(repository.by_id())
    narrow = ok(api.get("/v1/puzzles", params={"turns": 3, "difficulty": "hard"}))["puzzles"]
    assert narrow == [p for p in found if (p["turns"], p["difficulty"]) == (3, "hard")][:50]
    assert ok(api.get(f"/v1/puzzles/{found[7]['id']}")) == found[7]
    assert refusal(api.get("/v1/puzzles/none")) == (404, "not_found")
    assert wrong_fields(api.get("/v1/puzzles", params={"turns": 4})) == ["turns"]


def test_the_daily_puzzle_is_the_same_on_every_process_and_a_sandbox_takes_it(api, other_api):
    days = {datetime.now(UTC).date().isoformat()}
    daily, again = (ok(each.get("/v1/puzzles/daily")) for each in (api, other_api))
    days.add(datetime.now(UTC).date().isoformat())
    assert daily["date"] in days
    assert daily == again or len(days) == 2
    assert solution(api, {"id": "daily"}) == solution(api, again) or len(days) == 2
    match = api.create(sandbox={"position": daily["position"]})
    assert (match.view()["state"], match.view()["puzzle"]) == (daily["position"], None)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_right_moves_solve_it(api, turns):
    puzzle = first(api, turns)
    match = attempt(api, puzzle)
    assert match.created["puzzle"] == {"id": puzzle["id"], "status": "open", "turns": turns}
    view, left = ok(match.send(0, solution(api, puzzle)[0])), 2 * turns
    while view["puzzle"]["status"] == "open":
        left -= 2 * (view["state"]["turn"] == 1)
        if (view := our_turn(match))["legal_actions"]:
            view = ok(match.send(0, sorted_out(view, left)[0][0]))
    assert view["puzzle"]["status"] == "solved"
    assert match.until_status("finished")["result"]["winners"] == [0]
    assert match.verified()["status"] == "finished"


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_wrong_first_move_fails_at_once_and_for_good(api, turns):
    puzzle = first(api, turns)
    match = attempt(api, puzzle)
    view = match.view(0)
    wrong = [a for a in view["legal_actions"] if a not in solution(api, puzzle)][-1]
    assert ok(match.send(0, wrong))["puzzle"]["status"] == "failed"
    assert match.view(0, at=view["version"])["puzzle"]["status"] == "open"
    assert our_turn(match)["puzzle"]["status"] == "failed"


def test_a_wrong_second_move_fails_at_once(api):
    """The bag decides whether a second turn has a wrong move, so several puzzles are tried."""
    for puzzle in ok(api.get("/v1/puzzles", params={"turns": 3}))["puzzles"]:
        match = attempt(api, puzzle)
        assert ok(match.send(0, solution(api, puzzle)[0]))["puzzle"]["status"] == "open"
        if (view := our_turn(match))["legal_actions"] and (wrong := sorted_out(view, 4)[1]):
            break
    assert ok(match.send(0, wrong[-1]))["puzzle"]["status"] == "failed"


def test_resigning_fails_and_there_is_no_hint_or_rematch(api):
    match = attempt(api, first(api, 2))
    assert "Puzzle: win within 2 turns" in api.get(match.path, params={"format": "text"}).text
    assert refusal(api.post(f"{match.path}/hints", token=match.tokens[0])) == (409, "hints_off")
    assert match.act(0, "resign")["puzzle"]["status"] == "failed"
    assert refusal(api.post(f"{match.path}/rematch", token=match.tokens[0]))[1] == "forbidden"


def test_a_player_attempts_as_themselves_cannot_see_the_solution_and_gets_no_result(app):
    ada, puzzle, key = device(app, "ada"), first(app, 1), str(uuid.uuid4())
    assert refusal(ada.get(f"/v1/puzzles/{puzzle['id']}/solution")) == (403, "forbidden")
    match = attempt(ada, puzzle, key=key)
    assert attempt(ada, puzzle, key=key).created["id"] == match.id
    assert (match.view()["you"], match.view()["seats"][0]["name"]) == (0, "Ada")
    won = ok(ada.post(f"{match.path}/actions", solution(app, puzzle)[0]))
    assert won["puzzle"]["status"] == "solved"
    match.until_status("finished")
    later = beat(app, "ada", "bo")
    assert [each["match_id"] for each in results(app, "ada")] == [later.id]


def test_the_defence_holds_out_for_as_long_as_it_can():
    """It never lets the solver win a turn sooner than the puzzle says."""
    puzzles = [each for each in repository.by_id().values() if each.puzzle.turns == 3]
    could_have_erred = 0
    for solved in Random(1).sample(puzzles, 25):
        state = GAME.apply(State(solved.puzzle.position), 0, solved.solution[0], Chance("")).state
        position, legal = state.position, GAME.legal_actions(state, 1)
        chosen = BOT.choose(Sight(1, None, position, legal), Effort("hard", 1))
        assert not forcing.wins_with(position, chosen, 0, 3)
        could_have_erred += any(forcing.wins_with(position, each, 0, 3) for each in legal)
    assert could_have_erred

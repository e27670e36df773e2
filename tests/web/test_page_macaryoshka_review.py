"""Looking back on a match of Macaryoshka, and trying a puzzle."""

import re

from playwright.sync_api import expect
from pytest import approx

from tests.support.browser import SMALL_PHONE
from tests.support.client import Match, ok
from tests.support.macaryoshka_page import tap


def one_turn_puzzle(api):
    puzzles = ok(api.get("/v1/puzzles", params={"turns": 1}))["puzzles"]
    puzzle = next(each for each in puzzles if each["position"]["drawn"])
    return puzzle, ok(api.get(f"/v1/puzzles/{puzzle['id']}/solution"))["actions"]


def a_wrong_move(match, solution):
    view = match.view(0)
    wrong = [each for each in view["legal_actions"] if each["type"] == "place"]
    endings = [each["action"] for each in view["ending_actions"]]
    return next(each for each in wrong if each not in solution + endings)


def test_a_puzzle_gives_its_goal_says_at_once_that_it_is_failed_and_is_tried_again(visitor, api):
    puzzle, solution = one_turn_puzzle(api)
    match = Match(api, ok(api.post(f"/v1/puzzles/{puzzle['id']}/attempts", {"name": "Ada"}), 201))
    ada = visitor(size=SMALL_PHONE).sit(match, 0)
    status = ada.find(".puzzle")
    expect(status).to_have_text("Puzzle: win on this turn, whatever is drawn.")
    tap(ada, a_wrong_move(match, solution))
    expect(status).to_contain_text(re.compile("forced win slip|not solved"))
    ada.has_seen(match.until(lambda view: view["result"] or view["legal_actions"], 0)["version"])
    ada.check_screen(ada.button("Try again"))

    ada.press("Try again")
    expect(status).to_contain_text("Puzzle: win on this turn")
    assert ada.match_id != match.id
    tap(ada, solution[0])
    expect(status).to_have_text("Puzzle solved!")
    expect(ada.button("Rematch")).to_have_count(0)


def test_the_replay_says_each_move_and_what_the_review_makes_of_it(visitor, api):
    puzzle, solution = one_turn_puzzle(api)
    match = api.create(sandbox={"seed": "page", "position": puzzle["position"]})
    wrong = a_wrong_move(match, solution)
    blunder = ok(match.send(0, wrong))["version"]
    match.play_out()
    ada = visitor(size=SMALL_PHONE).sit(match, 0)
    ada.press("Replay and review")
    expect(ada.find(".graph .band")).to_have_count(2)
    review = ok(api.get(f"{match.path}/review", token=match.tokens[0]))
    step = next(step for step in review["steps"] if step["version"] == blunder)

    ada.press("Next step")
    move = ada.find(".move")
    expect(move).to_contain_text(f"Player 0 placed {wrong['colour']} on {wrong['area']}.")
    expect(move).to_contain_text("A forced win was missed.")
    expect(ada.find(".verdict .tag")).to_have_text(step["verdict"].capitalize())
    expect(ada.find(".area.hinted")).to_have_attribute("data-area", step["best"]["area"])
    expect(ada.find(".board")).to_be_in_viewport(ratio=0.99)
    ada.check_screen(ada.button("Next step"))

    figures = ada.find(".review tbody td").all_inner_texts()
    shown = [int(figure.rstrip("%")) / 100 for figure in figures]
    assert shown == approx([s[n] for s in review["seats"] for n in ("accuracy", "luck")], abs=0.006)
    expect(ada.find(".turning button")).to_have_count(len(review["turning_points"]))
    ada.find(".turning button").last.click()
    ada.has_seen(review["turning_points"][-1])
    expect(ada.find(".board")).to_be_in_viewport(ratio=0.99)

    ok(api.post(f"{match.path}/rematch", token=match.tokens[1]), 201)
    expect(ada.find(".offer")).to_be_visible()
    expect(ada.button("Next step")).to_be_in_viewport(ratio=0.99)

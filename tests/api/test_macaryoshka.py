import random

import pytest

from tests.support.client import ok, refusal
from tests.support.vectors import CASES, comparable_actions, comparable_state, seat_count

ADA_AND_A_BOT = [{"name": "Ada"}, {"bot": "easy"}]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_service_agrees_with_the_independent_referee(api, case):
    match = api.create(seats=seat_count(case), options=case["options"], sandbox=case["sandbox"])
    view = {"you": None}
    for step in case["steps"]:
        view = view if view["you"] == step["seat"] else match.view(step["seat"])
        assert view["waiting_for"] == [step["seat"]]
        assert comparable_actions(view["legal_actions"]) == comparable_actions(step["legal"])
        view = ok(match.send(step["seat"], step["action"]))
        assert comparable_state(view["state"]) == comparable_state(step["state"])
    if step["result"]:
        assert match.until_status("finished")["result"].items() >= step["result"].items()
    else:
        assert (view["status"], view["result"]) == ("active", None)


def test_a_person_plays_a_bot_to_the_end_and_can_then_move_no_more(api):
    match = api.create(seats=ADA_AND_A_BOT)
    assert match.tokens[0].startswith("seat_")
    assert match.tokens[1] is None
    view = match.play_out(random.Random(1).choice)
    assert view["status"] == "finished"
    assert len(view["result"]["winners"]) == 1
    assert refusal(match.send(0, {"type": "draw"})) == (409, "match_over")
    assert refusal(match.send(0, {"type": "resign"})) == (409, "match_over")


@pytest.mark.parametrize("mode", ["duo", "yami", "yume"])
def test_bots_alone_play_a_match_out(api, mode):
    levels = ["easy", "hard", "medium"][: 2 if mode == "duo" else 3]
    match = api.create(seats=[{"bot": level} for level in levels], options={"mode": mode})
    assert match.until_status("finished")["result"]["decided_by"]


def test_a_seeded_sandbox_with_bots_repeats_exactly(api):
    def moves(seed):
        match = api.create(seats=[{"bot": "medium"}, {"bot": "easy"}], sandbox={"seed": seed})
        match.until_status("finished")
        return [step["command"] for step in match.export()["steps"]]

    assert moves("one") == moves("one") != moves("two")


def test_a_refusal_names_the_rule_and_changes_nothing(api):
    match = api.create(sandbox={"draws": ["lemon"]})
    before = match.act(0, "draw")
    refused = match.send(0, {"type": "place", "colour": "pink", "area": "A1"})
    assert refusal(refused) == (409, "illegal_action")
    assert "lemon" in refused.json()["detail"]
    assert refusal(match.send(1, {"type": "draw"})) == (409, "not_your_turn")
    assert match.view()["version"] == before["version"]


def test_a_bot_plays_the_turn_that_ran_out_and_no_more(api):
    match = api.create(options={"turn_seconds": 60}, sandbox={"clock": "manual"})
    assert match.advance(59.999)["version"] == match.created["version"] + 1
    match.advance(0.001)
    view = match.until(lambda view: view["waiting_for"] == [1])
    assert view["state"]["smalls"]
    match.step()
    assert not any(seat["resigned"] for seat in match.view()["seats"])


def test_a_timeout_can_forfeit_with_nobody_polling(api):
    match = api.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
    with match.stream() as stream:
        assert stream.next("end") == {"reason": "match_over"}
    assert match.view()["result"]["winners"] == [1]


def test_resigning_out_of_turn_gives_a_duo_to_the_other_player(api):
    view = api.create().act(1, "resign")
    assert (view["status"], view["result"]["winners"]) == ("finished", [0])
    assert [seat["resigned"] for seat in view["seats"]] == [False, True]


def test_a_bot_plays_on_for_one_of_three_who_resigns_and_cannot_win(api):
    match = api.create(seats=[{"name": "Ada"}, {"bot": "easy"}, {"bot": "easy"}])
    assert match.act(0, "resign")["legal_actions"] == []
    assert match.send(0, {"type": "draw"}).status_code == 409
    assert match.until_status("finished")["result"]["winners"] != [0]
    assert any(event["type"] == "placed" and event["seat"] == 0 for event in match.events())

import pytest

from service.hints.service import ON_ONE_POSITION
from tests.support.client import MAMIE, ok, refusal
from tests.support.servers import eventually
from tests.support.vectors import comparable_actions


def ask(match, seat=0):
    return match.client.post(f"{match.path}/hints", token=match.tokens[seat])


def answer(match, asked):
    def done():
        hint = ok(match.client.get(asked.headers["Location"], token=match.tokens[0]))
        return hint["status"] == "done" and hint

    return eventually(done)


def test_a_hint_ranks_every_legal_action_as_they_were_when_it_was_asked(api):
    match = api.create(options={"hints": True})
    legal = match.view(0)["legal_actions"]
    asked = ask(match)
    assert ok(asked, 202)["status"] == "pending"
    match.act(0, "draw")
    moves = answer(match, asked)["moves"]
    assert comparable_actions([move["action"] for move in moves]) == comparable_actions(legal)
    chances = [move["win_chance"] for move in moves]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0


def test_the_table_sees_that_a_hint_was_asked_for_but_not_what_it_says(api):
    match = api.create(options={"hints": True})
    location = ask(match).headers["Location"]
    assert match.events(1)[-1].items() >= {"type": "hint_requested", "seat": 0}.items()
    assert refusal(api.get(location, token=match.tokens[1])) == (404, "not_found")
    assert refusal(ask(match, seat=1)) == (409, "not_your_turn")


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, 409),
        ({"sandbox": {}}, 202),
        ({"seats": [{"name": "Ada"}, {"bot": "easy"}]}, 202),
        ({"seats": [{"name": "Ada"}, {"bot": "easy"}], "options": {"hints": False}}, 409),
        ({"game": MAMIE, "sandbox": {}}, 409),
    ],
    ids=str,
)
def test_hints_are_off_by_default_between_people(api, fields, status):
    assert ok(ask(api.create(**fields)), status).get("code", "hints_off") == "hints_off"


def test_asking_again_and_again_is_limited_but_the_next_decision_is_not(api):
    match = api.create(options={"hints": True})
    for _ in range(ON_ONE_POSITION):
        ok(ask(match), 202)
    assert refusal(ask(match)) == (429, "rate_limited")
    assert match.types().count("hint_requested") == ON_ONE_POSITION
    match.act(0, "draw")
    ok(ask(match), 202)

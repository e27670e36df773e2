"""What messages say of their match, and those that no event causes."""

import json

import pytest

from tests.support.client import ok
from tests.support.receiver import Receiver
from tests.support.servers import eventually
from tests.support.word_tables import hand_in, pass_through, writing

ADA, BO = ({"name": name, "player_id": name.lower()} for name in ("Ada", "Bo"))


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def logged(app, receiver):
    return ok(app.get(receiver.log))["deliveries"]


def test_every_message_has_the_matchs_seats_metadata_and_sandbox(app, receiver):
    receiver.subscribe(app, "invited", "your_turn", "match_started", "match_removed")
    match = app.create(seats=[ADA, BO | {"invited": True}], metadata={"a": "b"}, sandbox={})
    ok(app.post(f"{match.path}/seats/1/accept"))
    receiver.messages(3)
    ok(app.delete(match.path), 204)
    messages = {each["type"]: each["data"] for each in receiver.messages(4)}
    for data in messages.values():
        assert (data["metadata"], data["sandbox"]) == ({"a": "b"}, True)
        assert [seat["player_id"] for seat in data["seats"]] == ["ada", "bo"]
    assert (messages["invited"]["seat"], messages["invited"]["player_id"]) == (1, "bo")
    assert messages["match_removed"]["reason"] == "deleted"

    (removal,) = logged(app, receiver)
    ok(app.delete("/v1/players/bo"), 204)
    ok(app.post(f"{receiver.log}/{removal['id']}/redeliver"), 202)
    assert receiver.messages(5)[-1]["data"]["seats"] == []


def test_a_lobby_that_expires_says_so_with_no_request(app, receiver):
    receiver.subscribe(app, "match_removed")
    match = app.create(seats=[ADA, {"open": True}], expires_in=1)
    data = receiver.messages(1)[0]["data"]
    assert (data["match_id"], data["reason"], data["status"]) == (match.id, "expired", "waiting")


def test_a_turn_gets_one_reminder_and_one_that_is_played_in_time_gets_none(app, receiver):
    receiver.subscribe(app, "turn_expiring")
    match = app.create(seats=[ADA, BO], options={"turn_seconds": 100}, sandbox={"clock": "manual"})
    match.advance(74)
    match.act(0, "place", colour="pink", area="A1")
    deadline = match.advance(75)["deadline"]
    data = receiver.messages(1)[0]["data"]
    assert (data["player_id"], data["wanted"], data["deadline"]) == ("bo", "move", deadline)
    match.advance(5)
    match.act(1, "place", colour="mint", area="D4")
    match.advance(80)
    assert [each["data"]["player_id"] for each in receiver.messages(2)] == ["bo", "ada"]
    assert len(logged(app, receiver)) == 2


def test_a_reminder_comes_by_itself_with_the_notice_that_was_asked_for(app, receiver):
    receiver.subscribe(app, "turn_expiring", remind_seconds=599)
    app.create(options={"turn_seconds": 60})
    match = app.create(options={"turn_seconds": 600})
    assert [each["data"]["match_id"] for each in receiver.messages(1)] == [match.id]


def test_a_run_of_questions_can_be_one_message(app, receiver):
    match = writing(app, seats=2, deliberation="all_at_once")
    hand_in(match, {0: [f"M{letter}k" for letter in "abcdefgh"], 1: ["Moule"]})
    match.act(0, "pass")
    with Receiver() as every:
        every.subscribe(app, "your_turn")
        receiver.subscribe(app, "your_turn", once_a_run=True)
        for category in range(1, 9):
            match.act(1, "challenge", entry=f"r1c{category}e1")
        for each, count in ((every, 8), (receiver, 1)):
            messages = each.messages(len(logged(app, each)))
            assert [message["data"]["seat"] for message in messages].count(0) == count


def test_a_hidden_seats_text_is_left_out_even_of_an_earlier_message(app, receiver):
    receiver.subscribe(app, "category_closed")
    match = writing(app, seats=2)
    hand_in(match, {0: ["Mrude"], 1: ["Maki"]})
    pass_through(match)
    assert "Mrude" in json.dumps(receiver.messages(8))
    ok(app.patch(f"{match.path}/seats/0", {"hidden": True}))
    eventually(lambda: {each["status"] for each in logged(app, receiver)} == {"delivered"})
    for delivery in logged(app, receiver):
        ok(app.post(f"{receiver.log}/{delivery['id']}/redeliver"), 202)
    again = json.dumps(receiver.messages(16)[8:])
    assert "Mrude" not in again and "Maki" in again

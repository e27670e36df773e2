import threading

from tests.support.client import MAMIE, ok, wrong_fields
from tests.support.receiver import Receiver
from tests.support.servers import eventually

SEATS = [{"name": "Ada", "player_id": "u-17"}, {"name": "Bo", "player_id": "u-18"}]


def settled(app, receiver, status):
    def look():
        (delivery,) = ok(app.get(receiver.log))["deliveries"]
        return delivery["status"] == status and delivery

    return eventually(look)


def test_every_event_is_delivered_signed_and_on_the_contract(app):
    with Receiver().subscribe(app) as receiver:
        match = app.create(seats=SEATS)
        match.step(), match.step(), match.act(1, "resign")
        events = match.events()
        messages = receiver.messages(len(events) + 2)
    told = [each for each in messages if each["type"] != "your_turn"]
    assert sorted((each["data"]["event"] for each in told), key=lambda e: e["id"]) == events
    for message in messages:
        hook = app.contract.document["webhooks"]["event" if message in told else "your_turn"]
        schema = hook["post"]["requestBody"]["content"]["application/json"]["schema"]
        app.contract.check_value(schema["$ref"], message)


def test_your_turn_comes_once_a_question_with_enough_for_a_push_notification(app):
    with Receiver().subscribe(app, "your_turn") as receiver:
        match = app.create(MAMIE, SEATS)
        receiver.messages(1)
        view = match.act(0, "start_round")
        match.act(0, "lock")
        turns = [each["data"] for each in receiver.messages(3)]
        assert len(ok(app.get(receiver.log))["deliveries"]) == 3
    assert turns[0]["wanted"] == "start_round"
    assert max(turns, key=lambda turn: turn["seat"]) == {
        **{"match_id": match.id, "game": MAMIE, "version": view["version"], "seat": 1},
        **{"wanted": "write", "deadline": view["deadline"], **SEATS[1]},
        **{"sandbox": False, "metadata": {}, "seats": match.view()["seats"]},
    }


def test_a_delivery_is_tried_again_under_one_id_and_its_log_says_so(app):
    statuses = iter([500, 503, 200])
    with Receiver(lambda: next(statuses)).subscribe(app, "match_created") as receiver:
        app.create()
        delivery = settled(app, receiver, "delivered")
    assert [attempt["status"] for attempt in delivery["attempts"]] == [500, 503, 200]
    assert {headers["webhook-id"] for _, headers, _ in receiver.requests} == {delivery["id"]}


def test_a_redirect_is_not_followed_and_a_failed_delivery_can_be_sent_again(app):
    with Receiver(lambda: 307).subscribe(app, "match_created") as receiver:
        app.create()
        delivery = settled(app, receiver, "failed")
        assert [path for path, _, _ in receiver.requests] == ["/hook"] * 3
        receiver.answer = lambda: 200
        ok(app.post(f"{receiver.log}/{delivery['id']}/redeliver"), 202)
        assert len(settled(app, receiver, "delivered")["attempts"]) == 4


def test_a_receiver_that_hangs_holds_one_thread_and_keeps_nothing_from_another(app):
    released = threading.Event()
    with (
        Receiver(lambda: released.wait(60) and 200).subscribe(app, "match_created") as hanging,
        Receiver().subscribe(app, "match_created") as healthy,
    ):
        for _ in range(20):
            app.create()
        healthy.messages(20)
        log = ok(app.get(hanging.log))["deliveries"]
        timed_out = sum(len(delivery["attempts"]) for delivery in log)
        assert len(hanging.requests) <= timed_out + 1
        released.set()
        ok(app.delete(f"/v1/webhooks/{hanging.webhook['id']}"), 204)


def test_a_webhook_hears_its_own_app_alone_and_nothing_once_deleted(api, app):
    with Receiver().subscribe(app, "match_created") as kept, Receiver().subscribe(app) as deleted:
        ok(app.delete(f"/v1/webhooks/{deleted.webhook['id']}"), 204)
        api.create()
        match = app.create()
        assert [each["data"]["match_id"] for each in kept.messages(1)] == [match.id]
        assert len(ok(app.get(kept.log))["deliveries"]) == 1
        assert deleted.requests == []


def test_the_secret_is_shown_once(app):
    with Receiver().subscribe(app) as receiver:
        shown = {name: value for name, value in receiver.webhook.items() if name != "secret"}
        assert ok(app.get("/v1/webhooks"))["webhooks"] == [shown]
        assert ok(app.get(f"/v1/webhooks/{shown['id']}")) == shown


def test_an_unknown_event_type_is_refused(app):
    body = {"url": "http://127.0.0.1:1/", "events": ["my_turn"]}
    assert wrong_fields(app.post("/v1/webhooks", body)) == ["events.0"]

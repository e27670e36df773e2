"""Chat, through the API."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support.client import Client, at_once, ok, refusal, wrong_fields
from tests.support.players import device, follow, seats_of
from tests.support.receiver import Receiver


@pytest.fixture
def match(app):
    return app.create(seats=seats_of("ada", "bo"), chat=True)


def saying(match, seat, text, **more):
    return match.client.post(
        f"{match.path}/messages", {"text": text}, token=match.tokens[seat], **more
    )


def say(match, seat, text):
    return ok(saying(match, seat, text), 201)["id"]


def page(match, seat=None, **params):
    token = match.client.token if seat is None else match.tokens[seat]
    return ok(match.client.get(f"{match.path}/messages", token=token, params=params))


def texts(match, seat=None, **params):
    return [each["text"] for each in page(match, seat, **params)["messages"]]


def test_seats_talk_before_during_and_after_play_outside_the_log(app):
    match = app.create(seats=[{"open": True}, {"name": "Ada"}, {"open": True}], chat=True)
    say(match, 1, "Anybody?")
    ok(app.post("/v1/joins", {"code": match.created["join_code"], "name": "Bo"}), 201)
    version = ok(app.post(f"{match.path}/start"))["version"]
    say(match, 1, "<b>Good luck</b>")
    assert match.view()["version"] == version
    match.act(1, "resign")
    say(match, 1, "Well played")
    assert [(each["id"], each["seat"]) for each in page(match)["messages"]] == [
        (1, 1),
        (2, 1),
        (3, 1),
    ]
    assert texts(match, 1, after=1, limit=1) == ["<b>Good luck</b>"]
    assert "luck" not in str(match.verified())


def test_only_seats_and_the_app_read_it_and_only_if_it_is_on(app, api, match):
    stranger, stream = device(app, "cy"), {"Accept": "text/event-stream"}
    assert refusal(stranger.get(f"{match.path}/messages")) == (403, "forbidden")
    for each in (stranger, api):
        assert each.get(f"{match.path}/events?chat=true", headers=stream).status_code == 403
    assert refusal(saying(app.create(), 0, "Hello")) == (409, "chat_off")


def test_a_stream_resumes_outlasts_play_and_tells_of_removals(app, match):
    first, second = say(match, 0, "One"), say(match, 0, "Two")
    with match.stream(1, chat="true", chat_after=first) as stream, match.stream(1) as plain:
        assert stream.next("chat")["text"] == "Two"
        match.act(0, "resign")
        say(match, 0, "Three")
        assert stream.next("chat")["text"] == "Three"
        ok(app.delete(f"{match.path}/messages/{second}"), 204)
        assert stream.next("chat_removed") == {"removed": [second]}
        assert "chat" not in [name for name, _ in plain]
    assert (texts(match, 1), page(match, after=3)["removed"]) == (["One", "Three"], [second])
    assert refusal(app.delete(f"{match.path}/messages/{second}")) == (404, "not_found")


def test_a_long_poll_and_the_players_stream_hear_of_a_message(app, match):
    with follow(device(app, "ada")) as stream, ThreadPoolExecutor() as threads:
        assert stream.next()["type"] == "your_turn"
        waiting = threads.submit(texts, match, 0, wait=30)
        sent = say(match, 1, "Hello")
        assert (waiting.result(), stream.next()["message_id"]) == (["Hello"], sent)


def test_racing_messages_all_land_once_and_a_retry_adds_none(match):
    calls = [partial(saying, match, n % 2, f"Text {n % 10}", key=f"k{n % 10}") for n in range(20)]
    answers = [ok(each, 201) for each in at_once(calls)]
    assert answers[:10] == answers[10:]
    assert sorted(answers[:10], key=lambda each: each["id"]) == page(match)["messages"]


def test_length_and_rate_are_limited_for_each_seat(match):
    for text in ("x" * 501, "", "a\nb", "\u200b"):
        assert wrong_fields(saying(match, 0, text)) == ["text"]
    statuses = [saying(match, 0, "x" * 500).status_code for _ in range(42)]
    assert statuses[:20] == [201] * 20 and 429 in statuses
    say(match, 1, "Hush")


def test_an_app_may_allow_only_set_phrases(app, match):
    ok(app.put("/v1/chat/phrases", {"phrases": ["Well played!"]}))
    assert wrong_fields(saying(match, 0, "Meet me")) == ["text"]
    say(match, 0, *page(match, 0)["phrases"])
    assert ok(app.get("/v1/chat/phrases")) == {"phrases": ["Well played!"]}
    ok(app.put("/v1/chat/phrases", {"phrases": []}))
    say(match, 0, "Anything")


def test_a_hidden_seat_is_heard_only_by_itself_and_the_app(app, match):
    rude = say(match, 0, "Rude")
    ok(app.patch(f"{match.path}/seats/0", {"hidden": True}))
    say(match, 0, "Ruder")
    assert [len(texts(match, each)) for each in (0, 1, None)] == [2, 0, 2]
    assert app.post(f"{match.path}/messages/{rude}/reports", seat=1).status_code == 404


def test_a_report_reaches_the_app_once(app, match):
    with Receiver() as receiver:
        receiver.subscribe(app, "message_reported")
        path = f"{match.path}/messages/{say(match, 0, 'Rude')}/reports"
        for _ in range(2):
            ok(app.post(path, {"reason": "abuse"}, token=match.tokens[1]), 204)
        data = receiver.messages(1)[0]["data"]
    assert [data[name] for name in ("text", "seat", "reported_by", "reason")] == [
        "Rude",
        0,
        1,
        "abuse",
    ]
    assert len(ok(app.get(receiver.log))["deliveries"]) == 1


def test_messages_go_with_their_author_or_their_match(house):
    redis = house.redis().client
    app = Client(house.api().url, house.app_key())
    lobby = app.create(seats=[*seats_of("ada", "bo"), {"open": True}], chat=True)
    match = app.create(seats=seats_of("ada", "bo"), chat=True)
    for each in (lobby, match):
        say(each, 0, "Ada's words")
        say(each, 1, "Bo's words")

    def stored():
        return b"".join(each for key in redis.keys("*:chat") for each in redis.hvals(key))

    ok(app.delete(f"{lobby.path}/seats/1"), 204)
    ok(app.delete("/v1/players/ada"), 204)
    assert (texts(lobby), texts(match)) == ([], ["Bo's words"])
    assert b"Ada's" not in stored() and stored().count(b"Bo's") == 1
    assert refusal(saying(match, 0, "Still here")) == (403, "forbidden")
    ok(app.delete(match.path), 204)
    assert b"words" not in stored()

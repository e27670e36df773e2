"""What a receiver's answer can ask for, and what becomes of a deleted match's deliveries."""

import socket
import threading
import time
from contextlib import suppress
from email.utils import formatdate

import pytest

from service.webhooks import repository
from tests.support.client import milliseconds, ok, refusal
from tests.support.receiver import Receiver
from tests.support.servers import eventually
from tests.support.word_tables import slate, writing
from workers.webhooks import sending


def answered_with(*parts):
    """What the sender makes of a receiver that writes these bytes, one part at a time."""
    with socket.create_server(("127.0.0.1", 0)) as server:

        def receive():
            with server.accept()[0] as connection, suppress(OSError):
                while not connection.recv(65536).endswith(b"{}"):
                    pass
                for part in parts:
                    connection.sendall(part)
                    time.sleep(0.01)

        threading.Thread(target=receive, daemon=True).start()
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        return sending.post(url, "whsec_AAAA", "id", b"{}", private_allowed=True)


@pytest.mark.parametrize("together", [True, False])
def test_an_interim_answer_is_read_past(together):
    parts = [b"HTTP/1.1 %d X\r\nLink: </a>\r\n\r\n" % status for status in (100, 102, 103, 204)]
    assert answered_with(*([b"".join(parts)] if together else parts)).status == 204


@pytest.mark.parametrize("said", [b"HTTP/1.1 103 Early Hints\r\n\r\n", b"hello\r\n\r\n", b""])
def test_no_final_answer_is_no_delivery(said):
    with pytest.raises(sending.Undelivered):
        answered_with(said)


def test_a_receiver_that_drips_its_answer_is_cut_off(monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.2)
    with pytest.raises(sending.Undelivered, match="No answer within"):
        answered_with(b"HTTP/1.1 200 OK\r\nA: ", *[b"a"] * 30, b"\r\n\r\n")


def test_retry_after_is_seconds_or_a_date_and_junk_is_ignored():
    def asked(value):
        return answered_with(f"HTTP/1.1 429 X\r\nRetry-After: {value}\r\n\r\n".encode()).retry_after

    assert (asked(120), asked("soon"), asked("-5")) == (120, 0, 0)
    assert 3000 < asked(formatdate(time.time() + 3600, usegmt=True)) <= 3600


def deliveries(app, receiver, holds):
    def look():
        found = ok(app.get(receiver.log))["deliveries"]
        return found and all(map(holds, found)) and found

    return eventually(look)


@pytest.mark.parametrize(("asked", "least"), [(1000, 1000), (10**9, 12 * 3600)])
def test_the_next_attempt_waits_as_asked_within_a_limit_and_with_jitter(app, asked, least):
    with Receiver(lambda: 429, headers={"Retry-After": asked}) as receiver:
        receiver.subscribe(app, "match_created")
        for _ in range(6):
            app.create()
        found = deliveries(app, receiver, lambda each: each["attempts"])
    pauses = [
        (milliseconds(each["next_attempt_at"]) - milliseconds(each["attempts"][0]["at"])) / 1000
        for each in found
    ]
    assert least <= min(pauses) < max(pauses) - least / 100 < 1.21 * least


def test_a_410_disables_only_a_webhook_that_asked_for_it_until_it_is_enabled(app):
    with Receiver(lambda: 410) as asked, Receiver(lambda: 410) as plain:
        asked.subscribe(app, "match_created", disable_on_410=True)
        plain.subscribe(app, "match_created")
        app.create()
        failed = [
            deliveries(app, r, lambda each: each["status"] == "failed") for r in (asked, plain)
        ]
        assert [len(each["attempts"]) for (each,) in failed] == [1, 3]
        shown = ok(app.get("/v1/webhooks"))["webhooks"]
        assert [each["disabled"] for each in shown] == [True, False]

        app.create()
        asked.answer = lambda: 204
        assert ok(app.post(f"/v1/webhooks/{asked.webhook['id']}/enable"))["disabled"] is False
        last = app.create()
        assert asked.messages(2)[1]["data"]["match_id"] == last.id
        assert len(ok(app.get(asked.log))["deliveries"]) == 2


def test_deleting_a_match_takes_its_answers_out_of_the_delivery_log(shared, app):
    with Receiver() as receiver:
        receiver.subscribe(app, "*")
        kept, match = app.create(), writing(app)
        for seat in range(3):
            match.act(seat, "write", answers=slate("Mulberry"))
            match.act(seat, "lock")
        before = deliveries(app, receiver, lambda each: each["status"] == "delivered")
        assert "Mulberry" in str(receiver.messages())
        ok(app.delete(match.path), 204)

        left = ok(app.get(receiver.log))["deliveries"]
        assert [each["type"] for each in left if each["match_id"] != kept.id] == ["match_removed"]
        assert len(left) > 1
        gone = [each["id"] for each in before if each["match_id"] == match.id]
        assert repository.load_deliveries(shared.house.store, gone) == []
        assert refusal(app.post(f"{receiver.log}/{gone[0]}/redeliver")) == (404, "not_found")

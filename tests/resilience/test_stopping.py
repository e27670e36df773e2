"""SIGTERM drains requests, ends streams politely, and finishes jobs or hands them back."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from service.matches import repository
from service.storage.queues import BOTS, WEBHOOKS
from tests.resilience.troubles import DRAW
from tests.support.client import MAMIE, Client, ok
from tests.support.servers import eventually


def test_the_api_answers_what_it_has_begun_and_ends_its_streams(house):
    server = house.api()
    api = Client(server.url)
    match, body = api.create(), json.dumps(DRAW).encode()
    headers = {"Authorization": f"Bearer {match.tokens[0]}", "Content-Length": len(body)}
    slow = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    with closing(slow), match.stream() as stream, ThreadPoolExecutor() as threads:
        slow.request("POST", f"{match.path}/actions", body[:3], headers)
        poll = threads.submit(match.view, wait=30)
        eventually(lambda: "parlour_streams 2" in api.get("/metrics").text)

        server.popen.terminate()
        assert list(stream)[-1] == (":", "restarting")
        assert poll.result()["version"] == match.created["version"]
        slow.send(body[3:])
        assert slow.getresponse().status == 200
    assert server.popen.wait(60) == 0
    assert list(repository.read_log(house.store, match.id, match.created["version"], 99))


def test_a_worker_finishes_the_job_in_hand_and_hands_back_the_next(house):
    house.settings["webhook_private_targets"] = True
    worker = house.worker("webhooks")
    app, queues = Client(house.api().url, house.app_key()), house.runtime.queues
    with socket.create_server(("127.0.0.1", 0)) as receiver:
        receiver.settimeout(60)
        asked = {"url": f"http://127.0.0.1:{receiver.getsockname()[1]}/", "events": ["drew"]}
        webhook = ok(app.post("/v1/webhooks", asked), 201)
        first, second = app.create(), app.create()
        first.act(0, "draw")
        with receiver.accept()[0] as delivery:
            worker.popen.terminate()
            eventually(lambda: '"stopping"' in worker.output)
            second.act(0, "draw")
            eventually(lambda: queues.depths()[WEBHOOKS])
            delivery.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
            assert worker.popen.wait(60) == 0
    found = ok(app.get(f"/v1/webhooks/{webhook['id']}/deliveries"))["deliveries"]
    assert {each["match_id"]: (each["status"], len(each["attempts"])) for each in found} == {
        first.id: ("delivered", 1),
        second.id: ("pending", 0),
    }
    assert queues.depths()[WEBHOOKS] == 1


def test_a_bot_hands_its_table_back_between_two_moves(house):
    """No ticker runs here, so the job in the queue can only be the one that was handed back."""
    worker = house.worker("bots")
    api = Client(house.api().url)
    match = api.create(MAMIE, seats=[{"bot": "hard"}] * 12, options={"rounds": 10})
    match.until(lambda view: view["version"] > match.created["version"])
    assert worker.stop() == 0
    assert match.view()["status"] == "active"
    assert house.runtime.queues.depths()[BOTS] == 1

"""What caches, proxies and browsers between a client and the service make of its answers."""

import os
import socket
import time

import pytest
import requests

from service.launcher import conda
from service.launcher.roles import listen
from service.settings import Settings
from service.storage.store import command
from tests.support.client import Client, milliseconds, ok, people, refusal
from tests.support.servers import Process, free_port


def test_no_cache_keeps_a_view_and_a_304_carries_the_time(api):
    match = api.create(sandbox={"clock": "real"}, options={"turn_seconds": 600})
    first = api.get(match.path)
    assert "no-store" in first.headers["Cache-Control"]
    assert first.headers["Parlour-Time"] == first.json()["server_time"]
    time.sleep(0.01)
    again = api.get(match.path, headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304
    assert milliseconds(again.headers["Parlour-Time"]) > milliseconds(first.json()["server_time"])


def test_an_event_source_that_opens_past_the_end_is_given_an_id_to_be_stopped_with(api):
    match = api.create()
    version = match.act(0, "resign")["version"]
    path, accept = f"{match.path}/events?after={version}", {"Accept": "text/event-stream"}
    assert f"id: {version}\n\nevent: end" in api.get(path, headers=accept).text
    assert api.get(path, headers=accept | {"Last-Event-ID": str(version)}).status_code == 204


@pytest.mark.parametrize(
    ("accept", "media"),
    [
        ("text/event-stream", "text/event-stream"),
        ("Text/Event-Stream; charset=utf-8", "text/event-stream"),
        ("application/json, text/event-stream", "text/event-stream"),
        ("application/json, text/event-stream;q=0.5", "application/json"),
        ("text/event-stream;q=0", "application/json"),
        ("text/event-streamer", "application/json"),
        ("*/*", "application/json"),
    ],
)
def test_the_events_route_weighs_accept_and_says_that_it_does(api, accept, media):
    match = api.create()
    match.act(0, "resign")
    answer = api.get(f"{match.path}/events", headers={"Accept": accept})
    assert answer.headers["Content-Type"] == media
    assert {"Accept", "Authorization"} <= set(answer.headers["Vary"].split(", "))


@pytest.mark.parametrize(
    ("proxies", "form"),
    [
        (1, "203.0.113.{}:{}"),
        (1, "[2001:db8:{}::1]:{}"),
        (2, "10.{1}.0.1, 203.0.113.{0},192.0.2.1"),
    ],
    ids=["with a port", "IPv6 with a port", "as Google's load balancer writes it"],
)
def test_each_forwarded_caller_has_one_limit_of_its_own(house, proxies, form):
    api = Client(house.api(trusted_proxies=proxies, address_rate=3).url)

    def status(caller, attempt):
        return api.get(
            "/v1/decks", headers={"X-Forwarded-For": form.format(caller, attempt)}
        ).status_code

    assert [status(1, attempt) for attempt in range(1, 5)] == [200, 200, 200, 429]
    assert status(2, 1) == 200


def test_a_room_that_mistypes_gets_in_and_a_guesser_does_not(house):
    api = Client(house.api().url)
    party, other = (
        api.create("mamie-moule-maki", [*people(1), *[{"open": True}] * 5]) for _ in "ab"
    )

    def join(code):
        return api.post("/v1/joins", {"code": code, "name": "Bo"})

    assert {refusal(join("CCCCCCC")) for _ in range(60)} == {(404, "not_found")}
    ok(join(party.created["join_code"]), 201)
    allowed = next(n for n in range(1000) if join("CCCCCCC").status_code == 429)
    assert 140 <= allowed < 200

    # So deep in debt that no allowance comes back while this runs.
    house.store.execute(command("SET", "parlour:guesses:{127.0.0.1}", "", "PX", 10**7))
    assert refusal(join(other.created["join_code"])) == (429, "rate_limited")
    ok(join(party.created["join_code"]), 201)


def test_an_idle_connection_is_closed_when_the_setting_says(house):
    server = house.api(keepalive_seconds=1)
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: parlour\r\n\r\n")
        assert connection.makefile("rb").read().endswith(b'{"status":"ok"}\n')


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_an_ipv6_bind_takes_ipv4_too():
    """On loopback, by the IPv6 form of 127.0.0.1, which stands for `::` here."""
    with listen(Settings(host="::ffff:127.0.0.1", port=(port := free_port()))) as listener:
        assert listener.family == socket.AF_INET6
        socket.create_connection(("127.0.0.1", port), timeout=30).close()


NGINX = """
daemon off; master_process off; {user}pid {folder}/pid; error_log stderr; events {{}}
http {{
  access_log off; {paths}
  server {{
    listen 127.0.0.1:{port};
    location / {{ proxy_pass {url}; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for; }}
  }}
}}
"""


@pytest.mark.slow
def test_behind_nginx_as_it_comes(house):
    """Streams are not buffered, the longest wait gets no 504, and nobody can claim an address."""
    server, port = house.api(trusted_proxies=1, address_rate=5), free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {house.folder}/{kind}; " for kind in kinds)
    user = "user root; " if os.geteuid() == 0 else ""
    config = house.folder / "nginx.conf"
    config.write_text(
        NGINX.format(folder=house.folder, port=port, url=server.url, paths=paths, user=user)
    )
    nginx = [conda.provide("nginx", "nginx", "nginx"), "-e", "stderr", "-c", config]
    url = f"http://127.0.0.1:{port}"
    house.keep(Process(nginx, house.folder / "nginx.log")).wait_until(
        lambda: requests.get(f"{url}/healthz", timeout=30).ok
    )
    app = Client(url, house.app_key())
    match = app.create()
    with match.stream() as stream:
        version = match.act(0, "draw")["version"]
        assert stream.through(version)[-1]["type"] == "drew"
    assert match.view(wait=60)["version"] == version
    claims = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in range(6))
    assert [app.get("/v1/decks", token=None, headers=each).status_code for each in claims][
        -1
    ] == 429

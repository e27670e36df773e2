"""Streams, on servers of their own."""

import socket
from contextlib import ExitStack

from tests.support.client import Client, ok, refusal
from tests.support.servers import eventually
from tests.support.word_tables import writing


def open_streams(api):
    lines = api.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("parlour_streams "))


def test_a_process_has_one_pubsub_connection_and_a_limit_on_streams(house):
    redis, api = house.redis().client, Client(house.api(max_streams=12).url)
    matches = [api.create() for _ in range(6)]
    with ExitStack() as stack:
        streams = [stack.enter_context(match.stream()) for match in matches * 2]
        for match in matches:
            match.act(0, "draw")
        assert {stream.through(3)[-1]["type"] for stream in streams} == {"drew"}
        assert len(redis.client_list("pubsub")) == 1
        assert refusal(matches[0].stream().response) == (503, "overloaded")
        ok(api.get(matches[0].path))


def test_a_stream_resumes_whole_after_its_own_process_or_the_writers_restarts(house):
    reader, writer = house.api(), house.api()
    match, seen = Client(writer.url).create(), []
    for restarted in (reader, writer, None):
        with match.via(Client(reader.url)).stream(0, resume=len(seen)) as stream:
            seen += stream.through(match.step()["version"])
            match.step()
            if restarted:
                restarted.kill()
                restarted.start()
                restarted.wait_until_up()
    assert seen == match.events(0)[: len(seen)]
    assert len(seen) > 6


def test_a_reader_that_stops_reading_is_dropped(house):
    server = house.api(heartbeat_seconds=0.3)
    api = Client(server.url)
    match = writing(api)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(
            f"GET {match.path}/events?views=true HTTP/1.1\r\nHost: x\r\n"
            f"Accept: text/event-stream\r\nAuthorization: Bearer {match.tokens[0]}\r\n\r\n".encode()
        )
        eventually(lambda: open_streams(api) == 1)
        for draft in range(60):
            match.act(0, "write", answers=[f"{draft:😀<200}"] * 8)
        eventually(lambda: open_streams(api) == 0)

"""What can be the matter with a Redis, each for the length of a `with` block."""

import signal
import socket
from contextlib import contextmanager

from tests.support.client import ok, refusal
from tests.support.servers import eventually

VERSUS_BOT = [{"name": "Ada"}, {"bot": "easy"}]
DRAW = {"type": "draw"}


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()
        server.wait_until_up()


@contextmanager
def frozen(server):
    server.send(signal.SIGSTOP)
    try:
        yield
    finally:
        server.send(signal.SIGCONT)


@contextmanager
def full(server):
    server.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        server.client.config_set("maxmemory", 0)


@contextmanager
def read_only(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server.client.replicaof(*deaf.getsockname())
        try:
            yield
        finally:
            server.client.replicaof("NO", "ONE")


def assert_unavailable(response):
    assert refusal(response) == (503, "unavailable")
    assert int(response.headers["Retry-After"]) > 0


def served(send, status=200):
    """The body of the first answer that is not a 503."""
    (response,) = eventually(lambda: [each for each in [send()] if each.status_code != 503])
    return ok(response, status)


def end_turn(match):
    """Seat 0 plays until the table waits for somebody else."""
    view = match.view(0)
    while view["waiting_for"] == [0]:
        view = ok(match.send(0, view["legal_actions"][0]))
    return view

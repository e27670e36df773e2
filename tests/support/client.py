"""A client for tests. It checks every answer against the contract."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import requests

from service.exports.verification import read_export, verify
from tests.support.contract import contract_at
from tests.support.servers import eventually

MAMIE = "mamie-moule-maki"


def people(count):
    return [{"name": f"Player {seat}"} for seat in range(count)]


def milliseconds(time):
    return round(1000 * datetime.fromisoformat(time).timestamp())


def at_once(calls):
    """Run the calls on threads that are let go together."""
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refusal(response):
    """The status and the code."""
    assert response.status_code >= 400, response.text
    return response.status_code, response.json()["code"]


def wrong_fields(response):
    return list(ok(response, 422)["errors"])


class Client:
    """`token` is the credential of its requests, unless one of them names another."""

    def __init__(self, url, token=None):
        self.url, self.token = url, token
        self._local = threading.local()
        self.contract = contract_at(url)

    def bearing(self, token):
        return Client(self.url, token)

    def send(self, method, path, body=None, token=..., key=None, seat=None, headers=(), **more):
        token = self.token if token is ... else token
        given = {
            "Authorization": token and f"Bearer {token}",
            "Idempotency-Key": key,
            "Parlour-Seat": None if seat is None else str(seat),
        }
        if not hasattr(self._local, "session"):
            self._local.session = requests.Session()
            self._local.session.trust_env = False
        response = self._local.session.request(
            method, self.url + path, json=body, headers=given | dict(headers), timeout=90, **more
        )
        self.contract.check(response)
        return response

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def put(self, path, body, **more):
        return self.send("PUT", path, body, **more)

    def patch(self, path, body, **more):
        return self.send("PATCH", path, body, **more)

    def delete(self, path, **more):
        return self.send("DELETE", path, **more)

    def create(self, game="macaryoshka", seats=2, **fields):
        seats = people(seats) if isinstance(seats, int) else seats
        created = ok(self.post("/v1/matches", {"game": game, "seats": seats, **fields}), 201)
        return Match(self, created)


class Match:
    def __init__(self, client, created):
        self.client, self.created = client, created
        self.id, self.tokens = created["id"], created.get("tokens")
        self.path = f"/v1/matches/{self.id}"

    def via(self, client):
        return Match(client.bearing(self.client.token), self.created)

    def _as(self, seat):
        """A seat's token; or, for no seat, whatever created the match."""
        return self.client.token if seat is None else self.tokens[seat]

    def view(self, seat=None, **params):
        return ok(self.client.get(self.path, token=self._as(seat), params=params))

    def events(self, seat=None, **params):
        answer = self.client.get(f"{self.path}/events", token=self._as(seat), params=params)
        return ok(answer)["events"]

    def types(self):
        return [event["type"] for event in self.events()]

    def send(self, seat, action, /, **more):
        return self.client.post(f"{self.path}/actions", action, token=self.tokens[seat], **more)

    def act(self, actor, type, /, **fields):
        return ok(self.send(actor, {"type": type, **fields}))

    def advance(self, seconds):
        return ok(self.client.post(f"{self.path}/clock", {"advance": seconds}))

    def export(self):
        return ok(self.client.get(f"{self.path}/export"))

    def until(self, holds, seat=None):
        """The first view of which this is true, by long-polling."""
        view = self.view(seat)

        def look():
            nonlocal view
            if not holds(view):
                view = self.view(seat, after=view["version"], wait=2)
            return holds(view)

        eventually(look, seconds=120, pause=0)
        return view

    def until_status(self, status):
        return self.until(lambda view: view["status"] == status)

    def step(self, choose=lambda actions: actions[0]):
        """One action by a person, once the table waits for one. None if the match ends first."""

        def ours(view):
            return [seat for seat in view["waiting_for"] if self.tokens[seat]]

        view = self.until(lambda view: ours(view) or view["status"] in ("finished", "aborted"))
        for seat in ours(view)[:1]:
            return ok(self.send(seat, choose(self.view(seat)["legal_actions"])))
        return None

    def play_out(self, choose=lambda actions: actions[0]):
        while self.step(choose):
            pass
        return self.view()

    def verified(self):
        """The export, once it has been replayed."""
        export = self.export()
        verify(read_export(json.dumps(export).encode()))
        return export

    def stream(self, seat=None, resume=None, **params):
        headers = {"Accept": "text/event-stream", "Last-Event-ID": str(resume or "") or None}
        path, token = f"{self.path}/events", None if "ticket" in params else self._as(seat)
        return Stream(
            self.client.get(path, token=token, headers=headers, params=params, stream=True)
        )


class Stream:
    """Server-sent events, as (name, data). A comment's name is ":"."""

    def __init__(self, response):
        self.response = response
        self._frames = self._read()

    def _read(self):
        fields = {}
        for line in self.response.iter_lines(chunk_size=None, delimiter=b"\n"):
            if line:
                name, _, value = line.decode().partition(": ")
                fields[name] = value
                continue
            if "data" in fields:
                data = json.loads(fields["data"])
                assert fields.get("id") == (None if "event" in fields else str(data["id"]))
                yield fields.get("event", "message"), data
            elif "" in fields:
                yield ":", fields[""]
            fields = {}

    def __iter__(self):
        return self._frames

    def next(self, name="message"):
        return next(data for found, data in self._frames if found == name)

    def through(self, version):
        """The events up to this one."""
        events = [self.next()]
        while events[-1]["id"] < version:
            events.append(self.next())
        return events

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

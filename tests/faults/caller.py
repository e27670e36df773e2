"""A client that does what the docs ask: on a 503 or no answer, it sends the same request again."""

import http.client
import json
import time
import uuid
from contextlib import closing

_LOST = (OSError, http.client.HTTPException)


class GaveUp(Exception):
    pass


class Caller:
    """For one thread. Each request goes to any of the ports."""

    def __init__(self, ports, token, dice, ledger, ending):
        self._connections = [http.client.HTTPConnection("127.0.0.1", p, timeout=40) for p in ports]
        self._headers = {"Authorization": f"Bearer {token}"}
        self._dice, self._ledger, self._ending = dice, ledger, ending

    def close(self):
        for connection in self._connections:
            connection.close()

    def post(self, path, body, headers=()):
        keyed = {"Idempotency-Key": str(uuid.uuid4()), **dict(headers)}
        return self._ask("POST", path, json.dumps(body).encode(), keyed)

    def delete(self, path):
        return self._ask("DELETE", path, None, {})[0]

    def get(self, path):
        status, body = self._ask("GET", path, None, {})
        if status != 200:
            raise GaveUp(f"GET {path} answered {status}: {body}")
        return body

    def events(self, path):
        found = []
        while True:
            page = self.get(f"{path}/events?after={len(found)}")
            found += page["events"]
            if not page["events"] or len(found) >= page["version"]:
                return found

    def follow(self, path, events):
        """Add a match's stream to `events`, resuming it until it ends."""
        for connection in self._tries(f"The stream of {path}"):
            resume = {"Last-Event-ID": str(events[-1]["id"])} if events else {}
            headers = {**self._headers, "Accept": "text/event-stream", **resume}
            try:
                with closing(connection):
                    connection.request("GET", f"{path}/events", None, headers)
                    response = connection.getresponse()
                    if response.status == 204 or self._read_stream(response, events):
                        return
            except _LOST:
                pass
            self._ledger.retries.append("stream")

    def _read_stream(self, response, events):
        """Whether it came to its end. A message counts once its blank line has come."""
        message = {}
        while not self._ending.is_set() and (line := response.readline()).endswith(b"\n"):
            if line != b"\n":
                name, _, value = line.partition(b": ")
                message[name] = value
            elif message.get(b"event") == b"end\n":
                return True
            else:
                events += [json.loads(message[b"data"])] if b"id" in message else []
                message = {}
        return False

    def _ask(self, method, path, body, headers):
        for connection in self._tries(f"{method} {path}"):
            try:
                connection.request(method, path, body, self._headers | headers)
                response = connection.getresponse()
                status, text = response.status, response.read()
            except _LOST:
                connection.close()
                self._ledger.retries.append("no answer")
                continue
            if status < 500:
                return status, json.loads(text) if text else None
            is_for_the_database = b"database" in text and "/v1/matches" in path
            if status != 503 or not response.getheader("Retry-After") or is_for_the_database:
                raise GaveUp(f"{method} {path} answered {status}: {text}")
            self._ledger.retries.append("503")
        raise AssertionError("The tries end by giving up.")

    def _tries(self, what):
        while not self._ending.is_set():
            yield self._dice.choice(self._connections)
            time.sleep(0.2)
        raise GaveUp(f"{what} was still unanswered when the run ended.")

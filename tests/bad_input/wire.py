"""HTTP by hand, for what a proper client would refuse to send."""

import http.client
import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit


def head(line, *headers):
    return "".join(f"{each}\r\n" for each in (line, "Host: parlour", *headers, "")).encode(
        "latin-1"
    )


def exchange(client, parts, hang_up=False):
    """The status and the problem's code. The server may answer before it has heard everything."""
    url = urlsplit(client.url)
    with socket.create_connection((url.hostname, url.port), timeout=90) as connection:
        # Once it has hung up, a send fails with EPIPE or ECONNRESET, and a shutdown with ENOTCONN.
        with suppress(OSError):
            for part in parts:
                connection.sendall(part)
            if hang_up:
                connection.shutdown(socket.SHUT_WR)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert response.headers["Content-Type"] == "application/problem+json", response.status
        return response.status, json.loads(response.read())["code"]


class Hammer(http.client.HTTPConnection):
    """Thousands of requests on one connection, with none of the test client's checking."""

    def __init__(self, client):
        super().__init__(urlsplit(client.url).netloc, timeout=90)

    def post(self, path, body, token):
        self.request("POST", path, json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
        response = self.getresponse()
        return response.status, json.loads(response.read())

    def until_refused(self, path, bodies, token):
        """How many were taken, and the code of the first refusal."""
        for taken, body in enumerate(bodies):
            status, answer = self.post(path, body, token)
            if status >= 400:
                return taken, answer["code"]
        raise AssertionError("Every one was taken.")

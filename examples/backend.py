"""A backend with no state and no polling: it creates a match, and plays it out from webhooks.

PARLOUR_WEBHOOK_PRIVATE_TARGETS=true make run
PARLOUR_KEY=$(.venv/bin/parlour apps create example) .venv/bin/python examples/backend.py
"""

import json
import os
import random
import threading
import time
import urllib.error
import urllib.request
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

URL = os.environ.get("PARLOUR_URL", "http://127.0.0.1:8000")


class Refused(Exception):
    pass


def call(method: str, path: str, body: object = None, headers: dict[str, str] | None = None) -> Any:
    """Every attempt has the same idempotency key, so a lost answer never doubles a move."""
    request = urllib.request.Request(
        URL + path,
        None if body is None else json.dumps(body).encode(),
        {
            "Authorization": f"Bearer {os.environ['PARLOUR_KEY']}",
            "Idempotency-Key": str(uuid.uuid4()),
            **(headers or {}),
        },
        method=method,
    )
    for pause in (0.2, 0.5, 1, 2, 5):
        try:
            with urllib.request.urlopen(request, timeout=10) as answer:
                return json.loads(answer.read() or "null")
        except urllib.error.HTTPError as error:
            if error.code != 429 and error.code < 500:
                problem = json.load(error)
                raise Refused(problem["code"], problem["detail"]) from None
            time.sleep(float(error.headers.get("Retry-After", pause)))
        except OSError:
            time.sleep(pause)
    raise ConnectionError(f"Parlour is not answering at {URL}.")


def take_turn(turn: dict[str, Any]) -> None:
    """A real backend would send a push notification here, and pass on what the player chose."""
    print(f"{turn['name']} ({turn['player_id']}): your turn, until {turn['deadline']}")
    path, seat = f"/v1/matches/{turn['match_id']}", {"Parlour-Seat": str(turn["seat"])}
    # A message may come twice, or late. The view is the truth.
    view = call("GET", path, headers=seat)
    while view["legal_actions"]:
        action, unchanged = random.choice(view["legal_actions"]), f'"{view["version"]}"'
        try:
            view = call("POST", f"{path}/actions", action, seat | {"If-Match": unchanged})
        except Refused as refused:
            if refused.args[0] != "version_mismatch":
                raise
            view = call("GET", path, headers=seat)


def main() -> None:
    finished = threading.Event()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            try:
                message = Webhook(webhook["secret"]).verify(body, dict(self.headers))
            except WebhookVerificationError:
                return self.send_error(401)
            if message["type"] == "your_turn":
                take_turn(message["data"])
            # Only now: if this process had died, the message would come again.
            self.send_response(204)
            self.end_headers()
            if message["type"] == "match_finished":
                result = message["data"]["event"]["result"]
                print(f"Seat {result['winners'][0]} wins: {result['reason']}.")
                finished.set()
            return None

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    here = f"http://127.0.0.1:{server.server_port}/"
    webhook = call("POST", "/v1/webhooks", {"url": here, "events": ["your_turn", "match_finished"]})
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        seats = [{"name": "Ada", "player_id": "u-17"}, {"bot": "easy"}]
        options = {"turn_seconds": 3600}
        call("POST", "/v1/matches", {"game": "macaryoshka", "seats": seats, "options": options})
        finished.wait()
    finally:
        call("DELETE", f"/v1/webhooks/{webhook['id']}")


if __name__ == "__main__":
    main()

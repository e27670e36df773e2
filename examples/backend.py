"""A two-player app's backend, with no state and no polling: all that it does follows a webhook.

Ada invites Bo, he accepts, they play, he needs a reminder, and they agree to a rematch.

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


def as_seat(seat: int) -> dict[str, str]:
    """Act for a seat, and get only what its own phone may be shown."""
    return {"Parlour-Seat": str(seat), "Parlour-View": "seat"}


def push(data: dict[str, Any], text: str) -> None:
    """A real backend would send a notification here, and wait for the player's choice."""
    print(f"{data['name']} ({data['player_id']}) in {data['metadata']['room']}: {text}", flush=True)


def accept(data: dict[str, Any]) -> None:
    path = f"/v1/matches/{data['match_id']}/seats/{data['seat']}/accept"
    call("POST", path, headers=as_seat(data["seat"]))


def take_turn(data: dict[str, Any]) -> None:
    path, seat = f"/v1/matches/{data['match_id']}", as_seat(data["seat"])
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


def handle(kind: str, data: dict[str, Any]) -> bool:
    """Act on a message. Returns whether the evening is over."""
    if kind == "invited":
        push(data, f"{data['seats'][0]['display_name']} invites you to play")
        accept(data)
    elif kind == "your_turn":
        push(data, f"your turn, until {data['deadline']}")
        if data["name"] != "Bo" or data["version"] > 5:  # Bo overlooks his first turn.
            take_turn(data)
    elif kind == "turn_expiring":
        push(data, "your time is running out")
        take_turn(data)
    elif kind == "match_finished":
        result, path = data["event"]["result"], f"/v1/matches/{data['match_id']}"
        print(f"{data['seats'][result['ranks'].index(1)]['name']} wins: {result['reason']}.")
        if call("GET", path)["rematch_of"]:
            return True
        call("POST", f"{path}/rematch", headers=as_seat(0))  # Ada asks, and Bo is invited.
    return False


def main() -> None:
    finished = threading.Event()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            try:
                message = Webhook(webhook["secret"]).verify(body, dict(self.headers))
            except WebhookVerificationError:
                return self.send_error(401)
            is_over = handle(message["type"], message["data"])
            # Only now: if this process had died, the message would come again.
            self.send_response(204)
            self.end_headers()
            if is_over:
                finished.set()
            return None

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    subscription = {
        "url": f"http://127.0.0.1:{server.server_port}/",
        "events": ["invited", "your_turn", "turn_expiring", "match_finished"],
        "once_a_run": True,
        "remind_seconds": 3598,  # Two seconds into the hour, so that this is quick to watch.
    }
    webhook = call("POST", "/v1/webhooks", subscription)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        ada, bo = {"name": "Ada", "player_id": "u-17"}, {"name": "Bo", "player_id": "u-18"}
        order = {
            "game": "macaryoshka",
            "seats": [ada, bo | {"invited": True}],
            "options": {"turn_seconds": 3600},
            "metadata": {"room": "the kitchen"},
            "joins": "app",
            "rematch": "all",
            "expires_in": 86400,
        }
        call("POST", "/v1/matches", order)
        finished.wait()
    finally:
        call("DELETE", f"/v1/webhooks/{webhook['id']}")


if __name__ == "__main__":
    main()

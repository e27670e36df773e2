"""`python -m tests.contract.capture` plays on a real server and saves the contract's examples."""

import json
import re
import tempfile
from pathlib import Path

from service.http.contract import examples
from tests.support.client import MAMIE, Client, Match, ok
from tests.support.receiver import Receiver
from tests.support.servers import House, eventually
from tests.support.word_tables import hand_in, writing

SEATS = [{"name": "Ada", "player_id": "u-17"}, {"name": "Bo"}]
CARDS = [
    ["A tool", "A sauce", "A town", "A dance", "A bird", "A toy", "A job", "A smell"],
    ["A tree", "A drink", "A sport", "A hat", "A fish", "A noise", "A gift", "A fear"],
]


class Album:
    """Examples, by operation and by name."""

    def __init__(self, client):
        self.client, self.examples, self.secrets = client, {}, set()
        self._operations = [
            (method.upper(), re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), each["operationId"])
            for path, methods in client.contract.document["paths"].items()
            for method, each in methods.items()
            if method != "parameters"
        ]

    def get(self, name, path, **more):
        return self._keep(name, self.client.get(path, **more), None)

    def post(self, name, path, body=None, status=None, **more):
        response = self.client.post(path, body, **more)
        assert response.status_code == status if status else response.ok, response.text
        return self._keep(name, response, body if response.ok else None)

    def patch(self, name, path, body):
        response = self.client.patch(path, body)
        assert response.ok, response.text
        return self._keep(name, response, body)

    def put(self, name, path, body):
        response = self.client.put(path, body)
        assert response.ok, response.text
        return self._keep(name, response, body)

    def _keep(self, name, response, body):
        request, media = response.request, response.headers["Content-Type"].partition(";")[0]
        path = request.path_url.partition("?")[0]
        # `/v1/puzzles/daily` fits `/v1/puzzles/{id}` too, and is listed before it.
        operation = next(
            found
            for method, form, found in self._operations
            if method == request.method and form.fullmatch(path)
        )
        answer = response.json() if media.endswith("json") else response.content.decode()
        example = {"status": response.status_code, "media": media, "answer": answer}
        self.add(operation, name, example | ({"request": body} if body else {}))
        if isinstance(answer, dict):
            found = [*answer.get("tokens", ()), *map(answer.get, ("token", "ticket", "secret"))]
            self.secrets.update(each for each in found if each and isinstance(each, str))
        return answer

    def add(self, operation, name, example):
        self.examples.setdefault(operation, {})[name] = example

    def text(self, receiver):
        """Credentials keep only their form, and the receiver gets an address fit to be copied."""
        text = json.dumps(self.examples, indent=1, ensure_ascii=False) + "\n"
        for secret in self.secrets:
            text = text.replace(
                secret, re.sub(r"[A-Za-z0-9+/]{16,}|(?<=^player_)\w{12}", _crossed_out, secret)
            )
        return text.replace(receiver.url, "https://game.example")


def _crossed_out(found):
    return "x" * len(found[0])


def _macaryoshka(album):
    order = {"game": "macaryoshka", "options": {"mode": "duo", "hints": True}, "seats": SEATS}
    match = Match(album.client, album.post("macaryoshka", "/v1/matches", order))
    actions, (ada, bo) = f"{match.path}/actions", match.tokens
    place = {"type": "place", "colour": "pink", "area": "A1"}
    album.post("place", actions, place, token=ada)
    album.post("not_your_turn", actions, place, 409, token=ada)
    album.post("invalid_request", actions, place | {"area": "E5"}, 422, token=bo)
    album.post("version_mismatch", actions, place, 412, token=bo, headers={"If-Match": '"1"'})
    album.post("unauthorized", actions, place, 401, token=None)
    album.post("draw", actions, {"type": "draw"}, token=bo)
    album.get("macaryoshka", match.path, token=bo)
    hint = f"{match.path}/hints/{album.post('queued', f'{match.path}/hints', token=bo)['version']}"
    eventually(lambda: album.get("done", hint, token=bo)["status"] == "done", seconds=180)
    match.step()
    album.get("turn", "/v1/players/u-17/inbox")
    album.post("ticket", f"{match.path}/tickets", token=ada)
    album.get("match_not_over", f"{match.path}/export")
    match.act(0, "resign")
    match.until_status("finished")
    album.get("macaryoshka", f"{match.path}/events")
    album.get("stream", f"{match.path}/events", headers={"Accept": "text/event-stream"})
    album.get("macaryoshka", f"{match.path}/export")
    album.post("queued", review := f"{match.path}/review", token=ada)
    eventually(lambda: album.get("done", review, token=ada)["status"] == "done", seconds=180)
    album.post("rematch", f"{match.path}/rematch", {"options": {"turn_seconds": 60}}, token=ada)


def _puzzles(album):
    (puzzle,) = album.get("page", "/v1/puzzles", params={"turns": 1, "limit": 1})["puzzles"]
    album.get("today", "/v1/puzzles/daily")
    album.get("puzzle", path := f"/v1/puzzles/{puzzle['id']}")
    album.get("solution", f"{path}/solution")
    album.post("attempt", f"{path}/attempts", {"name": "Ada"})


def _mamie(album):
    sandbox = {"clock": "manual", "letters": "M", "cards": CARDS[:1]}
    order = {"game": MAMIE, "options": {"rounds": 1}, "seats": SEATS, "sandbox": sandbox}
    match = Match(album.client, album.post("mamie_moule_maki", "/v1/matches", order))
    actions, (ada, bo) = f"{match.path}/actions", match.tokens
    match.act(0, "start_round")
    write = {"type": "write", "round": 1, "answers": {"1": "Mallet", "2": "Mayonnaise"}}
    album.post("write", actions, write, token=ada)
    match.act(1, "write", answers={"1": "Magnet"})
    album.post("time_is_up", f"{match.path}/clock", {"advance": 120})
    challenge = {"type": "challenge", "entry": "r1c1e1", "text": "That is for croquet."}
    album.post("challenge", actions, challenge, token=bo)
    album.get("mamie_moule_maki", match.path, token=ada)
    album.get("mamie_moule_maki", f"{match.path}/events", token=ada)
    album.post("aborted", f"{match.path}/abort")


def _lobby(album):
    seats = [SEATS[0], {"open": True}, {"open": True}]
    lobby = album.post("lobby", "/v1/matches", {"game": MAMIE, "seats": seats, "listed": True})
    path = f"/v1/matches/{lobby['id']}"
    album.get("page", "/v1/lobby")
    album.get("page", "/v1/matches", params={"limit": 1})
    code = album.post("changed", f"{path}/code")["join_code"]
    album.get("lobby", f"/v1/joins/{code}")
    album.post("joined", "/v1/joins", {"code": code, "name": "Bo"})
    album.patch("changed", path, {"options": {"rounds": 3}, "metadata": {"room": "kitchen"}})
    album.patch("renamed", f"{path}/seats/1", {"name": "Player 2", "hidden": True})
    album.post("reissued", f"{path}/seats/1/token")
    album.post("with_bots", f"{path}/start", {"bots": "medium"})
    ok(album.client.delete(path), 204)
    album.get("not_found", path)


def _umpire(album, receiver):
    receiver.subscribe(album.client, "ruling_wanted")
    match = writing(album.client, 2, umpire="app")
    hand_in(match, {0: ["Mango"], 1: ["Moth"]})
    match.act(0, "challenge", entry="r1c1e2", text="That is an insect.")
    album.add("receive_ruling_wanted", "challenge", {"request": receiver.messages(1)[0]})
    album.post("accepted", f"{match.path}/rulings", {"entry": "r1c1e2", "accept": True})
    ok(album.client.delete(f"/v1/webhooks/{receiver.webhook['id']}"), 204)


def _players(album):
    album.post("signed_up", "/v1/players", {"name": "Cy", "device": "Phone"})
    album.put("named", "/v1/players/u-17", {"name": "Ada"})
    phone = album.post("phone", "/v1/players/u-17/tokens", {"device": "Phone"})["token"]
    album.get("devices", "/v1/players/me/tokens", token=phone)
    seats = [SEATS[0], {"name": "Bo", "player_id": "u-18"}]
    match = album.client.create(seats=seats, rated=True)
    album.get("waiting", "/v1/players/me/events", token=phone)
    match.act(1, "resign")
    eventually(lambda: album.get("page", "/v1/players/u-18/results")["results"])
    album.get("rated", "/v1/players/me", token=phone)
    album.get("top", "/v1/leaderboards/macaryoshka-duo", token=phone)
    album.get("whole", "/v1/players/u-18/export")
    album.post("cheat", "/v1/ratings/voids", {"player_id": "u-18"})


def _meeting(album, receiver):
    kinds = ["seek_ended", "tournament_round", "tournament_ended", "message_reported"]
    receiver.subscribe(album.client, *kinds)
    seek = {
        "game": "macaryoshka",
        "options": {"mode": "duo"},
        "seats": 2,
        "rated": True,
        "chat": True,
    }
    ok(album.client.post("/v1/seeks", seek | {"player_id": "u-22", "name": "Bo"}), 201)
    seek = album.post("rated", "/v1/seeks", seek | {"player_id": "u-21", "name": "Ada"})
    paired = album.get("paired", f"/v1/seeks/{seek['id']}", params={"wait": 30})
    messages = f"/v1/matches/{paired['match_id']}/messages"
    album.put("for_children", "/v1/chat/phrases", {"phrases": ["Good luck!", "Well played!"]})
    album.get("for_children", "/v1/chat/phrases")
    album.post("greeting", messages, {"text": "Good luck!"}, seat=0)
    album.get("page", messages)
    ok(album.client.post(f"{messages}/1/reports", report := {"reason": "spam"}, seat=1), 204)
    album.add("report_message", "spam", {"request": report})
    ok(album.client.put("/v1/chat/phrases", {"phrases": []}))
    order = {"name": "Teatime Open", "game": "macaryoshka", "system": "swiss", "rounds": 5}
    path = f"/v1/tournaments/{album.post('swiss', '/v1/tournaments', order)['id']}"
    album.post("player", f"{path}/entrants", {"player_id": "u-21", "name": "Ada"})
    album.post("bot", f"{path}/entrants", {"bot": "easy"})
    album.post("started", f"{path}/start")
    eventually(lambda: album.get("in_play", path)["rounds"])
    album.get("page", "/v1/tournaments")
    receiver.messages(4)
    album.post("cancelled", f"{path}/cancel")
    for message in receiver.messages(5):
        album.add(f"receive_{message['type']}", message["type"], {"request": message})
    ok(album.client.delete(f"/v1/webhooks/{receiver.webhook['id']}"), 204)


def _decks(album):
    deck = album.post("deck", "/v1/decks", {"name": "Picnic", "language": "en", "cards": CARDS})
    album.post("invalid_request", "/v1/decks", {"cards": [CARDS[0][:7]]}, 422)
    album.get("deck", f"/v1/decks/{deck['id']}")
    album.get("decks", "/v1/decks")


def _webhooks(album, receiver):
    events = ["invited", "your_turn", "turn_expiring", "placed", "match_removed"]
    order = {"url": f"{receiver.url}/parlour", "events": events}
    receiver.webhook = album.post("webhook", "/v1/webhooks", order)
    path = f"/v1/webhooks/{receiver.webhook['id']}"
    match = album.client.create(
        seats=[SEATS[0], SEATS[1] | {"invited": True}],
        options={"turn_seconds": 60},
        sandbox={"clock": "manual"},
        metadata={"room": "kitchen"},
    )
    album.post("accepted", f"{match.path}/seats/1/accept", token=match.tokens[1])
    match.act(0, "place", colour="pink", area="A1")
    match.advance(50)
    receiver.messages(5)
    ok(album.client.delete(match.path), 204)
    for message in receiver.messages(6):
        kind = "event" if message["type"] == "placed" else message["type"]
        album.add(f"receive_{kind}", message["type"], {"request": message})
    album.get("webhook", path)
    album.post("enabled", f"{path}/enable")
    album.get("webhooks", "/v1/webhooks")

    def delivered():
        page = album.get("page", f"{path}/deliveries", params={"limit": 1})
        return [each["id"] for each in page["deliveries"] if each["status"] == "delivered"]

    album.post("queued", f"{path}/deliveries/{eventually(delivered)[0]}/redeliver")
    ok(album.client.delete(path), 204)


def capture(app):
    """`app` is a client with the key of a new app, whose webhooks may reach loopback."""
    album = Album(app)
    for path in ("/healthz", "/readyz"):
        album.get("ok", path)
    album.get("games", "/v1/games")
    album.get("service", "/v1/service")
    album.post("link", "/v1/qr-codes", {"text": "http://192.168.1.20:8000/"})
    for scene in (_macaryoshka, _puzzles, _mamie, _lobby, _players, _decks):
        scene(album)
    for scene in (_umpire, _meeting, _webhooks):
        with Receiver() as receiver:
            scene(album, receiver)
    return album.text(receiver)


def _fields(value):
    if isinstance(value, dict):
        return {name: each if name == "status" else _fields(each) for name, each in value.items()}
    return [*map(_fields, value[:1])] if isinstance(value, list) else None


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        House(Path(folder), webhook_private_targets=True) as house,
    ):
        house.database()
        house.worker()
        text = capture(Client(house.api().url, house.app_key()))
    old, new = json.loads(examples.FILE.read_text("utf-8")), json.loads(text)
    # An example that has changed only in its ids and times stays as it was.
    for operation, named in new.items():
        for name, example in named.items():
            if _fields(kept := old.get(operation, {}).get(name)) == _fields(example):
                named[name] = kept
    examples.FILE.write_text(json.dumps(new, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()

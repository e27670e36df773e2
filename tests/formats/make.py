"""Writes the fixture of the present format: `python -m tests.formats.make`.

Once a release has stored data in a format, its fixture must never be made again.
"""

import json
import tempfile
from pathlib import Path

from service.games.decks.built_in import built_in_decks
from service.storage.formats import FORMAT
from tests.formats.playing import play_out
from tests.formats.snapshot import Snapshot, dump_database
from tests.support.client import MAMIE, Client, Match, ok
from tests.support.players import beat, board, device, results
from tests.support.receiver import Receiver
from tests.support.reviews import review_of
from tests.support.servers import House, eventually

FOLDER = Path(__file__).parent / str(FORMAT)
ADA, GRACE = {"name": "Ada", "player_id": "u-1"}, {"name": "Grâce", "player_id": "u-2"}
BOT = {"bot": "easy"}


def own_deck(app):
    """Too large for a match to copy."""
    cards = [
        [{"text": category.text, "answers": category.answers} for category in card]
        for card in built_in_decks()["en"].cards[:4]
    ]
    deck = {"name": "Four cards", "language": "en", "letters": "MPS", "cards": cards}
    return ok(app.post("/v1/decks", deck), 201)["id"]


def word_match(app, deck):
    """In its second round a vote is open, on Ada's challenge unless the bot has made one first."""
    hours = {f"{phase}_seconds": 3600 for phase in ("ready", "write", "challenge", "vote")}
    match = app.create(MAMIE, [ADA, GRACE, BOT], options={"deck": deck, "rounds": 2, **hours})
    letter = match.act(0, "start_round")["state"]["letter"]
    match.act(0, "write", answers={"1": letter + "élange"})
    play_out(match, lambda view: view["state"]["round"] == 2)
    letter = match.act(1, "start_round")["state"]["letter"]
    for seat, ending in enumerate(("oodle", "umpet")):
        match.act(seat, "write", answers={"1": letter + ending, "2": f"The big {letter}anda"})
        match.act(seat, "lock")
    match.until(lambda view: view["state"]["phase"] == "deliberation")
    state = match.until(lambda view: 2 not in view["waiting_for"])["state"]
    if not state["votes"]:
        entry = next(entry["id"] for entry in state["entries"] if entry["authors"] == [1])
        match.act(0, "challenge", entry=entry, text="No such thing")
    assert match.until(lambda view: 2 not in view["waiting_for"])["state"]["votes"]
    return match


def with_terms(app):
    """It waits for Grace to accept, and its deck has been changed."""
    seats = [ADA, GRACE | {"invited": True}, BOT | {"name": "Robby"}]
    terms = {"metadata": {"room": "kitchen"}, "rematch": "all", "joins": "app", "late_joins": True}
    match = app.create(MAMIE, seats, **terms)
    ok(app.patch(match.path, {"options": {"deck": "fr", "rounds": 1}}))
    ok(app.patch(f"{match.path}/seats/1", {"hidden": True}))
    return match


def exports(app, deck):
    for match in (app.create(seats=[ADA, BOT]), word_match(app, deck)):
        play_out(match)
        yield match.export()
        ok(app.delete(match.path), 204)


def lasting(app, server):
    """A player with a token and a rating, and a rated match that only the archive has."""
    match = beat(app, "rated-1", "rated-2")
    view, clock = match.view(), f"parlour:{{{match.id[-1]}}}:due"
    eventually(lambda: not server.client.exists(f"{clock}:archive"))
    server.client.delete(*server.client.keys(f"*match:{match.id}*"))
    for key in (
        server.client.keys("parlour:*:matches:*") + server.client.keys("*}:player:*") + [clock]
    ):
        server.client.zrem(key, match.id, f"clock:{match.id}:0")
    return {
        "token": device(app, "rated-1").token,
        "match": {"id": match.id, "tokens": match.tokens, "view": view},
        "results": results(app, "rated-1"),
        "ratings": [[entry["name"], entry["rating"]] for entry in board(app)],
    }


def teaching(house, url):
    """An app of its own, with a review, an attempt at a puzzle, and one that has failed."""
    app = Client(url, house.app_key("teaching"))
    reviewed = app.create(seats=[ADA, {"bot": "easy-2"}])
    reviewed.step()
    reviewed.act(0, "resign")
    (puzzle,) = ok(app.get("/v1/puzzles", params={"turns": 2, "limit": 1}))["puzzles"]
    path = f"/v1/puzzles/{puzzle['id']}"
    waiting, failed = (Match(app, ok(app.post(f"{path}/attempts"), 201)) for _ in range(2))
    failed.act(0, "resign")
    return {
        "key": app.token,
        "reviews": {reviewed.path: review_of(reviewed)},
        "attempts": {each.path: each.view()["puzzle"] for each in (waiting, failed)},
        "solution": ok(app.get(f"{path}/solution"))["actions"],
    }


def meeting(house, url):
    """An app of its own, with a seek that waits, and a tournament in play with a word said."""
    app = Client(url, house.app_key("meeting"))
    body = {"name": "Open", "game": "macaryoshka", "rounds": 1, "chat": True}
    body["options"] = {"turn_seconds": 86400}
    path = f"/v1/tournaments/{ok(app.post('/v1/tournaments', body), 201)['id']}"
    for entrant in (ADA, GRACE):
        ok(app.post(f"{path}/entrants", entrant), 201)
    ok(app.post(f"{path}/start"))
    (table,) = eventually(lambda: ok(app.get(path))["rounds"])[0]["tables"]
    ok(app.put("/v1/chat/phrases", {"phrases": ["Good luck!"]}))
    ok(app.post(f"/v1/matches/{table['match_id']}/messages", {"text": "Good luck!"}, seat=0), 201)
    seek = ok(app.post("/v1/seeks", {"game": MAMIE, "expires_in": 86400, **ADA}), 201)
    return {"key": app.token, "tournament": ok(app.get(path)), "seek": seek}


def sent(client, path, body, key):
    """A request to retry, and the answer that it must get again."""
    answer = client.post(path, body, key=key)
    assert answer.ok, answer.text
    return {"token": client.token, "path": path, "body": body, "key": key, "answer": answer.json()}


def in_mid_play(app, deck, receiver, worker):
    words = word_match(app, deck)
    lobby = app.create(seats=[GRACE, {"open": True}], listed=True)
    party = with_terms(app)
    receiver.subscribe(app, "your_turn", "match_finished", "hint_requested")
    creation = sent(app, "/v1/matches", {"game": "macaryoshka", "seats": [ADA, BOT]}, "create-1")
    duel = Match(app, creation["answer"])
    for _ in range(4):
        duel.step()
    duel.until(lambda view: view["waiting_for"] == [0])
    eventually(
        lambda: {d["status"] for d in ok(app.get(receiver.log))["deliveries"]} == {"delivered"}
    )
    worker.stop()

    # From here on, work is left owing: a hint, its webhook, and the bot's turn.
    hint = app.post(f"{duel.path}/hints", token=duel.tokens[0]).headers["Location"]
    while (view := duel.view(0))["waiting_for"] == [0]:
        action = view["legal_actions"][0]
        move = sent(
            app.bearing(duel.tokens[0]), f"{duel.path}/actions", action, str(view["version"])
        )
    matches = {"board": duel, "words": words, "lobby": lobby, "party": party}
    return {
        "key": app.token,
        "deck": ok(app.get(f"/v1/decks/{deck}")),
        "webhook": receiver.webhook,
        "deliveries": ok(app.get(receiver.log))["deliveries"],
        "hint": hint,
        "retries": [creation, move],
        "matches": {
            name: {"id": match.id, "tokens": match.tokens, "view": match.view(0)}
            for name, match in matches.items()
        },
        "join_code": lobby.view()["join_code"],
    }


def write(name, value):
    (FOLDER / f"{name}.json").write_text(laid_out(value) + "\n", encoding="utf-8")


def laid_out(value, indent=""):
    """On one line if that is short enough to read."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) < 240 or isinstance(value, str):
        return line
    named = isinstance(value, dict)
    items = [(f'"{key}": ', value[key]) for key in value] if named else [("", v) for v in value]
    inner = ",\n".join(f"{indent} {name}{laid_out(item, indent + ' ')}" for name, item in items)
    return f"{line[0]}\n{inner}\n{indent}{line[-1]}"


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        House(Path(folder), webhook_private_targets=True) as house,
        Receiver() as receiver,
    ):
        house.database()
        server, worker, api = house.redis(), house.worker(), house.api()
        app = Client(api.url, house.app_key("fixture"))
        deck = own_deck(app)
        for export in exports(app, deck):
            write(f"export-{export['game']}", export)
        write("lasting", lasting(app, server))
        write("teaching", teaching(house, api.url))
        write("meeting", meeting(house, api.url))
        known = in_mid_play(app, deck, receiver, worker)
        api.stop()
        dump = dump_database(house.folder / "parlour.db")
        (FOLDER / "database.sql").write_text(dump, encoding="utf-8")
        snapshot = Snapshot(server.client, receiver.url)
        write("keys", snapshot.take())
        write("known", snapshot.plain(known))


if __name__ == "__main__":
    main()

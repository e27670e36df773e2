"""What was stored and exported in each format is read, played on and verified by this one."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from service.games.registry import GAMES
from service.storage.formats import FORMAT
from tests.formats.playing import assert_same, play_out
from tests.formats.snapshot import Snapshot, load_database
from tests.launcher.serving import parlour
from tests.support.client import MAMIE, Client, Match, ok
from tests.support.players import board, results
from tests.support.receiver import Receiver
from tests.support.servers import House, eventually

FOLDERS = [Path(__file__).parent / str(number) for number in range(1, FORMAT + 1)]


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def assert_verified(path):
    done = parlour("verify", path, cwd=path.parent)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Verified")


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def restored(request, tmp_path_factory):
    """The fixture behind an API, and what that showed before any worker could change it."""
    with (
        House(tmp_path_factory.mktemp("format"), webhook_private_targets=True) as house,
        Receiver() as receiver,
    ):
        snapshot = Snapshot(house.redis().client, receiver.url)
        snapshot.load(read(request.param, "keys"))
        if (dump := request.param / "database.sql").exists():
            load_database(house.folder / "parlour.db", dump.read_text(encoding="utf-8"))
        house.database()
        known = snapshot.real(read(request.param, "known"))
        app, receiver.webhook = Client(house.api().url, known["key"]), known["webhook"]
        matches = {name: Match(app, match) for name, match in known["matches"].items()}
        first = {name: match.view(0) for name, match in matches.items()}
        log = ok(app.get(f"/v1/webhooks/{known['webhook']['id']}/deliveries"))
        house.worker()
        yield SimpleNamespace(
            folder=request.param,
            app=app,
            known=known,
            matches=matches,
            first=first,
            log=log,
            receiver=receiver,
        )


def test_the_matches_are_as_they_were_left(restored):
    for name, view in restored.first.items():
        assert_same(restored.known["matches"][name]["view"], view)
    assert restored.first["board"]["waiting_for"] == [1]
    assert restored.first["words"]["state"]["votes"]
    assert restored.first["words"]["state"]["rounds"][0]["verdicts"]
    assert restored.first["lobby"]["status"] == "waiting"


def test_the_app_still_has_its_deck_and_its_lists(restored):
    app, deck = restored.app, restored.known["deck"]
    assert_same(deck, ok(app.get(f"/v1/decks/{deck['id']}")))
    listed = {match["id"] for match in ok(app.get("/v1/matches"))["matches"]}
    assert listed == {match.id for match in restored.matches.values()}


def test_a_retry_gets_its_first_answer(restored):
    for retry in restored.known["retries"]:
        answer = restored.app.post(
            retry["path"], retry["body"], token=retry["token"], key=retry["key"]
        )
        assert_same(retry["answer"], answer.json())


def test_the_lobby_can_be_joined(restored):
    join = {"code": restored.known["join_code"], "name": "Linus"}
    view = ok(restored.app.post("/v1/joins", join, token=None), 201)
    assert (view["id"], view["status"]) == (restored.matches["lobby"].id, "active")


def test_a_match_with_terms_keeps_them_and_starts_on_its_later_deck(restored):
    if not (party := restored.matches.get("party")):
        pytest.skip("Format 1 has no terms.")
    view = ok(restored.app.post(f"{party.path}/seats/1/accept"))
    assert (view["metadata"], view["state"]["language"]) == ({"room": "kitchen"}, "fr")


def test_the_database_still_has_its_players_results_and_archive(restored):
    if restored.folder.name == "1":
        pytest.skip("Format 1 has no database.")
    known = read(restored.folder, "lasting")
    phone, match = restored.app.bearing(known["token"]), Match(restored.app, known["match"])
    assert_same(known["results"], results(restored.app, "rated-1"))
    assert [[entry["name"], entry["rating"]] for entry in board(phone)] == known["ratings"]
    assert_same(known["match"]["view"], match.view())
    assert ok(phone.get(match.path))["you"] == 0
    assert match.verified()["result"]["winners"] == [0]


def test_a_seek_is_still_paired_and_a_tournament_with_its_chat_plays_to_its_end(restored):
    if restored.folder.name == "1":
        pytest.skip("Format 1 has no seeks, tournaments or chat.")
    known = read(restored.folder, "meeting")
    app, path = restored.app.bearing(known["key"]), f"/v1/tournaments/{known['tournament']['id']}"
    assert_same(known["tournament"], ok(app.get(path)))
    match = f"/v1/matches/{known['tournament']['rounds'][0]['tables'][0]['match_id']}"
    chat = ok(app.get(f"{match}/messages"))
    assert [each["text"] for each in chat["messages"]] == chat["phrases"] == ["Good luck!"]
    ok(app.post(f"{match}/actions", {"type": "resign"}, seat=0))
    eventually(lambda: ok(app.get(path))["status"] == "finished")
    ok(app.post("/v1/seeks", {"game": MAMIE, "player_id": "u-3"}), 201)
    assert ok(app.get(f"/v1/seeks/{known['seek']['id']}?wait=30"))["status"] == "paired"


def test_a_review_is_as_it_was_and_an_attempt_at_a_puzzle_goes_on(restored):
    if restored.folder.name == "1":
        pytest.skip("Format 1 has no reviews or puzzles.")
    known = read(restored.folder, "teaching")
    app = restored.app.bearing(known["key"])
    for path, review in known["reviews"].items():
        assert_same(review, ok(app.get(f"{path}/review")))
    for path, puzzle in known["attempts"].items():
        assert_same(puzzle, ok(app.get(path))["puzzle"])
    waiting = next(path for path, puzzle in known["attempts"].items() if puzzle["status"] == "open")
    view = ok(app.post(f"{waiting}/actions", known["solution"][0], seat=0))
    assert view["puzzle"]["status"] == "open"


def test_the_hint_and_the_delivery_that_were_owed_are_made(restored):
    token, deliveries = restored.matches["board"].tokens[0], restored.known["deliveries"]
    assert_same(deliveries, restored.log["deliveries"])
    assert {each["status"] for each in deliveries} == {"pending", "delivered"}

    eventually(lambda: "hint_requested" in [m["type"] for m in restored.receiver.messages()])
    eventually(lambda: ok(restored.app.get(restored.known["hint"], token=token)).get("moves"))


@pytest.mark.parametrize("name", ["board", "words"])
def test_a_match_plays_to_its_end_replays_and_verifies(restored, name, tmp_path):
    match = restored.matches[name]

    seen = play_out(match)

    assert seen
    assert match.view()["result"]["winners"]
    for seat, view in [(0, restored.known["matches"][name]["view"]), *seen]:
        assert_same(view["state"], match.view(seat, at=view["version"])["state"])
    (tmp_path / "export.json").write_text(json.dumps(match.export()))
    assert_verified(tmp_path / "export.json")


@pytest.mark.parametrize("game", ["macaryoshka", MAMIE])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_an_old_export_still_verifies(folder, game):
    assert_verified(folder / f"export-{game}.json")


def test_the_present_format_has_a_fixture_of_every_game():
    exports = FOLDERS[-1].glob("export-*.json")
    assert {path.stem.removeprefix("export-") for path in exports} == set(GAMES)

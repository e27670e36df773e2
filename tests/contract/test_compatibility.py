"""No change may break a client of a released contract."""

import json
from pathlib import Path

import pytest

from service.games.registry import GAMES
from tests.contract.breaks import breaks
from tests.support.app import contract_text
from tests.support.toy import Toy

FOLDER = Path(__file__).parents[2] / "openapi"
RELEASED = (FOLDER / "released.json").read_text("utf-8")
LATER_RELEASES = sorted(FOLDER.glob("released-*.json"))
GONE = object()
TEXT = {"type": "string"}
ONLY_ON_PAPER = [
    # A request may give `slate` or `changes` instead. Every answer still has it.
    "WriteAction.answers: it can now be null",
    "WriteAction.answers: it can now be missing",
    # It takes 15 digits, and took 10. The check cannot compare two patterns.
    "GET /v1/matches/{match_id}/events.Last-Event-ID: its pattern is stricter",
]
BY_THE_RULES = [
    # Rules revision 2 has a new objection (R16). `"rules_revision": 1` keeps it from a client.
    "MamieAction: it can now be SplitAction",
    "MamieVoteKind: it has new values",
    # Only in a match that asks for `host_controls`.
    "AbortReason: it has new values",
    # Only in a match that asks for one of the ladder's other levels. `bot_levels` has the three.
    "BotLevel: it has new values",
    *(f"{g}Export.asked_seats[]: it has new values" for g in ("Macaryoshka", "Mamie", "Unknown")),
]
PLACES = {
    "create": ["paths", "/v1/matches", "post"],
    "list": ["paths", "/v1/matches", "get"],
    "games": ["paths", "/v1/games", "get"],
    "start": ["paths", "/v1/matches/{match_id}/start", "post"],
    "upload": ["paths", "/v1/decks", "post"],
    "stream": [
        *("paths", "/v1/matches/{match_id}/events", "get"),
        *("responses", "200", "content", "text/event-stream"),
    ],
    "webhooks": ["webhooks"],
}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def parameter(name, required):
    return {"in": "query", "name": name, "required": required, "schema": TEXT}


def changed(place, value):
    """A place starts at a schema or at one of PLACES. A last step of `+` appends."""
    start, *steps = place.split()
    *way, last = *PLACES.get(start, ["components", "schemas", start]), *steps
    holder = document = json.loads(RELEASED)
    for step in way:
        holder = holder[int(step) if isinstance(holder, list) else step]
    if last == "+":
        holder.append(value)
    elif value is GONE:
        del holder[int(last) if isinstance(holder, list) else last]
    else:
        holder[last] = value
    return document


def test_the_contract_breaks_no_client_of_a_later_release():
    now = json.loads(contract_text())
    found = {path.name: breaks(json.loads(path.read_text("utf-8")), now) for path in LATER_RELEASES}
    assert found == {"released-1.1.json": []}


def test_the_contract_breaks_no_client_of_the_first_release():
    found = breaks(json.loads(RELEASED), json.loads(contract_text()))
    assert sorted(found) == sorted(ONLY_ON_PAPER + BY_THE_RULES)


BREAKS = [
    ("create", GONE, "POST /v1/matches: the operation is gone"),
    ("create operationId", "new_match", "its operationId changed"),
    ("create tags", ["tables"], "its tags changed"),
    ("create security", [{"appKey": []}], "a credential is no longer enough"),
    ("games security", [{"appKey": []}], "a credential is no longer enough"),
    ("list parameters 0", GONE, ".cursor: it is gone"),
    ("list parameters +", parameter("region", True), ".region: it is now required"),
    ("list parameters 0 required", True, ".cursor: it is now required"),
    ("list parameters 1 schema maximum", 100, ".limit: its maximum is stricter"),
    ("list parameters 1 schema default", 10, ".limit: its default changed"),
    ("start requestBody required", True, "a body is now required"),
    ("upload requestBody content multipart/form-data", GONE, "multipart/form-data is gone"),
    ("create responses 201", GONE, "the answer 201 is gone"),
    ("create responses 202", {}, "the answer 202 is new"),
    ("create responses 201 headers ETag", GONE, "201.ETag: it is gone"),
    ("stream x-messages end", GONE, "200.end: it is gone"),
    ("webhooks your_turn", GONE, "POST your_turn: the operation is gone"),
    ("webhooks event post parameters 0", GONE, ".webhook-id: it is gone"),
    ("YourTurnMessageData properties seat", GONE, "YourTurnMessageData.seat: it is gone"),
    ("JoinRequest properties player_id", GONE, "JoinRequest.player_id: it is gone"),
    ("JoinRequest required +", "player_id", "JoinRequest.player_id: it is now required"),
    ("JoinRequest properties name minLength", 2, "its minLength is stricter"),
    ("JoinRequest properties name pattern", "^[a-z]+$", "its pattern is stricter"),
    ("JoinRequest properties player_id type", "string", "null is no longer accepted"),
    ("ClockRequest properties advance type", "integer", "number is no longer accepted"),
    ("MamieOptionsInput properties deliberation enum 0", GONE, "fewer values are accepted"),
    ("MamieOptionsInput properties deck enum", ["en"], "fewer values are accepted"),
    ("NewSeat oneOf 0", GONE, "NewSeat: BotSeat is no longer accepted"),
    ("Seat properties name", GONE, "Seat.name: it is gone"),
    ("Seat required 0", GONE, "Seat.seat: it can now be missing"),
    ("Seat properties seat", TEXT, "Seat.seat: it can now be string"),
    ("Seat properties open type", ["boolean", "null"], "Seat.open: it can now be null"),
    ("MamieState properties points items", TEXT, "MamieState.points[]: it can now be string"),
    ("MacaryoshkaState properties bag additionalProperties", TEXT, "bag[]: it can now be string"),
    ("Webhook properties created_at format", "date", "its format changed"),
    ("MatchStatus enum +", "paused", "MatchStatus: it has new values"),
    ("MamiePhase enum", GONE, "MamiePhase: it has new values"),
    ("PlacedEvent properties type const", "put", "PlacedEvent.type: it has new values"),
    ("Event discriminator mapping placed", GONE, "Event: a variant is gone, or has another tag"),
    ("MamieAction oneOf +", ref("DrawAction"), "MamieAction: it can now be DrawAction"),
    ("MatchPage properties matches items", ref("Seat"), "matches[]: it can now be Seat"),
]


@pytest.mark.parametrize(("place", "value", "told"), BREAKS, ids=[each[0] for each in BREAKS])
def test_each_kind_of_break_is_found(place, value, told):
    found = breaks(json.loads(RELEASED), changed(place, value))
    assert any(told in each for each in found), found


def test_renaming_a_schema_is_a_break():
    renamed = json.loads(RELEASED.replace('"Seat"', '"Chair"').replace('/Seat"', '/Chair"'))
    assert "Seat: the schema is gone" in breaks(json.loads(RELEASED), renamed)


ADDITIONS = [
    ("list parameters +", parameter("region", False)),
    ("list parameters 1 schema maximum", 500),
    ("list responses 409", {}),
    ("create security +", {"seatToken": []}),
    ("JoinRequest properties avatar", TEXT),
    ("JoinRequest required 0", GONE),
    ("GameId enum +", "noughts"),
    ("Seat properties avatar", TEXT),
    ("Event oneOf +", ref("Seat")),
    ("stream x-messages chat", TEXT),
]


@pytest.mark.parametrize(("place", "value"), ADDITIONS, ids=[each[0] for each in ADDITIONS])
def test_an_addition_is_no_break(place, value):
    assert breaks(json.loads(RELEASED), changed(place, value)) == []


def test_a_third_game_is_no_break(monkeypatch):
    toy = Toy()
    monkeypatch.setitem(GAMES, toy.id, toy)
    grown = json.loads(contract_text())
    assert toy.id in grown["components"]["schemas"]["Match"]["discriminator"]["mapping"]
    assert sorted(breaks(json.loads(RELEASED), grown)) == sorted(ONLY_ON_PAPER + BY_THE_RULES)

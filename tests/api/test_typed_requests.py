"""What a generated client sends, and what a newcomer is told of a slip."""

import pytest

from tests.support.client import MAMIE, ok, people, refusal, wrong_fields
from tests.support.word_tables import slate, writing


def nulls(api, name):
    schema = api.contract.document["components"]["schemas"][name]
    return dict.fromkeys(schema["properties"].keys() - set(schema["required"]))


@pytest.mark.parametrize(("game", "name"), [("macaryoshka", "Macaryoshka"), (MAMIE, "Mamie")])
def test_null_for_any_optional_field_is_as_if_it_were_left_out(app, game, name):
    seats = [nulls(app, "SeatRequest") | each for each in ({"name": "A"}, {"open": True})]
    inner = {part: nulls(app, f"{name}{part.title()}Input") for part in ("options", "sandbox")}
    order = nulls(app, f"{name}NewMatch") | inner | {"game": game, "seats": seats}
    view = ok(app.post("/v1/matches", order), 201)
    assert view["options"] == app.create(game, sandbox={}).created["options"]
    path = f"/v1/matches/{view['id']}"
    assert ok(app.patch(path, {"options": nulls(app, "AnyOptionsInput")}))["version"] == 1
    ok(app.post("/v1/webhooks", nulls(app, "WebhookRequest") | {"url": "http://127.0.0.1:9/"}), 201)
    assert wrong_fields(app.post("/v1/matches", order | {"game": None})) == ["game"]


def test_each_field_whose_type_varies_has_a_typed_form(api):
    match = api.create(MAMIE, 3, options={"first_seat": 2}, sandbox={"letter_list": ["Z"]})
    assert match.act(2, "start_round")["state"]["letter"] == "Z"
    assert api.create(options={"first_at_random": True}).created["options"]["first"] == "random"
    assert api.create(options={"first_at_random": False}).created["options"]["first"] == 0

    match = writing(api)
    template = match.view(0)["legal_actions"][-1]
    ok(match.send(0, template | {"slate": slate("Maki")}))
    assert match.act(0, "write", changes={"2": "Moule"})["state"]["slate"] == slate("Maki", "Moule")
    assert wrong_fields(match.send(0, {"type": "write", "slate": ["Maki"]})) == ["slate"]
    assert wrong_fields(match.send(0, {"type": "lock", "colour": None, "x": None})) == ["x"]
    assert wrong_fields(match.send(0, {"type": "write"})) == ["answers"]
    options = ok(api.get("/v1/games"))["games"][1]["options"]
    assert [each["default_json"] for each in options[:2]] == ['"en"', "5"]


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ({"privte": True}, "private"),
        ({"lateJoins": True}, "late_joins"),
        ({"options": {"turnSeconds": 5}}, "turn_seconds"),
        ({"seats": [{"name": "A", "playerId": "a"}, {"name": "B"}]}, "player_id"),
        ({"seats": [{"nmae": "A"}, {"name": "B"}]}, "name"),
        ({"zebra": 1}, None),
    ],
)
def test_a_misspelt_field_is_told_what_was_meant(api, slip, meant):
    problem = ok(api.post("/v1/matches", {"game": "macaryoshka", "seats": people(2)} | slip), 422)
    assert ["Unknown field."] in problem["errors"].values()
    assert (f"Did you mean `{meant}`?" in problem["detail"]) == bool(meant)


def test_a_key_in_the_wrong_header_and_a_replaced_token_are_told_so(app):
    answer = app.get("/v1/webhooks", token=None, headers={"X-API-Key": app.token})
    assert refusal(answer) == (401, "unauthorized")
    assert "`X-API-Key` header is not read" in answer.text and app.token not in answer.text
    match = app.create()
    ok(app.post(f"{match.path}/seats/0/token"))
    assert "replaced by a new one" in ok(app.get(match.path, token=match.tokens[0]), 401)["detail"]

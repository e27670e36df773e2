"""Metadata, a lobby's options, names, hidden text, and what else an app keeps to itself."""

import json

import pytest

from service.errors import Refusal
from service.matches import transaction
from service.matches.access import Viewer
from service.matches.engine import commands
from tests.support.client import MAMIE, Client, Match, ok, people, refusal, wrong_fields
from tests.support.word_tables import hand_in, pass_through, writing

ADA, BO = ({"name": name, "player_id": name.lower()} for name in ("Ada", "Bo"))
AS_SEAT = {"Parlour-View": "seat"}


def deck(app, cards, name):
    def category(card, place):
        return {"text": f"{name} {card} {place} {hash((card, place))}", "answers": ["Apple"]}

    body = {"typed_cards": [[category(c, p) for p in range(8)] for c in range(cards)]}
    return ok(app.post("/v1/decks", body), 201)["id"]


def test_metadata_is_the_apps_alone_and_is_replaced_whole(app):
    match = app.create(seats=[ADA, BO], metadata={"room": "kitchen"})
    assert ok(app.get("/v1/matches"))["matches"][0]["metadata"] == {"room": "kitchen"}
    assert ok(app.get("/v1/players/ada/inbox"))["turns"][0]["metadata"] == {"room": "kitchen"}
    change = {"metadata": {"table": "secret"}}
    assert refusal(app.patch(match.path, change, token=match.tokens[0])) == (403, "forbidden")
    version = ok(app.patch(match.path, change))["version"]
    assert ok(app.patch(match.path, change))["version"] == version
    assert match.view()["metadata"] == change["metadata"]
    match.act(0, "resign")
    match.until_status("finished")
    for path in ("", "/events", "/export", "?format=text", "?at=1"):
        for token in (None, match.tokens[0]):
            assert "secret" not in app.get(match.path + path, token=token).text


@pytest.mark.parametrize(
    "wrong", [dict.fromkeys(map(str, range(21)), ""), {"a": 1}, {"a": "x" * 501}, {"": "x"}, []]
)
def test_metadata_has_limits(app, wrong):
    (field,) = wrong_fields(app.patch(app.create().path, {"metadata": wrong}))
    assert field in ("metadata", "metadata.a", "metadata.")


def test_the_seat_view_is_exactly_what_the_seats_token_gets(app):
    match = app.create(seats=[ADA, BO], metadata={"a": "b"}, sandbox={"clock": "manual"})
    moved = app.post(f"{match.path}/actions", {"type": "draw"}, seat=0, headers=AS_SEAT)
    assert ok(moved) == match.view(0) != ok(app.get(match.path, seat=0))
    match.act(1, "resign")
    match.until_status("finished")
    stream = {"Accept": "text/event-stream"}
    for path, more in (("", {}), ("?at=2", {}), ("/export", {}), ("/events?views=true", stream)):
        theirs = app.get(match.path + path, token=match.tokens[0], headers=more)
        passed_on = app.get(match.path + path, seat=0, headers=AS_SEAT | more)
        assert (passed_on.text, passed_on.headers.get("ETag")) == (
            theirs.text,
            theirs.headers.get("ETag"),
        )


def test_changed_options_ask_the_invited_again_and_replay(app):
    seats = [ADA, BO | {"invited": True}, {"open": True}]
    match = app.create(MAMIE, seats, options={"write_seconds": 99})
    ok(app.post(f"{match.path}/seats/1/accept"))
    change = {"options": {"rounds": 2, "deck": "fr"}}
    assert refusal(app.patch(match.path, change, token=match.tokens[1])) == (403, "forbidden")
    assert wrong_fields(app.patch(match.path, {"options": {"first": 7}})) == ["options.first"]
    view = ok(app.patch(match.path, change, token=match.tokens[0]))
    assert view["options"] == match.created["options"] | change["options"]
    assert view["seats"][1]["invited"]
    ok(app.post(f"{match.path}/seats/1/accept"))
    assert not ok(app.patch(match.path, change))["seats"][1]["invited"]
    assert ok(app.post(f"{match.path}/start"))["state"]["language"] == "fr"
    assert refusal(app.patch(match.path, {"options": {"rounds": 3}})) == (409, "match_started")
    assert match.view(at=1)["options"]["deck"] == "en"
    ok(app.post(f"{match.path}/abort"))
    assert [each["id"] for each in match.verified()["later_decks"]] == ["fr"]


@pytest.mark.parametrize("cards", [3, 400])
def test_a_deck_chosen_in_the_lobby_outlives_its_deletion_with_its_bank(app, cards):
    match, chosen = app.create(MAMIE, [ADA, {"open": True}]), deck(app, cards, "Later")
    ok(app.patch(match.path, {"options": {"deck": chosen, "rounds": 1}}))
    ok(app.delete(f"/v1/decks/{chosen}"), 204)
    ok(app.post(f"{match.path}/start", {"bots": "hard"}))
    assert match.act(0, "start_round")["state"]["categories"][0].startswith("Later")
    match.until(lambda view: view["state"]["locked"] == [1])
    ok(app.post(f"{match.path}/abort"))
    match.verified()
    again = Match(app, ok(app.post(f"{match.path}/rematch"), 201))
    assert (
        again.until(lambda view: view["state"]["categories"])["state"]["categories"][0][:5]
        == "Later"
    )


def test_names_can_be_changed_and_bots_named(app):
    match = app.create(
        MAMIE, [{"open": True}, ADA, {"bot": "easy", "name": "Robby"}, {"bot": "easy"}]
    )
    assert match.tokens[2] is None

    def rename(seat, name, **more):
        return app.patch(f"{match.path}/seats/{seat}", {"name": name}, **more)

    assert refusal(rename(0, "Nobody")) == (403, "forbidden")
    assert refusal(rename(2, "Mine", token=match.tokens[1])) == (403, "forbidden")
    ok(rename(1, "Adeline", token=match.tokens[1]))
    ok(app.post(f"{match.path}/start"))
    assert [seat["name"] for seat in match.view()["seats"]] == ["Adeline", "Robby", "Easy bot"]
    ok(rename(2, "Eve"))
    assert match.view(at=1)["seats"][1]["name"] == "Adeline"
    ok(app.post(f"{match.path}/abort"))
    match.verified()
    again = ok(app.post(f"{match.path}/rematch"), 201)
    assert [seat["name"] for seat in again["seats"]] == ["Adeline", "Robby", "Eve"]


@pytest.mark.parametrize("name", ["\xa0", "\u200b", "\u3164 \u2800", "\u0301", "\ufe0f\U000e0041"])
def test_a_name_that_shows_nothing_is_refused_wherever_it_is_given(app, name):
    lobby = app.create(seats=[ADA, {"open": True}])
    for answer in (
        app.post("/v1/matches", {"game": MAMIE, "seats": [ADA, {"name": name}]}),
        app.post("/v1/matches", {"game": MAMIE, "seats": [ADA, {"bot": "easy", "name": name}]}),
        app.post("/v1/joins", {"code": lobby.created["join_code"], "name": name}),
        app.patch(f"{lobby.path}/seats/0", {"name": name}),
    ):
        assert wrong_fields(answer)[0].endswith("name")


def test_like_names_are_told_apart_in_views_and_pictures(app):
    names = ["Ada", "ada\u200b", "Аdа", "Ada (2)", "Easy bot", "🙂", "x" * 40 + "1", "x" * 40 + "2"]
    match = app.create(
        MAMIE, [*({"name": name} for name in names), {"bot": "easy"}, {"open": True}]
    )
    seats = match.created["seats"]
    assert [seat["name"] for seat in seats[:8]] == names
    shown = [seat["display_name"] for seat in seats]
    assert shown[:4] + shown[8:] == [
        "Ada",
        "ada\u200b (3)",
        "Аdа (4)",
        "Ada (2)",
        "Easy bot (2)",
        None,
    ]
    picture = app.get(f"{match.path}?format=text").text
    assert all(each in picture for each in ("ada (3)", "Easy bot (2)", "6. xxx", "7. xxx"))


def test_what_a_hidden_seat_wrote_is_withheld_everywhere_but_from_its_judges(app):
    match = writing(app, rounds=2)
    hand_in(match, {0: ["Maki"], 1: ["Mrude", "Rude Mword"], 2: ["Moule"]})
    match.act(1, "challenge", entry="r1c1e1", text="rude reason")
    match.act(0, "challenge", entry="r1c1e2")
    match.act(1, "defend", entry="r1c1e2", text="rude defence")
    hide = f"{match.path}/seats/1"
    assert refusal(app.patch(hide, {"hidden": True}, token=match.tokens[0])) == (403, "forbidden")
    version = ok(app.patch(hide, {"hidden": True}))["version"]
    assert refusal(app.patch(hide, {"name": "X"}, token=match.tokens[1])) == (403, "forbidden")

    def seen(token, *more):
        paths = ("", "/events", "?format=text", "?format=svg", *more)
        return " ".join(app.get(match.path + path, token=token).text for path in paths).lower()

    assert "rude" not in seen(None)
    assert "mrude" in seen(match.tokens[0]) and "rude " not in seen(match.tokens[0])
    with match.stream(0, resume=version, views="true") as stream:
        match.advance(30)
        pass_through(match)
        closed = [e for e in stream.through(match.view()["version"]) if "verdicts" in e]
        assert "[hidden]" in json.dumps(closed) and "rude" not in json.dumps(closed).lower()
    for token in (None, match.tokens[0]):
        assert "rude" not in seen(token) and "maki" in seen(token)
    assert "rude" not in seen(match.tokens[0], f"?at={version - 1}")
    assert "rude defence" in seen(app.token) and "rude defence" in seen(match.tokens[1])

    ok(app.post(f"{match.path}/abort"))
    assert refusal(app.get(f"{match.path}/export", token=match.tokens[0])) == (403, "forbidden")
    assert "rude defence" in json.dumps(match.verified())
    ok(app.patch(hide, {"hidden": False}))
    assert "rude defence" in seen(None, "/export")


@pytest.mark.parametrize("hidden_first", [True, False])
def test_a_hidden_latecomers_text_stays_hidden_and_the_next_one_is_not(house, hidden_first):
    app, sandbox = Client(house.api().url, house.app_key()), {"clock": "manual", "letters": "MM"}
    match = app.create(MAMIE, [ADA, {"bot": "easy"}], late_joins=True, sandbox=sandbox)
    seat, order = f"{match.path}/seats/1", {"code": match.created["join_code"], "name": "Late"}
    match.tokens[1] = ok(app.post("/v1/joins", order), 201)["token"]
    match.act(0, "start_round")
    match.act(1, "write", answers={"1": "Mrude"})
    steps = [lambda: ok(app.patch(seat, {"hidden": True})), lambda: ok(app.delete(seat), 204)]
    for step in steps if hidden_first else reversed(steps):
        step()
    assert refusal(app.post("/v1/joins", order)) == (409, "seat_taken")
    while match.advance(30)["state"]["round"] == 1:
        pass

    late = ok(app.post("/v1/joins", order), 201)
    match.tokens[1] = late["token"]
    assert not late["seats"][1]["hidden"]
    match.act(1, "start_round")
    hand_in(match, {0: [], 1: ["Mkind"]})
    for token in (None, late["token"]):
        for path in ("", "/events"):
            text = app.get(match.path + path, token=token).text
            assert "Mkind" in text and "[hidden]" in text and "Mrude" not in text


def test_a_secret_seed_stays_with_the_app(app):
    order = {"game": "macaryoshka", "seats": people(2), "secret_seed": True}
    assert wrong_fields(app.post("/v1/matches", order)) == ["secret_seed"]
    match = app.create(secret_seed=True, sandbox={"seed": "one deal for all"})
    match.act(0, "resign")
    assert match.until_status("finished")["seed"] is None
    for token in (None, match.tokens[0]):
        assert refusal(app.get(f"{match.path}/export", token=token)) == (403, "forbidden")
    assert match.verified()["seed"] == "one deal for all"


def test_a_result_has_ranks_and_says_for_whom_a_bot_played(app):
    words = writing(app, seats=4)
    hand_in(words, {0: ["Maki"], 1: ["Moule", "Mamie"], 2: ["Moto"], 3: []})
    pass_through(words)
    result = words.until_status("finished")["result"]
    assert (result["ranks"], result["bot_played_for"]) == ([2, 1, 2, 4], [])
    assert words.events()[-1]["result"] == result

    match = app.create(options={"turn_seconds": 60}, sandbox={"clock": "manual"})
    match.advance(60)
    match.until(lambda view: view["waiting_for"] == [1])
    match.act(0, "resign")
    result = match.until_status("finished")["result"]
    assert (result["ranks"], result["bot_played_for"]) == ([2, 1], [0])


def test_players_cannot_use_up_the_apps_edits(app, shared, monkeypatch):
    match, runtime = app.create(), shared.house.runtime
    monkeypatch.setattr(transaction, "MAX_EDITS_BY_PLAYERS", 0)
    monkeypatch.setattr(transaction, "MAX_EDITS", 1)

    def edit(viewer):
        transaction.run(runtime, match.id, lambda txn: txn.edit(commands.Rename(0), viewer))

    with pytest.raises(Refusal, match="has had its 0 edits"):
        edit(Viewer(0))
    edit(Viewer(owner=True))
    with pytest.raises(Refusal, match="has had its 1 edits"):
        edit(Viewer(owner=True))

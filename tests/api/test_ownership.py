"""What an app can do with its own matches and players."""

import json
from urllib.parse import quote

from tests.support.client import MAMIE, ok, refusal, wrong_fields
from tests.support.word_tables import hand_in, writing

ADA = {"name": "Ada Lovelace", "player_id": "users/17 é"}
PLAYER = f"/v1/players/{quote(ADA['player_id'], safe='')}"


def ids(page):
    return [each.get("id") or each["match_id"] for each in page.get("matches", page.get("turns"))]


def every_page(app, path, **params):
    page = ok(app.get(path, params=params))
    rest = every_page(app, path, **params | {"cursor": c}) if (c := page["next_cursor"]) else []
    return ids(page) + rest


def test_an_app_acts_for_a_person_and_not_for_a_bot(app):
    match = app.create(seats=[ADA, {"bot": "easy"}])
    actions, draw = f"{match.path}/actions", {"type": "draw"}
    assert refusal(app.post(actions, draw)) == (403, "forbidden")
    assert refusal(app.post(actions, draw, seat=1)) == (403, "forbidden")
    assert wrong_fields(app.post(actions, draw, seat=2)) == ["Parlour-Seat"]
    assert ok(app.post(actions, draw, seat=0))["you"] == 0


def test_a_new_token_ends_the_old_one_and_its_streams(app):
    match = app.create()
    with match.stream(0) as old, match.stream(1) as other:
        old.through(2), other.through(2)
        token = ok(app.post(f"{match.path}/seats/0/token"))["token"]
        assert old.next("end") == {"reason": "invalid_token"}
        assert other.next()["type"] == "token_reissued"
    assert refusal(match.send(0, {"type": "draw"})) == (401, "invalid_token")
    assert ok(app.get(match.path, token=token))["you"] == 0


def test_an_aborted_match_can_be_seen_but_not_played(app):
    match = writing(app)
    hand_in(match, {0: ["Mango"], 1: ["Melon"], 2: []})
    match.act(1, "challenge", entry="r1c1e1")
    view = ok(app.post(f"{match.path}/abort"))
    assert (view["status"], view["waiting_for"], view["deadline"]) == ("aborted", [], None)
    assert match.view(1)["legal_actions"] == []
    assert refusal(match.send(1, {"type": "pass"})) == (409, "match_over")
    assert refusal(app.post(f"{match.path}/abort")) == (409, "match_over")


def test_a_deleted_match_leaves_its_lists_its_code_and_its_streams(app):
    match = app.create(seats=[ADA, {"open": True}], listed=True)
    with match.stream(0) as stream:
        stream.next()
        ok(app.delete(match.path), 204)
        assert stream.next("end") == {"reason": "not_found"}
    join = {"code": match.created["join_code"], "name": "Bo"}
    for answer in (app.get(match.path), app.delete(match.path), app.post("/v1/joins", join)):
        assert refusal(answer) == (404, "not_found")
    assert every_page(app, "/v1/matches") == every_page(app, "/v1/lobby") == []


def test_erasing_a_player_reaches_every_match_its_past_and_its_export(app):
    ended, live = (app.create(seats=[ADA, {"name": "Bo"}]) for _ in range(2))
    ended.act(1, "resign")
    ok(app.delete(PLAYER), 204)
    shown = [ended.export(), ended.view(at=1), live.view(0), live.events()]
    shown.append(ok(app.get("/v1/matches")))
    assert "Lovelace" not in json.dumps(shown)
    assert "users/17" not in json.dumps(shown)
    assert [seat["name"] for seat in live.act(0, "draw")["seats"]] == [None, "Bo"]
    assert ids(ok(app.get(f"{PLAYER}/inbox"))) == []


def test_a_seat_with_no_player_id_can_be_erased_too(app):
    match = app.create()
    ok(app.delete(f"{match.path}/seats/1/player"), 204)
    assert [seat["name"] for seat in match.view()["seats"]] == ["Player 0", None]


def test_lists_are_paged_by_cursor_and_filtered(app):
    made = [app.create(game, [ADA, {"name": "Bo"}]) for game in ("macaryoshka", MAMIE) * 3]
    other = app.create()
    made[0].act(0, "resign")
    newest_first = [match.id for match in reversed(made)]
    assert every_page(app, "/v1/matches", limit=2) == [other.id, *newest_first]
    assert every_page(app, "/v1/matches", limit=2, game=MAMIE) == newest_first[::2]
    assert every_page(app, "/v1/matches", status="finished") == [made[0].id]
    filters = {"player_id": ADA["player_id"], "game": "macaryoshka", "status": "active"}
    assert every_page(app, "/v1/matches", limit=1, **filters) == [made[4].id, made[2].id]
    assert wrong_fields(app.get("/v1/matches?cursor=2")) == ["cursor"]


def test_the_inbox_holds_what_waits_for_a_player_most_urgent_first(app):
    def duo(seconds, first=0):
        options = {"turn_seconds": seconds, "first": first}
        return app.create(seats=[ADA, {"name": "Bo"}], options=options)

    untimed, slow, theirs, quick = duo(None), duo(9000), duo(500, first=1), duo(1000)
    words = app.create(MAMIE, [ADA, {"name": "Bo"}], options={"ready_seconds": 5000})
    inbox = f"{PLAYER}/inbox"
    assert every_page(app, inbox, limit=1) == [quick.id, words.id, slow.id, untimed.id]
    turn = ok(app.get(inbox, params={"game": MAMIE}))["turns"][0]
    assert (turn["seat"], turn["wanted"]) == (0, "start_round")
    assert turn["deadline"] == words.created["deadline"]

    quick.act(0, "place", colour="pink", area="A1")
    theirs.act(1, "place", colour="mint", area="A1")
    slow.act(1, "resign")
    assert every_page(app, inbox) == [theirs.id, words.id, untimed.id]

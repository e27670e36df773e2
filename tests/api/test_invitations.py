"""Invitations, rematches by consent, codes, latecomers, and how long a lobby waits."""

from functools import partial

import pytest

from tests.support.client import MAMIE, Client, Match, at_once, milliseconds, ok, people, refusal

ADA, BO, CY = ({"name": name, "player_id": name.lower()} for name in ("Ada", "Bo", "Cy"))
INVITED, OPEN = {"invited": True}, {"open": True}


def accept(match, seat, **more):
    return match.client.post(f"{match.path}/seats/{seat}/accept", **more)


def join(client, code, name="Eve", **more):
    return client.post("/v1/joins", {"code": code, "name": name}, **more)


def ended(app, seats=(ADA, BO), **fields):
    match = app.create(seats=list(seats), **fields)
    for seat in range(1, len(seats)):
        if match.tokens[seat]:
            match.act(seat, "resign")
    match.until_status("finished")
    return match


def again(match, seat, body=None, **more):
    return match.client.post(f"{match.path}/rematch", body, token=match.tokens[seat], **more)


def invited(view):
    return [seat["seat"] for seat in view["seats"] if seat["invited"]]


def test_no_clock_runs_until_everybody_has_accepted(app):
    seats, sandbox = [ADA, BO | INVITED, CY | INVITED], {"clock": "manual"}
    match = app.create(seats=seats, options={"turn_seconds": 60}, sandbox=sandbox)
    view = match.advance(600)
    assert (view["status"], view["deadline"], invited(view)) == ("waiting", None, [1, 2])
    assert [t["wanted"] for t in ok(app.get("/v1/players/bo/inbox"))["turns"]] == ["accept"]
    assert "Waiting for Bo and Cy to accept." in app.get(f"{match.path}?format=text").text
    assert refusal(app.post(f"{match.path}/start")) == (409, "cannot_start")
    assert refusal(join(app, view["join_code"])) == (409, "seat_taken")
    assert refusal(accept(match, 1, token=match.tokens[0])) == (403, "forbidden")
    assert refusal(accept(match, 3)) == (404, "not_found")

    assert invited(ok(accept(match, 1, token=match.tokens[1]))) == [2]
    assert ok(app.get("/v1/players/bo/inbox"))["turns"] == []
    view = ok(accept(match, 2))
    assert milliseconds(view["deadline"]) - milliseconds(view["server_time"]) == 60_000
    assert ok(accept(match, 2))["version"] == view["version"]
    ok(app.post(f"{match.path}/abort"))
    assert match.verified()["asked_invited"] == [1, 2]


def test_whoever_joins_by_code_is_not_host_over_an_invited_person(app):
    match = app.create(MAMIE, [ADA | INVITED, OPEN, OPEN])
    ok(accept(match, 0))
    joined = ok(join(app, match.created["join_code"]), 201)
    assert joined["host"] == 0
    assert refusal(app.delete(f"{match.path}/seats/0", token=joined["token"])) == (403, "forbidden")


def test_declining_or_being_erased_opens_the_seat(app):
    match = app.create(seats=[ADA, BO | INVITED, CY | INVITED])
    ok(app.delete(f"{match.path}/seats/1", token=match.tokens[1]), 204)
    ok(app.delete("/v1/players/cy"), 204)
    assert [seat["open"] for seat in match.view()["seats"]] == [False, True, True]
    assert "left the seat" in app.get(match.path, token=match.tokens[1]).json()["detail"]


def test_a_rematch_by_consent_waits_for_everybody(app):
    match = ended(app, rematch="all", options={"turn_seconds": 60}, metadata={"room": "1"})
    first = ok(again(match, 0, key="k"), 201)
    assert (first["status"], first["deadline"], invited(first)) == ("waiting", None, [1])
    assert invited(ok(again(match, 0), 201)) == [1]
    second = ok(again(match, 1), 201)
    assert (second["id"], second["status"], second["waiting_for"]) == (first["id"], "active", [1])
    assert ok(again(match, 0, key="k"), 201) == first
    view = Match(app, first).view()
    assert (view["rematch_rule"], view["metadata"]) == ("all", {"room": "1"})


def test_everybody_asking_at_once_starts_one_rematch(app):
    match = ended(app, (ADA, BO, CY), rematch="all")
    asked = at_once([partial(again, match, seat) for seat in range(3)])
    (view,) = {each["id"]: each for each in (ok(answer, 201) for answer in asked)}.values()
    assert Match(app, view).view()["status"] == "active"


def test_whoever_joins_a_rematch_never_shares_a_guest_with_an_earlier_joiner(app):
    match = app.create(MAMIE, [OPEN] * 3, rematch="all")
    match.tokens = [ok(join(app, match.created["join_code"], n), 201)["token"] for n in "ABC"]
    ok(app.post(f"{match.path}/abort"))
    new = Match(app, ok(again(match, 2), 201))
    ok(app.delete(f"{new.path}/seats/0", token=match.tokens[0]), 204)
    assert refusal(again(match, 0)) == (403, "forbidden")
    ok(join(app, new.created["join_code"], "D"), 201)
    assert [seat["name"] for seat in ok(again(match, 1), 201)["seats"]] == ["D", "B", "C"]


def test_new_options_from_a_seat_need_consent_and_from_the_app_do_not(app):
    match, options = ended(app, options={"hints": True}), {"options": {"turn_seconds": 5}}
    assert refusal(again(match, 0, {"options": {"mode": "yami"}}))[0] == 422
    view = ok(again(match, 0, options), 201)
    assert (invited(view), view["options"]["turn_seconds"], view["options"]["hints"]) == (
        [1],
        5,
        True,
    )
    assert refusal(again(match, 1, {"options": {"turn_seconds": 9}})) == (409, "stale_action")
    assert ok(again(match, 1, options), 201)["status"] == "active"
    assert ok(app.post(f"{ended(app).path}/rematch", options), 201)["status"] == "active"


def test_a_seat_cannot_force_a_rematch_that_is_off_or_after_an_abort_or_once_erased(app):
    assert refusal(again(ended(app, rematch="off"), 0)) == (403, "forbidden")
    aborted = app.create()
    ok(app.post(f"{aborted.path}/abort"))
    assert invited(ok(again(aborted, 0), 201)) == [1]
    match = ended(app, rematch="all")
    ok(app.delete("/v1/players/ada"), 204)
    assert refusal(again(match, 0)) == (403, "forbidden")
    assert [seat["open"] for seat in ok(again(match, 1), 201)["seats"]] == [True, False]


def test_asking_never_accepts_options_that_changed_and_a_deleted_offer_can_be_made_again(app):
    match = ended(app, rematch="all")
    offer = Match(app, ok(again(match, 0), 201))
    ok(app.patch(offer.path, {"options": {"turn_seconds": 1}}, token=match.tokens[0]))
    assert refusal(again(match, 1)) == (409, "stale_action")
    ok(app.delete(offer.path), 204)
    second = ok(again(match, 1), 201)
    assert (invited(second), second["options"]["turn_seconds"]) == ([0], None)


def test_no_rematch_starts_against_an_erased_player(app):
    match = ended(app)
    ok(app.delete("/v1/players/ada"), 204)
    view = ok(again(match, 1), 201)
    assert (view["status"], view["seats"][0]["open"]) == ("waiting", True)


def test_a_new_code_ends_the_old_one_and_keeps_the_kicked_out(app, api):
    match = app.create(MAMIE, [ADA, OPEN, OPEN])
    old = match.created["join_code"]
    guest = ok(join(api, old), 201)
    assert refusal(app.post(f"{match.path}/code", token=guest["token"])) == (403, "forbidden")
    ok(app.delete(f"{match.path}/seats/1?new_code=true", token=match.tokens[0]), 204)
    assert "removed" in app.get(match.path, token=guest["token"]).json()["detail"]
    second = match.view()["join_code"]
    third = ok(app.post(f"{match.path}/code", token=match.tokens[0]))["join_code"]
    for code in (old, second):
        assert (
            refusal(join(api, code)) == refusal(api.get(f"/v1/joins/{code}")) == (404, "not_found")
        )
    ok(join(api, third), 201)


def test_a_code_shows_what_it_joins_and_may_be_kept_for_the_app(app, api):
    code = app.create(MAMIE, [ADA, OPEN], options={"rounds": 2}, private=True).created["join_code"]
    shown = ok(api.get(f"/v1/joins/{code.lower()}"))
    assert (shown["game"], shown["options"]["rounds"], shown["has_room"]) == (MAMIE, 2, True)
    assert [(s["name"], s["player_id"]) for s in shown["seats"]] == [("Ada", None), (None, None)]

    code = app.create(seats=[ADA, OPEN], joins="app").created["join_code"]
    assert refusal(join(api, code)) == refusal(api.get(f"/v1/joins/{code}")) == (403, "forbidden")
    ok(join(app, code), 201)
    assert not ok(app.get(f"/v1/joins/{code}"))["has_room"]


@pytest.mark.parametrize("game", ["macaryoshka", MAMIE])
def test_a_latecomer_takes_a_bots_seat_and_a_kick_gives_it_back(app, api, game):
    seats = [ADA, {"bot": "easy", "name": "Robby"}]
    match = app.create(game, seats, late_joins=True, sandbox={"clock": "manual"})
    code = match.created["join_code"]
    late = ok(join(api, code), 201)
    assert (late["you"], late["seats"][1]["bot"], late["seats"][1]["name"]) == (1, None, "Eve")
    assert refusal(join(api, code)) == (409, "seat_taken")
    assert refusal(app.delete(f"{match.path}/seats/0")) == (409, "match_started")
    ok(app.delete(f"{match.path}/seats/1", token=match.tokens[0]), 204)
    assert (match.view()["seats"][1]["bot"], match.view()["seats"][1]["name"]) == ("easy", "Robby")
    assert refusal(api.get(match.path, token=late["token"])) == (401, "invalid_token")

    match.tokens[1] = ok(join(api, code), 201)["token"]
    match.act(1, "resign")
    result = match.until_status("finished")["result"]
    assert (result["ranks"], result["bot_played_for"]) == ([1, 2], [1])
    assert match.verified()["status"] == "finished"


def test_a_latecomers_turn_gets_a_clock_and_their_bots_has_none(house):
    app = Client(house.api().url, house.app_key())
    seats, options = [{"bot": "easy"}, ADA], {"turn_seconds": 60}
    match = app.create(seats=seats, options=options, late_joins=True)
    assert match.created["deadline"] is None
    late = ok(join(app, match.created["join_code"]), 201)
    assert late["deadline"] and late["legal_actions"]
    ok(app.delete(f"{match.path}/seats/0", token=late["token"]), 204)
    assert match.view()["deadline"] is None
    house.worker("bots")
    match.until(lambda view: view["waiting_for"] == [1])


def test_without_late_joins_a_bots_seat_is_not_for_taking(app):
    match = app.create(seats=[ADA, OPEN])
    ok(app.post(f"{match.path}/start", {"bots": "easy"}))
    assert refusal(join(app, match.created["join_code"])) == (409, "seat_taken")


def test_a_lobby_goes_when_its_time_is_up_however_busy_and_a_started_match_stays(app):
    fields = {"expires_in": 1000, "sandbox": {"clock": "manual"}}
    lobby, started = app.create(MAMIE, [ADA, OPEN, OPEN], **fields), app.create(**fields)
    view = lobby.advance(900)
    assert milliseconds(view["expires_at"]) - milliseconds(view["created_at"]) == 1_000_000
    ok(join(app, view["join_code"]), 201)
    lobby.advance(100)
    started.advance(5000)
    assert refusal(app.get(lobby.path)) == (404, "not_found")
    assert started.view()["expires_at"] is None


def test_an_erased_hosts_lobby_is_no_longer_listed(app):
    hosted = app.create(MAMIE, [ADA, *people(1), OPEN], listed=True)
    joined = app.create(MAMIE, [BO, ADA, OPEN], listed=True)
    ok(app.delete("/v1/players/ada"), 204)
    assert [each["id"] for each in ok(app.get("/v1/lobby"))["matches"]] == [joined.id]
    assert hosted.view()["status"] == "waiting"

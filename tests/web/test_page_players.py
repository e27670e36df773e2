"""A guest as a player: a second device, invitations, quick play, ratings and tournaments."""

import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.client import ok
from tests.support.entrance_page import client_of, invite, is_seated, resign, set_up


def new_player(api, name):
    return api.bearing(ok(api.post("/v1/players", {"name": name}), 201)["token"])


def test_matches_and_invitations_follow_a_player_to_a_second_device(visitor, api):
    desk, phone, basile = visitor(), visitor(size=SMALL_PHONE), new_player(api, "Basile")
    code = invite(desk, "Ada").split("/")[-2]
    ok(basile.post("/v1/joins", {"code": code}), 201)
    desk.open().link("Your record and devices").click()
    desk.press("Make a link")
    link = desk.field("Link for your other device").input_value()
    desk.check_screen(desk.button("Copy"))

    expect(phone.open(link).find("h1")).to_have_text("Play here as Ada?")
    phone.check_screen(phone.button("Yes, that’s me"))
    phone.press("Yes, that’s me")
    phone.find(".needs-you a", has_text="With Basile").click()
    phone.is_told("Your turn")
    resign(phone)
    expect(phone.open(link).find("h1")).to_contain_text("This link no longer works.")

    expect(phone.open().find(".held .tag")).to_have_text(["Lost"])
    seats = [{"name": "Basile"}, {"handle": phone.stored("player")["handle"]}]
    basile.create(seats=seats)
    phone.find(".needs-you a", has_text="Invitation").click()
    phone.check_screen(phone.button("Accept"))
    phone.press("Accept")
    phone.is_told("Waiting for Basile")

    set_up(desk, "Ada", "Basile")
    desk.press("Play")
    expect(desk.find(".lobby .lead")).to_have_text("Waiting for Basile to accept")
    ok(basile.post(f"/v1/matches/{desk.match_id}/seats/1/accept"))
    desk.is_told("Your turn")

    desk.open("/#/me").press("Sign out")
    expect(desk.find(".devices")).to_have_count(0)
    expect(phone.open().button("Play")).to_be_visible()
    expect(phone.find(".held")).to_have_count(0)
    client = client_of(desk, api)
    desk.unfold("Forget me")
    desk.press("Yes, erase everything")
    expect(desk.button("Play")).to_be_visible()
    assert client.get("/v1/players/me").status_code == 401


def test_quick_play_pairs_two_people_and_rates_them_or_gives_a_bot(visitor, api):
    ada, basile = visitor(size=SMALL_PHONE), visitor()
    ada.open().link("Quick play").click()
    expect(ada.find("h1")).to_have_text("Quick play")
    ada.field("Your name").fill("Quick Ada")
    ada.check_screen(ada.button("Find an opponent"))
    with ada.page.expect_response("**/v1/seeks") as sought:
        ada.press("Find an opponent")
    ada.check_screen(ada.button("Cancel"))
    ada.link("Parlour").click()
    left = client_of(ada, api).get(f"/v1/seeks/{sought.value.json()['id']}?wait=50")
    assert ok(left)["status"] == "cancelled"

    ada.open("/#/quick").press("Find an opponent")
    expect(ada.button("Cancel")).to_be_visible()
    ada.page.reload()
    basile.open("/#/quick").field("Your name").fill("Quick Basile")
    basile.press("Find an opponent")
    assert ada.match_id == basile.match_id
    resign(basile)
    expect(ada.find(".rating")).to_have_text(re.compile(r"Your rating is now 1\d{3} \(\+\d+\)\."))
    rating = ok(client_of(ada, api).get("/v1/players/me"))["ratings"][0]["rating"]
    ada.open("/#/me").link("Macaryoshka · Duo").click()
    expect(ada.find(".ranking .own")).to_contain_text(f"Quick Ada you{rating}?1")
    ada.check_screen(ada.link("Play a rated match"))

    ada.link("Play a rated match").click()
    ada.press("Find an opponent")
    ada.press("Play a bot instead")
    expect(ada.find(".nameplate", has_text="Medium bot")).to_be_visible()


def test_a_tournament_is_held_entered_played_and_won(visitor):
    ada, basile = visitor(size=SMALL_PHONE), visitor()
    ada.open().link("Tournaments").click()
    ada.check_screen(ada.link("Hold a tournament"))
    ada.link("Hold a tournament").click()
    ada.field("Name of the tournament").fill("<b>Winter cup")
    ada.field("Your name").fill("Ada")
    ada.field("Number of rounds").select_option("2")
    ada.unfold("Options")
    ada.field("Time for a turn").select_option("300")
    ada.check_screen(ada.button("Open the entries"))
    ada.press("Open the entries")
    ada.press("Start the tournament")
    expect(ada.find(".notice")).to_contain_text("too few entrants")
    ada.press("Dismiss")

    basile.open(ada.field("Invitation link").input_value()).field("Your name").fill("Basile")
    basile.press("Enter")
    expect(basile.find(".ranking bdi")).to_have_text(["Ada", "Basile"])
    expect(basile.button("Start the tournament")).to_have_count(0)
    ada.check_screen(ada.button("Start the tournament"))
    ada.press("Start the tournament")

    is_seated(basile, "Basile")
    is_seated(ada, "Ada")
    ada.page.go_back()
    ada.check_screen(ada.link("Go to your table"))
    resign(basile)
    expect(basile.find(".offer p")).to_have_text("Round 2 has begun.")
    is_seated(ada, "Ada")
    basile.link("Go to your table").click()
    resign(basile)
    for each in (ada, basile):
        each.link("Back to the tournament").click()
        expect(each.find(".situation")).to_have_text("Ada wins")
    expect(basile.find(".ranking tbody tr")).to_have_text(["1Ada20", "2Basile you04"])
    expect(basile.find("h2")).to_have_text(["Round 2 of 2", "Round 1 of 2"])

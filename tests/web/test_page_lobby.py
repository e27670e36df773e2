"""Getting to a table: creating, inviting, joining, leaving, and the app key."""

import re

import segno
from playwright.sync_api import expect

from tests.support.browser import PARTY_HOST, SMALL_PHONE
from tests.support.client import MAMIE, ok
from tests.support.entrance_page import invite, is_seated, join, set_up, sit_down

MARKUP = "<img src=x onerror=alert(1)>"
FRIEND, OPEN = "A friend, by link", {"open": True}
FAIR = {"umpire": "server", "hearing": True, "repeat_letters": False, "host_controls": True}
FAIR |= {"people_start": True}


def dark_squares(page):
    drawn = page.find(".qr path[d^=M]").get_attribute("d")
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)\.5h(\d+)", drawn))
    return {(x + step, y) for x, y, length in runs for step in range(length)}


def test_friends_join_a_fair_word_game_by_link_and_it_starts_with_those_present(visitor, api):
    ada, basile, chloe = visitor(), visitor(size=SMALL_PHONE), visitor()
    set_up(ada, "Ada", FRIEND, FRIEND, FRIEND, word_game=True)
    ada.unfold("Options")
    ada.field("Rounds").select_option("2")
    ada.check_screen(ada.button("Play"))
    ada.press("Play")
    link, code = ada.field("Invitation link").input_value(), ada.find(".code").inner_text()[-7:]
    expect(ada.find(".invitation")).to_contain_text("This link works only on this computer")

    join(chloe, link, "Chloé")
    expect(basile.open(link).find("h1")).to_have_text("Ada invites you to Mamie Moule Maki")
    basile.check_screen(basile.button("Take a seat"))
    sit_down(basile, MARKUP)
    expect(ada.find(".seats bdi")).to_have_text(["Ada", "Chloé", MARKUP])
    expect(basile.find(".seats li", has_text="host")).to_contain_text("Ada")
    expect(basile.find(".options summary")).to_contain_text("2 rounds · 2 minutes to write")
    expect(basile.button("Start with those here")).to_have_count(0)
    assert basile.fits

    ada.press("Remove Chloé")
    expect(chloe.find("h1")).to_have_text("You no longer have a seat at this table.")
    expect(ada.find(".seats bdi")).to_have_text(["Ada", MARKUP])
    ada.press("Start with those here")
    expect(basile.find(".player").nth(1)).to_contain_text(f"{MARKUP}you")
    basile.is_told("Waiting for Ada")
    view = ok(api.get(f"/v1/matches/{ada.match_id}"))
    assert (view["game"], view["options"]["rounds"], len(view["seats"])) == (MAMIE, 2, 2)
    assert view["late_joins"] and view["options"].items() >= FAIR.items()

    chloe.link("Just watch").click()
    expect(chloe.find("h1")).to_contain_text("watching")
    secrets = code, basile.stored("seats")[0]["token"], basile.stored("player")["token"]
    # The code goes only to the route that says what it leads to.
    asked = [url for url in basile.requests if not url.endswith(f"/v1/joins/{code}")]
    assert not [url for url in asked for secret in secrets if secret in url]
    expect(ada.find("main img")).to_have_count(0)


def test_at_a_party_every_way_of_passing_the_invitation_on_leads_to_one_seat(visitor, shared, api):
    party = shared.urls[0].replace("127.0.0.1", PARTY_HOST)
    ada, basile = visitor(size=SMALL_PHONE), visitor(party, size=SMALL_PHONE)
    told = {"open_mode": True, "has_database": True, "party_url": party}
    ada.page.route("**/v1/service", lambda route: route.fulfill(json=told))
    set_up(ada, "Ada", FRIEND, FRIEND)
    ada.unfold("Options")
    ada.field("Mode").select_option(label="Yami-kawaii")
    ada.press("Remove seat 3")
    expect(ada.find(".caution")).to_have_text("Mode: Yami-kawaii no longer fits, so it is now Duo.")
    ada.press("+ Add a seat")
    ada.press("Play")
    link = ada.field("Invitation link").input_value()
    assert link.startswith(f"{party}/#/join/")
    squares = segno.make_qr(link, encoding="utf-8").matrix
    assert dark_squares(ada) == {
        (x, y) for y, row in enumerate(squares) for x, is_dark in enumerate(row) if is_dark
    }
    address_bar, code = ada.page.url, link.split("/")[-2]

    for own in (link.removeprefix(party), f"/#/join/{code.lower()}"):
        expect(ada.open(own).find("h1")).to_have_text("You already have a seat")
        ada.link("Back to your seat").click()
        is_seated(ada, "Ada")

    invited = "Ada invites you to Macaryoshka"
    expect(basile.open(f"{link}).").find("h1")).to_have_text(invited)
    assert not basile.page.evaluate("isSecureContext")
    basile.open().field("Got a code or a link?").fill(f"Come and play: {link}.")
    basile.press("Join")
    expect(basile.find("h1")).to_have_text(invited)
    sit_down(basile.open(address_bar.removeprefix(ada.url)), "Basile")
    basile.press("Copy")
    expect(basile.button("Copied")).to_be_visible()

    expect(ada.find(".seats bdi")).to_have_text(["Ada", "Basile"])
    expect(ada.find(".caution")).to_have_text("With 2 players, Yami-kawaii becomes Duo.")
    ada.check_screen(ada.button("Start with those here"))
    ada.press("Start with those here")
    ada.is_told("Your turn")
    assert ada.page.url.endswith(f"#/match/{ada.match_id}")


def test_a_reload_while_joining_finds_the_same_seat_though_the_match_has_begun(visitor, api):
    match = api.create(seats=[{"name": "Ada"}, OPEN])
    basile = visitor().open(f"/#/join/{match.created['join_code']}")
    unanswered = []
    basile.page.route("**/v1/joins", lambda route: unanswered.append(route.fetch()), times=1)
    basile.field("Your name").fill("Basile")
    basile.press("Take a seat")
    while not unanswered:
        basile.page.wait_for_timeout(20)
    assert match.view()["status"] == "active"
    basile.page.reload()
    is_seated(basile, "Basile")
    assert api.get(match.path, token=basile.stored("seats")[0]["token"]).json()["you"] == 1


def test_a_retried_kick_spares_the_next_guest_and_a_double_click_presses_once(visitor, api):
    ada = visitor()
    set_up(ada, "Ada", FRIEND, FRIEND)
    ada.button("Play").click()
    # The second half of a double click, wherever the lobby has put its button.
    ada.button("Easy").hover()
    ada.page.mouse.down(click_count=2)
    ada.page.mouse.up(click_count=2)
    code = ada.find(".code").inner_text()[-7:]
    ok(api.post("/v1/joins", {"code": code, "name": "Basile"}), 201)

    def lose_the_answer(route):
        route.fetch()
        ok(api.post("/v1/joins", {"code": code, "name": "Chloé"}), 201)
        route.abort()

    ada.page.route("**/seats/1", lose_the_answer, times=1)
    with ada.page.expect_response("**/seats/1") as retried:
        ada.press("Remove Basile")
    assert retried.value.status == 204
    expect(ada.find(".seats bdi")).to_have_text(["Ada", "Chloé"])
    view = ok(api.get(f"/v1/matches/{ada.match_id}"))
    assert [seat["name"] for seat in view["seats"]] == ["Ada", "Chloé", None]


def test_whoever_has_sat_longest_takes_over_and_fills_the_table_with_bots(visitor, api):
    match = api.create(seats=[{"name": "Ada"}, OPEN, OPEN])
    ada, basile = visitor().sit(match, 0), visitor().open()
    basile.field("Got a code or a link?").fill("-".join(match.created["join_code"].lower()))
    basile.press("Join")
    expect(basile.find("h1")).to_contain_text("Ada invites you")
    sit_down(basile, "Basile")

    ada.press("Leave the table")
    expect(ada.button("Play")).to_be_visible()
    expect(ada.find(".held")).to_have_count(0)
    ok(api.post("/v1/joins", {"code": match.created["join_code"], "name": "Chloé"}), 201)
    expect(basile.find(".seats bdi")).to_have_text(["Chloé", "Basile"])
    basile.press("Easy")
    expect(basile.find(".match .nameplate bdi")).to_have_text(["Chloé", "Basile", "Easy bot"])


def test_two_tabs_of_one_browser_keep_their_own_seats(visitor):
    both = visitor()
    link = invite(both, "Ada")
    first, both.page = both.page, both.context.new_page()
    both.open(link).press("Seat somebody else on this device")
    sit_down(both, "Basile")
    first.reload()
    expect(first.locator(".nameplate", has_text="Ada")).to_contain_text("you")


def test_a_player_is_a_plain_guest_at_another_apps_match_and_may_come_late(visitor, app):
    seats = [{"name": "Ada"}, {"bot": "easy"}]
    match = app.create(MAMIE, seats, late_joins=True, sandbox={})
    ada = visitor().sit(match, 0)
    ada.unfold("Invite a latecomer")
    basile = visitor().open(ada.field("Invitation link").input_value())
    expect(basile.find(".caution")).to_have_text("It has begun. You will take over from a bot.")
    sit_down(basile, "Basile")
    assert basile.stored("player") and match.view()["seats"][1]["handle"] is None


def test_a_wrong_code_and_a_missing_match_are_explained(visitor):
    chloe = visitor(locale="fr", size=SMALL_PHONE).open("/#/join/AAAAAAA")
    expect(chloe.find("h1")).to_contain_text("Aucune partie n’attend sous ce code.")
    expect(chloe.field("Votre nom")).to_have_count(0)
    chloe.check_screen(chloe.button("Rejoindre"))
    chloe.open("/#/match/nothing")
    expect(chloe.find("h1")).to_contain_text("Cette partie est introuvable.")


def test_outside_open_mode_a_key_is_asked_for_and_kept_for_the_tab_alone(visitor, shared, house):
    stores = {name: shared.house.settings[name] for name in ("redis_url", "database_url")}
    server, key = house.api(open_mode=False, **stores), shared.house.app_key()
    ada, basile = visitor(server.url), visitor(server.url)
    set_up(ada, "Ada", FRIEND)
    expect(ada.link("Quick play")).to_have_count(0)
    ada.field("App key").fill("wrong")
    ada.press("Play")
    expect(ada.find(".notice")).to_contain_text("not one of this server’s app keys")

    ada.field("App key").fill(key)
    ada.press("Play")
    join(basile, ada.field("Invitation link").input_value(), "Basile")
    ada.is_told("Your turn")
    assert key in ada.page.evaluate("JSON.stringify(sessionStorage)")
    assert key not in str(ada.context.storage_state())

    ada.page = ada.context.new_page()
    ada.open().find(".held").get_by_role("link", name="Macaryoshka").click()
    ada.is_told("Your turn")

"""Getting to a table: creating, inviting, joining, leaving, and the app key."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.client import MAMIE, ok

MARKUP = "<img src=x onerror=alert(1)>"


def join(guest, link, name):
    guest.open(link).field("Your name").fill(name)
    guest.press("Take a seat")
    expect(guest.find(".nameplate", has_text=name)).to_contain_text("you")


def test_friends_join_by_link_and_the_match_starts_with_those_present(visitor, api):
    ada, basile, chloe = visitor().open(), visitor(size=PHONE), visitor()
    ada.field("Your name").fill("Ada")
    ada.field("Seat 2").select_option(label="A friend, by link")
    ada.page.get_by_text("One letter, eight categories").click()
    ada.press("+ Add a seat")
    ada.press("+ Add a seat")
    ada.field("Rounds").select_option("2")
    ada.press("Play")
    link, code = ada.field("Invitation link").input_value(), ada.find(".code").inner_text()[-7:]

    join(chloe, link, "Chloé")
    join(basile, link, MARKUP)
    expect(ada.find(".seats bdi")).to_have_text(["Ada", "Chloé", MARKUP])
    expect(basile.button("Start with those here")).to_have_count(0)
    assert basile.fits

    ada.press("Remove Chloé")
    expect(chloe.find("h1")).to_have_text("You no longer have a seat at this table.")
    ada.press("Start with those here")
    expect(basile.find(".player").nth(1)).to_contain_text(f"{MARKUP}you")
    basile.is_told("Waiting for Ada")
    view = ok(api.get(f"/v1/matches/{ada.match_id}"))
    assert (view["game"], view["options"]["rounds"], len(view["seats"])) == (MAMIE, 2, 2)

    chloe.page.get_by_role("link", name="Just watch").click()
    expect(chloe.find("h1")).to_contain_text("watching")
    token = basile.page.evaluate("JSON.parse(localStorage['parlour.seats'])[0].token")
    assert not [url for url in basile.requests if code in url or token in url]
    expect(ada.find("main img")).to_have_count(0)


def test_whoever_has_sat_longest_takes_over_and_fills_the_table_with_bots(visitor, api):
    match = api.create(seats=[{"name": "Ada"}, {"open": True}, {"open": True}])
    ada, basile = visitor().sit(match, 0), visitor().open()
    basile.field("Got a join code?").fill("-".join(match.created["join_code"].lower()))
    basile.press("Join")
    join(basile, basile.page.url, "Basile")

    ada.press("Leave the table")
    expect(ada.button("Play")).to_be_visible()
    expect(ada.find(".held")).to_have_count(0)
    ok(api.post("/v1/joins", {"code": match.created["join_code"], "name": "Chloé"}), 201)
    expect(basile.find(".seats bdi")).to_have_text(["Chloé", "Basile"])
    basile.press("Easy")
    expect(basile.find(".player bdi")).to_have_text(["Chloé", "Basile", "Easy bot"])


def test_two_tabs_of_one_browser_keep_their_own_seats(visitor, api):
    match = api.create(seats=[{"open": True}, {"open": True}])
    link = f"/#/join/{match.created['join_code']}"
    both = visitor()
    join(both, link, "Ada")
    first, both.page = both.page, both.context.new_page()
    join(both, link, "Basile")
    first.reload()
    expect(first.locator(".nameplate", has_text="Ada")).to_contain_text("you")


def test_a_wrong_code_and_a_missing_match_are_explained(visitor):
    chloe = visitor(locale="fr").open("/#/join/AAAAAAA")
    chloe.field("Votre nom").fill("Chloé")
    chloe.press("Prendre place")
    expect(chloe.find(".notice")).to_contain_text("Aucune partie n’attend sous ce code.")
    chloe.open("/#/match/nothing")
    expect(chloe.find("h1")).to_contain_text("Cette partie est introuvable.")


def test_outside_open_mode_a_key_is_asked_for_and_kept_for_the_tab_alone(visitor, shared, house):
    server = house.api(open_mode=False, redis_url=shared.house.settings["redis_url"])
    key = shared.house.app_key()
    ada = visitor(server.url).open()
    ada.field("Your name").fill("Ada")
    ada.press("Play")
    ada.field("App key").fill("wrong")
    ada.press("Play")
    expect(ada.find(".notice")).to_contain_text("not one of this server’s app keys")

    ada.field("App key").fill(key)
    ada.press("Play")
    ada.is_told("Your turn")
    assert key in ada.page.evaluate("JSON.stringify(sessionStorage)")
    assert key not in str(ada.context.storage_state())

    ada.page = ada.context.new_page()
    ada.open().find(".held").get_by_role("link", name="Macaryoshka").click()
    ada.is_told("Your turn")

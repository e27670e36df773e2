"""Home's list of matches, decks, chat and the rematch."""

import json

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.client import ok
from tests.support.entrance_page import WORD_GAME, invite, join, resign, set_up

ADA = {"name": "Ada"}


def test_home_outlasts_an_outage_and_lists_every_stored_seat_by_what_it_needs(visitor, api):
    def against(name, **more):
        return api.create(seats=[ADA, {"name": name}], **more)

    oldest, theirs = against("Basile"), against("Chloé", options={"first": 1})
    won = [against(f"Loser {number}") for number in range(5)]
    for match in won:
        match.act(1, "resign")
    with_bots = [api.create(seats=[ADA, {"bot": "easy"}]) for _ in range(3)]
    # As release 1.0's page stored them, with one that has since expired and one damaged.
    held = [
        {name: match.created[name] for name in ("id", "game", "created_at")}
        | {"token": match.tokens[0]}
        for match in (*with_bots, *won, theirs, oldest)
    ]
    held.append(held[0] | {"id": "0" * 24})
    held.append(held[0] | {"id": "1" * 24})
    ada, damaged = visitor(size=SMALL_PHONE), {"code": "match_damaged", "status": 409}
    ada.context.route(f"**/{'1' * 24}", lambda route: route.fulfill(status=409, json=damaged))
    ada.context.add_init_script(f"localStorage['parlour.seats'] ??= {json.dumps(json.dumps(held))}")
    ada.page.route("**/v1/**", lambda route: route.abort())
    expect(ada.open().find(".connection")).to_contain_text("Trying again")
    ada.page.unroute("**/v1/**")

    expect(ada.find(".needs-you li")).to_contain_text(["Basile", "Easy bot", "Easy bot"])
    expect(ada.find(".needs-you li")).to_have_count(3)
    others = ada.find(".held:not(.needs-you)")
    expect(others.locator(".tag")).to_have_text(["Your turn", "Chloé to play", *["Won"] * 3])
    ada.check_screen(ada.button("Play"))
    expect(ada.find(".needs-you .tag").first).to_be_in_viewport()
    ada.press("Show all")
    expect(others.locator("li")).to_have_count(7)
    assert len(ada.stored("seats")) == 11
    ada.find(".needs-you a").first.click()
    ada.is_told("Your turn")


def test_home_leads_to_any_bot_of_the_ladder_and_to_the_daily_puzzle(visitor, api):
    ada, ladder = visitor(size=SMALL_PHONE), ok(api.get("/v1/games"))["games"][0]["ladder"]
    set_up(ada, "Ada", f"Level 3 bot ({ladder[2]['rating']})")
    expect(ada.field("Seat 2").locator("option")).to_have_count(1 + len(ladder))
    ada.press("Play")
    expect(ada.find(".match .nameplate bdi")).to_have_text(["Ada", "Level 3 bot"])
    assert ok(api.get(f"/v1/matches/{ada.match_id}"))["seats"][1]["bot"] == ladder[2]["level"]
    ada.open().page.get_by_text(WORD_GAME).click()
    expect(ada.field("Seat 2")).to_have_value("easy")

    with ada.page.expect_response("**/v1/puzzles/daily") as daily:
        ada.link("Daily puzzle").click()
    ada.check_screen(ada.button("Try it"))
    ada.press("Try it")
    ada.is_told("Your turn")
    attempt = ok(api.get(f"/v1/matches/{ada.match_id}"))
    assert attempt["puzzle"]["id"] == daily.value.json()["id"]


def test_a_pasted_or_uploaded_deck_shows_its_notices_and_is_played(visitor, api):
    ada, topics = visitor(size=SMALL_PHONE), [f"Thing <b>{n}" for n in range(19)]
    set_up(ada, "Ada", "A friend, by link", word_game=True)
    ada.unfold("Options")
    ada.link("Use your own cards").click()
    ada.field("Categories").fill("A soup\nA river")
    ada.press("Make the deck")
    expect(ada.find(".caution")).to_contain_text("That cannot be made into a deck")
    ada.check_screen(ada.button("Make the deck"))
    ada.field("Categories").fill("\n".join(topics[:16]))
    ada.press("Make the deck")
    expect(ada.find(".lead")).to_contain_text("2 cards")

    ada.page.reload()
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": "\n".join(topics).encode("utf-16")}
    ada.field("Or a file").set_input_files(file)
    ada.field("Name").fill("Noël & co")
    with ada.page.expect_response("**/v1/decks?*") as uploaded:
        ada.press("Make the deck")
    deck = uploaded.value.json()
    assert deck["notices"]
    expect(ada.find(".caution li")).to_have_text(deck["notices"])
    ada.link("Play with these cards").click()
    expect(ada.find(".options summary")).to_contain_text("Noël & co · 2 rounds")
    ada.field("Your name").fill("Ada")
    ada.press("Play")
    assert ok(api.get(f"/v1/matches/{ada.match_id}"))["options"]["deck"] == deck["id"]


def test_an_app_can_allow_only_set_phrases_and_delete_a_message(visitor, app):
    ok(app.put("/v1/chat/phrases", {"phrases": ["Good luck!", "Well played!"]}))
    match = app.create(chat=True)
    ada = visitor(size=SMALL_PHONE)
    # The latest message then stays on show for as long as the test takes.
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(3600)
    ada.sit(match, 0).press("Good luck!")
    expect(ada.find(".chat .log p")).to_have_text(["Player 0 Good luck!"])
    expect(ada.field("Message")).to_have_count(0)

    ada.page.evaluate("scrollTo(0, 0)")
    said = app.post(f"{match.path}/messages", {"text": "Well played!"}, token=match.tokens[1])
    expect(ada.find(".latest-message")).to_have_text("Player 1 Well played!")
    expect(ada.find(".latest-message")).to_be_in_viewport()
    ok(app.delete(f"{match.path}/messages/{ok(said, 201)['id']}"), 204)
    expect(ada.find(".chat .log p")).to_have_text(["Player 0 Good luck!"])
    expect(ada.find(".latest-message")).to_have_count(0)


def test_with_no_database_friends_chat_and_a_rematch_waits_for_both(visitor, shared, house, api):
    server = house.api(redis_url=shared.house.settings["redis_url"])
    ada, basile = visitor(server.url), visitor(server.url, size=SMALL_PHONE)
    link = invite(ada, "Ada")
    ada.field("Message").fill("<i>Hurry up")
    ada.press("Send")
    expect(ada.field("Message")).to_have_value("")
    join(basile, link, "Basile")
    expect(basile.find(".chat .log p")).to_have_text(["Ada <i>Hurry up"])
    resign(ada)
    basile.field("Message").fill("Thanks!")
    basile.press("Send")
    expect(ada.find(".chat .log p")).to_have_text(["Ada <i>Hurry up", "Basile Thanks!"])

    first = ada.match_id
    basile.press("Replay and review")
    ada.press("Rematch")
    expect(ada.find(".lobby .lead")).to_have_text("Waiting for Basile to accept")
    expect(basile.find(".offer p")).to_have_text("Ada wants a rematch.")
    expect(basile.button("Next step")).to_be_visible()
    basile.check_screen(basile.button("Accept"))
    waiting = ok(api.get(f"/v1/matches/{ada.match_id}"))
    assert (waiting["status"], waiting["rematch_of"]) == ("waiting", first)
    basile.press("Accept")
    basile.is_told("Your turn")

    resign(basile)
    basile.press("Rematch")
    ada.press("Decline")
    expect(ada.find(".offer")).to_have_count(0)
    expect(basile.find(".lobby .lead")).to_contain_text("Somebody has declined.")
    expect(ada.open().find(".held li")).to_have_count(2)
    expect(ada.link("Quick play")).to_have_count(0)

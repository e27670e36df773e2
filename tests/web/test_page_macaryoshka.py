"""Macaryoshka, played in browsers."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.client import Match, ok
from tests.support.macaryoshka_page import tap

SEEDED = {"seed": "page"}


def lit(player):
    return set(player.find(".area.lit").evaluate_all("all => all.map((a) => a.dataset.area)"))


def test_a_newcomer_plays_a_bot_to_the_end_by_keyboard_alone(visitor, api):
    ada = visitor().open()
    keys = ada.page.keyboard
    ada.field("Your name").focus()
    keys.type("Ada")
    keys.press("Enter")
    ada.is_told("Your turn")
    token = ada.page.evaluate("JSON.parse(localStorage['parlour.seats'])[0].token")
    match = Match(api, {"id": ada.match_id, "tokens": [token, None]})
    keys.press("Tab")
    expect(ada.area("A1")).to_be_focused()
    grid = ["A1", "A2", "B1", "B2", "A3", "A4", "B3", "B4", "C1", "C2", "D1", "D2"]
    grid += ["C3", "C4", "D3", "D4"]

    while (view := match.until(lambda v: v["legal_actions"] or v["result"], 0))["legal_actions"]:
        ada.has_seen(view["version"])
        action = next((a for a in view["legal_actions"] if a["type"] != "draw"), None)
        if action is None:
            keys.press("Tab")
            expect(ada.button("Draw")).to_be_focused()
        elif action["type"] == "nest":
            expect(ada.find(".nest").first).to_be_focused()
        else:
            here = grid.index(ada.find(":focus").get_attribute("data-area"))
            there = grid.index(action["area"])
            down, right = there // 4 - here // 4, there % 4 - here % 4
            for key, times in (("Down", down), ("Up", -down), ("Right", right), ("Left", -right)):
                for _ in range(times):
                    keys.press(f"Arrow{key}")
        keys.press("Enter")
        match.until(lambda later, since=view["version"]: later["version"] > since)

    ada.is_told("You win!" if view["result"]["winners"] == [0] else "Medium bot wins")
    expect(ada.find(".ending tbody tr")).to_have_count(2)


def test_three_browsers_share_a_table_and_only_legal_areas_are_lit(visitor, api):
    match = api.create(seats=3, sandbox=SEEDED)
    players = [visitor(size=PHONE).sit(match, seat) for seat in range(3)]

    for _ in range(10):
        (seat,) = match.view()["waiting_for"]
        view, mover, other = match.view(seat), players[seat], players[seat - 1]
        action = view["legal_actions"][-1]
        for player in (mover, other):
            player.has_seen(view["version"])
        assert lit(mover) == {a["area"] for a in view["legal_actions"] if a["type"] == "place"}
        assert lit(other) == set()
        tap(mover, action)
        if action["type"] == "place":
            said = re.compile(f"{action['colour']}.*last move|holding.*last move")
            expect(other.area(action["area"])).to_have_accessible_name(said)
        match.until(lambda later, since=view["version"]: later["version"] > since)

    (winner,) = match.play_out()["result"]["winners"]
    players[winner].is_told("You win!")
    players[winner - 1].is_told(f"Player {winner} wins")
    assert players[0].fits

    players[0].press("Rematch")
    players[1].press("Join the rematch")
    players[1].is_told("Your turn")
    players[0].is_told("Waiting for Player 1")
    assert players[0].match_id == players[1].match_id == match.view()["rematch"]


def test_the_mover_chooses_what_a_medium_swallows(visitor, api):
    match = api.create(sandbox={"draws": ["pink", "mint", "lemon", "pink"]})
    for seat, colour in ((0, "pink"), (1, "mint"), (0, "lemon")):
        match.act(seat, "draw")
        match.act(seat, "place", colour=colour, area="C2")
    basile = visitor().sit(match, 1)
    basile.press("Draw")
    expect(basile.find(".pieces")).to_have_accessible_name("Drawn")
    tap(basile, {"type": "place", "colour": "pink", "area": "C2"})

    basile.is_told("C2 grows a pink medium")
    expect(basile.find(".nest")).to_have_count(len(match.view(1)["legal_actions"]))
    basile.press("mint and lemon")
    expect(basile.area("C2")).to_have_accessible_name(
        "C2, a pink medium holding mint and lemon, last move"
    )
    assert match.view()["state"]["mediums"]["C2"]["holds"] == ["mint", "lemon"]


def test_a_hint_shows_the_servers_best_move_and_goes_once_it_is_played(visitor, api):
    match = api.create(seats=3, sandbox=SEEDED)
    ada = visitor(locale="fr").sit(match, 0)
    ada.press("Conseil")
    expect(ada.find(".hint button")).to_have_count(3)
    hint = ok(api.get(f"{match.path}/hints/{match.view()['version']}", token=match.tokens[0]))
    best = hint["moves"][0]["action"]
    expect(ada.find(".hinted")).to_have_attribute("data-area", best["area"])

    ada.find(".hinted").click()
    expect(ada.find(".hint button")).to_have_count(0)
    placed = [event for event in match.events() if event["type"] == "placed"][-1]
    assert (placed["colour"], placed["area"]) == (best["colour"], best["area"])


def test_a_slow_double_click_moves_once_and_the_rivals_answer_is_marked(visitor, api):
    match = api.create(sandbox=SEEDED)
    ada = visitor(reduced_motion="no-preference").sit(match, 0)
    ada.area("A1").click()
    ada.is_told("Waiting for Player 1")
    ada.has_seen(match.act(1, "place", colour="mint", area="D4")["version"])
    expect(ada.area("D4").locator(".last")).to_be_visible()
    expect(ada.find(".recent")).to_have_count(1)

    ada.page.mouse.down(click_count=2)
    ada.page.mouse.up(click_count=2)
    ada.area("B1").click()
    ada.is_told("Waiting for Player 1")
    assert match.view()["state"]["smalls"]["A1"] == ["pink", None, None, None]

    piece = ada.area("B1").locator(".macaron")
    expect(piece).to_have_css("animation-name", "drop")
    ada.page.emulate_media(reduced_motion="reduce")
    expect(piece).to_have_css("animation-name", "none")


def test_a_spectator_steps_through_a_finished_match(visitor, api):
    match = api.create(sandbox=SEEDED)
    for seat, colour, area in ((0, "pink", "A1"), (1, "mint", "D4"), (0, "pink", "B2")):
        match.act(seat, "place", colour=colour, area=area)
    watcher, basile = visitor().open(f"/#/watch/{match.id}"), visitor().sit(match, 1)
    watcher.is_told("Waiting for Player 1")
    basile.page.get_by_text("Resign", exact=True).click()
    basile.press("Yes, resign")
    watcher.is_told("Player 0 wins")

    watcher.press("Replay")
    pieces = watcher.find(".board .macaron")
    expect(watcher.find(".replay h2")).to_have_text("Step 1 of 5")
    expect(pieces).to_have_count(0)
    for count, area in enumerate(("A1", "D4"), 1):
        watcher.page.keyboard.press("Enter")
        expect(pieces).to_have_count(count)
        expect(watcher.area(area).locator(".last")).to_be_visible()
    expect(watcher.find(".move")).to_have_text("Player 1 placed mint on D4.")

    problem = {"code": "rate_limited", "status": 429}
    refusal = {"status": 429, "headers": {"Retry-After": "60"}, "json": problem}
    watcher.page.route(re.compile(r"\?at="), lambda route: route.fulfill(**refusal), times=1)
    watcher.press("Last step")
    expect(watcher.find(".notice")).to_be_visible()
    expect(watcher.find(".replay h2")).to_have_text("Step 3 of 5")
    expect(watcher.page.get_by_role("slider")).to_have_value("2")
    expect(pieces).to_have_count(2)

    watcher.press("Last step")
    watcher.is_told("Player 0 wins")
    watcher.press("Previous step")
    watcher.is_told("Waiting for Player 1")
    watcher.press("Back to the result")
    expect(watcher.find(".ending")).to_contain_text("Player 1 resigned.")


def test_a_seat_survives_a_reload_and_catches_up_after_going_offline(visitor, api):
    match = api.create(sandbox=SEEDED)
    basile = visitor().sit(match, 1)
    basile.is_told("Waiting for Player 0")
    basile.page.reload()
    basile.is_told("Waiting for Player 0")

    basile.context.set_offline(True)
    expect(basile.find(".connection")).to_contain_text("Connection lost")
    match.act(0, "place", colour="pink", area="A1")
    basile.context.set_offline(False)
    basile.is_told("Your turn")
    expect(basile.find(".connection")).to_be_empty()
    expect(basile.find(".chronicle p")).to_have_text(
        ["Player 0 placed pink on A1.", "The match began."]
    )


def test_the_page_finds_the_server_again_when_it_restarts(visitor, api, shared, house):
    server = house.api(redis_url=shared.house.settings["redis_url"])
    match = api.create(sandbox=SEEDED)
    basile = visitor(server.url).sit(match, 1)
    match.act(0, "draw")
    expect(basile.find(".chronicle")).to_contain_text("Player 0 drew")

    server.kill()
    expect(basile.find(".connection")).to_contain_text("Connection lost")
    match.step()
    server.start()
    basile.is_told("Your turn")
    basile.area("D4").click()
    basile.is_told("Waiting for Player 0")


def test_a_move_whose_answer_is_lost_is_sent_again_and_lands_once(visitor, api):
    match = api.create(sandbox=SEEDED)
    ada, keys = visitor().sit(match, 0), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        if len(keys) > 1:
            return route.fulfill(response=answer)
        # It is Ada's turn again, so that the same move would be legal a second time.
        match.act(1, "place", colour="mint", area="D4")
        return route.abort()

    ada.page.route("**/actions", lose_the_first_answer)
    with ada.page.expect_response("**/actions") as retried:
        ada.area("A1").click()
    assert retried.value.json()["waiting_for"] == [1]
    ada.has_seen(match.view()["version"])
    assert keys == [keys[0]] * 2
    assert match.view()["state"]["smalls"]["A1"] == ["pink", None, None, None]

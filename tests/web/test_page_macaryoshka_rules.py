"""What the page teaches of Macaryoshka: its rules, its dangers, its endings and who has moved."""

import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.client import Match, ok
from tests.support.macaryoshka_page import from_vector


def test_running_out_of_mediums_is_taught_warned_of_and_explained(visitor, api):
    match, _ = from_vector(api, "no_medium bars the leader (1)")
    basile = visitor(size=SMALL_PHONE).sit(match, 1)
    expect(basile.find(".about")).to_contain_text("running out is the commonest way to lose")
    expect(basile.find(".about")).to_contain_text("The third colour is neutral.")
    expect(basile.find(".stock")).to_have_text(re.compile("^You have no medium left"))
    expect(basile.find(".scoreboard .low")).to_have_text("0 left")
    expect(basile.find(".prompt")).to_contain_text("a square marked ! ends the match")
    losing = sorted(each["action"]["area"] for each in match.view(1)["ending_actions"])
    expect(basile.find(".area:has(.alarm) .label")).to_have_count(len(losing))
    for area in losing:
        expect(basile.area(area)).to_have_accessible_name(re.compile("and Player 0 wins$"))
    basile.check_screen(basile.find(".tray"))

    basile.area("C2").click()
    expect(basile.find(".ending > p")).to_have_text(
        "C2 had to grow into a mint medium, and Player 1 had none left. That ends the match, "
        "and Player 1 cannot win, even when ahead. Only Player 0 could still win."
    )
    basile.check_screen(basile.button("Rematch"))

    # The result comes where the board was, and the second half of a double click lands on it.
    basile.link("New match").hover()
    basile.page.mouse.down(click_count=2)
    basile.page.mouse.up(click_count=2)
    basile.press("Replay and review")
    expect(basile.find(".replay")).to_be_visible()


def test_every_other_ending_is_explained_with_the_players_names(visitor, api):
    watcher = visitor()
    for name, explanation in {
        "no_medium in the neutral colour (1)": r"A4 .* the neutral colour had none left.* \d to \d",
        "two neutral larges, ranked by mediums (1)": "neutral colour, lemon, made two larges.*"
        "Player 0 has more mediums on the board than Player 1",
        "two larges, made by a rival (1)": "Player 1 has two mint larges. Player 0 placed the",
        "no_small, ranked by turn order (1)": "The bag was empty.* Player 1 and Player 0 are level",
    }.items():
        match, (step,) = from_vector(api, name)
        ok(match.send(step["seat"], step["action"]))
        watcher.open(f"/#/watch/{match.id}")
        expect(watcher.find(".ending > p")).to_have_text(re.compile(explanation))

    options = {"turn_seconds": 30, "on_timeout": "forfeit"}
    match = api.create(seats=3, options=options, sandbox={"clock": "manual"})
    watcher.open(f"/#/watch/{match.id}")
    expect(watcher.find(".about")).to_contain_text("each on a different tray")
    expect(watcher.find(".about")).to_contain_text("No kingmaking")
    match.act(2, "resign")
    match.advance(30)
    expect(watcher.find(".ending > p")).to_have_text("Player 0 ran out of time. Player 2 resigned.")


def test_a_player_who_may_not_choose_the_winner_is_told_why(visitor, api):
    match, _ = from_vector(api, "no kingmaking, yami (1)")
    ada = visitor().sit(match, 0)
    expect(ada.find(".prompt")).to_contain_text("You may not favour a rival, so Player 1 wins.")
    match, _ = from_vector(api, "two larges, made by a rival (1)")
    ada = visitor().sit(match, 0)
    expect(ada.find(".prompt")).to_contain_text("Any placement ends the match, and Player 1 wins.")


def test_a_bots_moves_for_an_absent_player_are_not_reported_as_theirs(visitor, api):
    options = {"mode": "yami", "turn_seconds": 30}
    match = api.create(seats=3, options=options, sandbox={"clock": "manual", "seed": "page"})

    def play_round_to_seat_0():
        for seat, colour, area in ((1, "mint", "C1"), (2, "lemon", "D1")):
            match.until(lambda view, seat=seat: view["waiting_for"] == [seat])
            match.act(seat, "place", colour=colour, area=area)

    match.advance(30)
    play_round_to_seat_0()
    match.act(0, "draw")
    resigned = match.act(0, "resign")["version"]
    match.until(lambda view: view["waiting_for"] == [1])
    timed_out = next(event["id"] for event in match.events() if event["type"] == "timed_out")

    ada = visitor().sit(match, 0)
    lines = ada.find(".chronicle p")
    expect(lines.filter(has_text="placed")).to_have_text(
        [re.compile(f"^{who}") for who in ("A bot, for Player 0,", "Player 2", "Player 1", "A bot")]
    )
    expect(lines.nth(1)).to_have_text("Player 0 resigned.")
    expect(lines.nth(2)).to_contain_text(re.compile("^Player 0 drew"))

    # A bot takes a blink, so the page is held at each moment when one was to move.
    ada.page.route("**/tickets", lambda route: route.abort())
    for version, reason in ((timed_out, "Your time ran out."), (resigned, "You have resigned.")):
        view = match.view(0, at=version)
        ada.page.route(f"**{match.path}", lambda route, _, view=view: route.fulfill(json=view))
        ada.page.reload()
        ada.is_told("A bot is playing for you")
        expect(ada.find(".prompt")).to_contain_text(reason)
        expect(ada.page).to_have_title("Macaryoshka · Parlour")


def test_a_latecomer_is_told_their_colour_until_they_have_played_it(visitor, api):
    match = api.create(seats=[{"name": "Ada"}, {"bot": "easy"}], late_joins=True)
    joined = ok(api.post("/v1/joins", {"code": match.view(0)["join_code"], "name": "Basile"}), 201)
    basile = visitor().sit(Match(api, joined | {"tokens": [None, joined["token"]]}), 1)
    expect(basile.find(".prompt")).to_contain_text("You have taken over mint from a bot.")
    match.act(0, "place", colour="pink", area="A1")
    basile.is_told("Your turn")
    basile.area("D4").click()
    expect(basile.find(".prompt p")).to_have_text("Duo")

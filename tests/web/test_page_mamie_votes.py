"""Objections and votes, as a player on a phone meets them."""

import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.client import ok
from tests.support.servers import eventually
from tests.support.word_page import deliberate, entry, table

FULL = "|".join(f"M{letter}at" for letter in "abcdefgh")


def challenge(player, answer, reason):
    entry(player, answer).get_by_text("Challenge").click()
    entry(player, answer).get_by_label("Why?").fill(reason)


def test_the_vote_that_needs_you_is_on_screen_with_its_own_clock(visitor, api):
    options = {"deliberation": "all_at_once", "challenge_seconds": 3000, "hearing": True}
    match = table(api, **options)
    deliberate(match, FULL, FULL.replace("at", "op"), FULL.replace("at", "ug"))
    ada, basile = (visitor(size=SMALL_PHONE).sit(match, seat) for seat in (0, 1))
    clock = ada.find(".prompt").get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"^(4\d|50):"))
    expect(ada.button("No objection to any")).to_be_in_viewport(ratio=1)

    challenge(basile, "Mhat", "Not a word")
    basile.page.keyboard.press("Enter")
    basile.is_told("Cast your vote")
    basile.page.evaluate("scrollTo(0, 0)")
    expect(basile.button("It doesn’t")).to_be_in_viewport(ratio=1)
    basile.press("It doesn’t")
    basile.is_told("Any objections?")

    ada.is_told("Defend your answer")
    expect(clock).to_have_text(re.compile(r"^(\d|10):"))
    expect(ada.field("Your defence")).to_be_in_viewport(ratio=1)
    ada.check_accessibility()
    match.act(2, "vote", entry="r1c8e1", accept=False)
    ada.field("Your defence").fill("It is in Welsh")
    ada.press("Defend")

    basile.is_told("Vote again")
    expect(basile.find("blockquote", has_text="It is in Welsh")).to_be_in_viewport(ratio=1)
    basile.press("It counts")
    match.act(2, "vote", entry="r1c8e1", accept=False)
    expect(ada.find(".outcomes")).to_contain_text("“Mhat” is accepted: 1 for, 1 against.")


def test_a_defence_that_closes_its_category_is_read_and_a_late_remark_is_kept(visitor, api):
    match = table(api)
    deliberate(match, "Moth|Melon", "Mole|Mango", "Mule|Mint")
    chloe = visitor(size=SMALL_PHONE).sit(match, 2)
    challenge(chloe, "Moth", "An insect is no")
    match.act(1, "challenge", entry="r1c1e1")
    expect(chloe.find(".vote .unsent")).to_contain_text("You had written: An insect is no")
    chloe.find(".unsent").get_by_role("button").click()
    chloe.press("It doesn’t")
    chloe.press("No objection")
    match.until(lambda view: 2 not in view["waiting_for"])
    match.act(1, "vote", entry="r1c1e1", accept=False)
    for seat in (0, 1):
        match.act(seat, "pass")

    match.act(0, "defend", entry="r1c1e1", text="Insects are animals")
    expect(chloe.find(".hearing h3 bdi")).to_have_text("Category 2")
    outcome = chloe.find(".outcomes")
    expect(outcome).to_contain_text("“Moth” is rejected: 0 for, 2 against.")
    expect(outcome.get_by_text("Insects are animals")).to_be_in_viewport(ratio=1)
    chloe.check_accessibility()

    challenge(chloe, "Mango", "Too swe")
    chloe.page.reload()
    expect(entry(chloe, "Mango").get_by_label("Why?")).to_be_visible()
    expect(entry(chloe, "Mango").get_by_label("Why?")).to_have_value("Too swe")
    match.advance(600)
    expect(chloe.find(".unsent")).to_contain_text("challenged “Mango”. You had written: Too swe")
    expect(chloe.find(".unsent")).to_be_in_viewport(ratio=1)


def test_taps_made_while_an_answer_is_awaited_all_land(visitor, api):
    match = table(api, 4)
    deliberate(match, "Moth", "Mole", "Mule", "Mink")
    for challenged in ("r1c1e2", "r1c1e3"):
        match.act(3, "challenge", entry=challenged)
    ada, held = visitor(size=SMALL_PHONE).sit(match, 0), []
    ada.page.route("**/actions", lambda route: held.append(route))
    for answer, ballot in (("Mole", "It counts"), ("Mule", "It doesn’t")):
        expect(ada.find(".vote.current")).to_contain_text(answer)
        button = entry(ada, answer).get_by_role("button", name=ballot)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    ada.button("No objection").click()
    expect(ada.button("Sending…")).to_be_visible()

    eventually(lambda: ada.page.title() and len(held) >= 3)  # Routes run during a call to the page.
    for route in held:
        route.continue_()
    state = match.until(lambda view: 0 not in view["waiting_for"], 0)["state"]
    assert [vote["your_ballot"] for vote in state["votes"]] == [True, False]
    assert state["open_categories"][0]["passed"] == [0]


def test_two_players_meet_the_umpire_and_split_an_entry(visitor, app):
    match = table(app, 2, umpire="app", hearing=True)
    deliberate(match, "Mud|Marché", "Mole|Marche")
    ada = visitor(size=SMALL_PHONE).sit(match, 0)

    def rule(entry, accept, text=None):
        ok(app.post(f"{match.path}/rulings", {"entry": entry, "accept": accept, "text": text}))

    match.act(1, "challenge", entry="r1c1e1")
    rule("r1c1e1", False)
    expect(ada.find(".vote.current")).to_contain_text("The umpire is against it. Say why it fits")
    ada.press("Nothing to add")
    expect(ada.find(".outcomes")).to_contain_text("The umpire rejects “Mud”.")
    ada.press("No objection")

    expect(ada.find(".authors")).to_have_text(["Player 0: Marché · Player 1: Marche"])
    ada.page.get_by_text("Different words?").click()
    ada.press("Move to split them")
    ada.is_told("The umpire is deciding")
    rule("r1c2e1", True, "One is a market")
    expect(ada.find(".entry .answer")).to_have_text(["Marché", "Marche"])
    expect(ada.find(".outcomes")).to_contain_text("count apart.Umpire One is a market")

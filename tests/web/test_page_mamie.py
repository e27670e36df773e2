"""Mamie Moule Maki, played in browsers."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.word_page import CARD, deliberate, entry, line, table

MARKUP = "Mole <img src=x onerror=alert(1)></bdi>"


def test_three_browsers_write_argue_and_vote_to_the_end(visitor, api):
    match = table(api)
    ada, basile = visitor().sit(match, 0), visitor(size=PHONE).sit(match, 1)
    chloe = visitor(size=PHONE, locale="fr").sit(match, 2)
    ada.press("Turn the card over")
    expect(line(ada, 1)).to_be_focused()
    ada.page.keyboard.type("Moth\nMelon\n\n\n\n\n\n\n\n")
    line(basile, 1).fill(MARKUP)
    line(basile, 2).fill("Melons")
    basile.press("I’m done")
    line(chloe, 1).fill("Zèbre")
    chloe.press("J’ai fini")

    expect(ada.find(".answer")).to_have_text(["Moth", MARKUP, "Zèbre"])
    expect(ada.find(".hearing h3 bdi")).to_have_text(CARD[0])
    expect(entry(chloe, "Zèbre")).to_contain_text("Aucun mot ne commence par M")
    entry(ada, "Mole").get_by_text("Challenge").click()
    entry(ada, "Mole").get_by_label("Why?").fill("<i>Not</i> an animal")
    ada.page.keyboard.press("Enter")
    ada.press("It doesn’t")

    basile.is_told("Defend your answer")
    basile.field("Your defence").press_sequentially("It <u>")
    chloe.press("Ça ne compte pas")
    expect(basile.find(".vote")).to_contain_text("2 of 2 voted")
    expect(basile.find("blockquote")).to_contain_text("<i>Not</i> an animal")
    assert basile.fits
    basile.page.keyboard.type("digs\n")
    expect(entry(chloe, "Mole")).to_contain_text("Refusée au vote")
    assert [e["text"] for e in match.events() if e["type"] == "defended"] == ["It <u>digs"]

    # The table waits only for those who have something left to object to.
    basile.press("No objection")
    chloe.press("Pas d’objection")
    expect(chloe.find(".answer").first).to_have_text("Melon / Melons")
    chloe.press("Pas d’objection")
    for author in (ada, basile):  # Either could say that these are two answers.
        expect(author.find(".answer").first).to_have_text("Melon / Melons")
        author.press("No objection")

    ada.is_told("You win!")
    chloe.is_told("Player 0 gagne")
    expect(ada.find(".verdicts .points")).to_have_text(["2", "0", "0", "1"])
    expect(chloe.find(".verdicts")).to_contain_text(f"{MARKUP}Player 1 · Contestée, puis refusée")
    for player in (ada, basile, chloe):
        expect(player.find("main :is(img, b, i, u)")).to_have_count(0)

    ada.press("Replay")
    ada.press("Next step")
    expect(line(ada, 1)).not_to_be_editable()


def test_a_newcomer_plays_french_bots_to_the_end(visitor):
    chloe = visitor(size=PHONE, locale="fr").open()
    chloe.page.get_by_text("Une lettre, huit catégories").click()
    chloe.field("Votre nom").fill("Chloé")
    chloe.unfold("Options")
    chloe.field("Manches").select_option("1")
    chloe.field("Délibération").select_option(label="Tout à la fois")
    chloe.press("Jouer")
    chloe.press("Retourner la carte")
    expect(chloe.find(".slate ol")).to_have_attribute("lang", "fr")
    chloe.press("J’ai fini")
    expect(chloe.find(".hearing h3").first).to_be_in_viewport()
    chloe.press("Aucune objection")
    chloe.is_told("Robot moyen gagne")
    assert chloe.fits


def test_views_that_arrive_take_neither_the_text_nor_the_caret(visitor, api):
    match = table(api)
    match.act(0, "start_round")
    ada = visitor().sit(match, 0)
    line(ada, 3).press_sequentially("Mki")
    for _ in "ki":
        ada.page.keyboard.press("ArrowLeft")
    match.act(1, "lock")
    expect(ada.find(".chronicle")).to_contain_text("Player 1 has finished writing.")
    expect(ada.find(".saved")).to_have_text("Draft saved")
    ada.page.keyboard.type("a")
    expect(ada.find(".saved")).to_have_text("Draft saved")
    expect(line(ada, 3)).to_be_focused()
    assert match.view(0)["state"]["slate"][2] == "Maki"


def test_the_countdown_keeps_the_servers_time_and_not_the_devices(visitor, api):
    match = table(api, write_seconds=1800)
    match.act(0, "start_round")
    ada = visitor()
    ada.page.clock.set_fixed_time("2001-01-01T00:00:00Z")
    timer = ada.sit(match, 0).page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^2[89]:\d\d$"))
    match.advance(1200)
    expect(timer).to_have_text(re.compile(r"^[89]:\d\d$"))
    expect(timer).not_to_have_text(timer.inner_text())


def test_an_author_appeals_and_a_judge_moves_to_merge(visitor, api):
    match = table(api)
    deliberate(match, "House mouse", "Mouse", "Mice pet")
    ada = visitor().sit(match, 0)
    expect(entry(ada, "House mouse")).to_contain_text("does not begin with M")
    entry(ada, "House mouse").get_by_text("Appeal").click()
    entry(ada, "House mouse").get_by_role("button", name="Submit").click()
    expect(ada.find(".vote")).to_contain_text("appeals for")
    expect(ada.find(".vote input")).to_have_count(0)
    (appeal,) = match.until(lambda view: view["state"]["votes"])["state"]["votes"]
    for seat in (1, 2):
        match.act(seat, "vote", entry=appeal["entry"], accept=True)
    expect(entry(ada, "House mouse")).to_contain_text("Accepted by vote")

    entry(ada, "Mice pet").get_by_text("Same as…").click()
    entry(ada, "Mice pet").get_by_role("button", name="Mouse", exact=True).click()
    ada.press("The same")
    expect(ada.find(".answer")).to_have_text(["House mouse", "Mouse / Mice pet"])
    expect(ada.find(".authors").last).to_have_text("Player 1: Mouse · Player 2: Mice pet")


def test_a_full_table_with_the_longest_names_and_answers_fits_a_phone(visitor, api):
    match = table(api, [{"name": letter * 100} for letter in "ABCDEFGHIJKW"])
    deliberate(match, *(f"M{letter * 199}" for letter in "ABCDEFGHIJKW"))
    first = match.view()["state"]["entries"][0]["id"]
    match.act(1, "challenge", entry=first, text="W" * 500)
    ada = visitor(size=PHONE).sit(match, 0)
    expect(ada.find(".entry")).to_have_count(12)
    assert ada.fits
    match.advance(600)
    expect(ada.find(".verdicts li")).to_have_count(12)
    assert ada.fits
    for seat in range(11):
        match.act(seat, "resign")
    expect(ada.find(".ending tbody tr")).to_have_count(12)
    assert ada.fits

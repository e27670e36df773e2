"""Between rounds, the final, and players who come and go."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.client import Match, ok, people
from tests.support.word_page import deliberate, line, table
from tests.support.word_tables import pass_through


def test_the_score_sheet_is_not_skipped_when_a_bot_keeps_the_card(visitor, api):
    seats = [*people(1), {"bot": "easy"}]
    match = table(api, seats, rounds=2, deliberation="all_at_once", people_start=True)
    match.act(0, "start_round")
    match.act(0, "write", answers={"1": "Moth"})
    match.act(0, "lock")
    ada = visitor(size=SMALL_PHONE).sit(match, 0)
    while (view := match.until(lambda v: v["waiting_for"] == [0], 0))["state"]["round"] == 1:
        ok(match.send(0, view["legal_actions"][0]))

    ada.is_told("Round 2: ready?")
    expect(ada.find(".sheet[open] summary")).to_be_in_viewport(ratio=1)
    expect(ada.button("Turn the card over")).to_be_in_viewport(ratio=1)
    assert match.view()["state"]["keeper"] == 1
    ada.check_accessibility()

    ada.press("Turn the card over")
    expect(line(ada, 1)).to_be_focused()
    expect(ada.find(".sheet summary")).to_contain_text("Round 1")
    mine, theirs = match.view()["state"]["rounds"][0]["points"]
    expect(ada.find(".totals .tag")).to_have_text([f"Player 0 {mine}", f"Easy bot {theirs}"])
    expect(ada.find(".sheet .totals")).to_be_in_viewport(ratio=1)


def open_the_final(match, *slates):
    deliberate(match, *slates)
    pass_through(match)
    match.until(lambda view: view["state"]["final"] and view["status"] == "active")


def test_a_judge_is_told_of_the_final_and_votes_for_the_most_creative(visitor, api):
    match = table(api)
    open_the_final(match, "Moth", "Mole", "")
    ada, chloe = visitor().sit(match, 0), visitor(size=SMALL_PHONE).sit(match, 2)
    between = "The final is between Player 0 and Player 1."
    expect(ada.find(".roles")).to_have_text(f"{between} Player 2 judges it.")
    expect(chloe.find(".roles")).to_contain_text("You do not write: you judge their answers.")

    deliberate(match, "Moose", "Marmot|Zebra")
    expect(chloe.find(".chronicle")).to_contain_text("Final: the letter is M.")
    expect(chloe.find("main")).not_to_contain_text("Round 2")
    chloe.press("No objection")
    expect(chloe.find(".candidate .answer")).to_have_text(["Moose", "Marmot", "Zebra"])
    expect(chloe.find(".candidate .rejected")).to_have_text("Category 2ZebraNo word begins with M")
    expect(chloe.button("Vote for Player 1")).to_be_in_viewport(ratio=1)
    chloe.check_accessibility()
    chloe.press("Vote for Player 1")
    chloe.is_told("Player 1 wins")
    expect(chloe.find(".ending")).to_contain_text("Decided by the vote on creativity.")


def test_a_tie_of_two_reports_no_vote(visitor, api):
    match = table(api, 2)
    open_the_final(match, "Moth", "Mole")
    ada = visitor().sit(match, 0)
    expect(ada.find(".roles")).to_contain_text("the finalists judge one another")
    deliberate(match, "Moose", "Marmot")
    pass_through(match)
    expect(ada.find(".ending")).to_contain_text("nobody else at the table to break the tie")
    expect(ada.find(".ending thead th")).to_have_text(["Player", "Rounds", "Points", "Final"])


def test_the_host_removes_a_silent_player_and_resignations_leave_the_sheet(visitor, api):
    match = table(api, host_controls=True)
    match.act(0, "start_round")
    for seat, answers in enumerate(({"1": "Moth", "2": "Melon"}, {"1": "Mole"})):
        match.act(seat, "write", answers=answers)
    ada, chloe = visitor(size=SMALL_PHONE).sit(match, 0), visitor().sit(match, 2)
    ada.press("I’m done")
    silent = ada.find(".silent")
    expect(silent).to_contain_text("Player 2 has done nothing this round.")
    expect(silent).to_be_in_viewport(ratio=1)
    silent.get_by_text("Remove Player 2", exact=True).click()
    ada.press("Yes, remove Player 2")
    expect(chloe.find(".out")).to_contain_text("The host has removed you from the match.")
    expect(chloe.find(".chronicle p").first).to_have_text("Player 2 was removed from the match.")
    expect(chloe.page.get_by_text("Host’s controls")).to_have_count(0)

    match.act(1, "lock")
    for seat in (0, 1):
        match.act(seat, "pass")
    match.act(1, "resign")
    ada.is_told("You win!")
    expect(ada.find(".ending")).to_contain_text("Nobody else is left in the match.")
    expect(ada.find(".sheet[open] .answer")).to_have_text(["Moth", "Mole"])
    ada.check_accessibility()


def test_a_latecomer_is_told_where_things_stand_and_the_host_can_stop_the_match(visitor, api):
    match = table(api, [*people(1), {"bot": "easy"}], late_joins=True, host_controls=True)
    match.act(0, "start_round")
    match.until(lambda view: view["state"]["locked"] == [1])
    code = match.view(0)["join_code"]
    joined = ok(api.post("/v1/joins", {"code": code, "name": "Basile"}), 201)
    late = Match(api, joined | {"tokens": [None, joined["token"]]})
    basile = visitor(size=SMALL_PHONE).sit(late, 1)
    expect(basile.find(".latecomer")).to_contain_text("It has already written this round’s answers")
    expect(basile.find(".latecomer")).to_be_in_viewport(ratio=1)
    expect(basile.find(".chronicle p").nth(0)).to_have_text("Basile took over from a bot.")
    expect(basile.find(".chronicle p").nth(1)).to_contain_text("A bot, for Basile, has finished")

    ada = visitor().sit(match, 0)
    for label in ("Host’s controls", "Stop the match"):
        ada.page.get_by_text(label).click()
    ada.press("Yes, stop it")
    basile.is_told("The match was called off")

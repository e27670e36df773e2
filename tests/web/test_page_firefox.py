"""The main paths, in Firefox."""

import pytest

from tests.support.client import Match, ok
from tests.support.firefox import firefox
from tests.support.provision import firefox_programs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ada(shared):
    programs = firefox_programs() or pytest.skip("Put `firefox` or `firefox-esr` on PATH.")
    with firefox(programs, shared.urls[0]) as visitor:
        yield visitor


@pytest.fixture(autouse=True)
def _as_a_newcomer(ada):
    ada.open("/assets/icon.svg")
    ada.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
    ada.open()


def test_a_friend_is_invited_to_macaryoshka_for_a_move_a_chat_and_a_rematch(ada, api):
    ada.fill("Your name", "Ada")
    ada.choose("Seat 2", "A friend, by link")
    ada.check_screen()
    ada.press("Play")
    *_, code, match_id = ada.value("Invitation link").split("/")
    ada.check_screen()
    token = ok(api.post("/v1/joins", {"code": code, "name": "Basile"}), 201)["token"]
    match = Match(api, {"id": match_id, "tokens": [None, token]})

    ada.sees(".prompt h2", "Your turn")
    ada.press("Draw")
    ada.click(".area.lit")
    match.until(lambda view: view["waiting_for"] == [1])
    ada.fill("Message", "Your go")
    ada.press("Send")
    ada.sees(".chat .log", "Ada Your go")
    ada.check_screen()

    match.act(1, "resign")
    ada.sees(".prompt h2", "You win!")
    ada.press("Replay and review")
    ada.sees(".replay", "Step 1 of")
    ok(api.post(f"{match.path}/rematch", token=token), 201)
    ada.sees(".offer", "Basile wants a rematch.")
    ada.press("Accept")
    ada.sees(".prompt h2", "Waiting for Basile")
    ada.open()
    ada.sees(".held", "Basile to play")


def test_a_guest_joins_by_link_and_keeps_the_seat_through_a_reload(ada, api):
    match = api.create(seats=[{"name": "Basile"}, {"open": True}])
    ada.open(f"/#/join/{match.created['join_code']}/{match.id}.")
    ada.sees("h1", "Basile invites you to Macaryoshka")
    ada.check_screen()
    ada.fill("Your name", "Ada")
    ada.press("Take a seat")
    ada.sees(".prompt h2", "Waiting for Basile")
    ada.driver.refresh()
    match.act(0, "resign")
    ada.sees(".prompt h2", "You win!")


def test_the_word_game_is_played_against_a_bot_to_the_end(ada):
    ada.click(".cover:has(.still-life)")
    ada.fill("Your name", "Ada")
    ada.press("Options")
    for label, choice in (("Rounds", "1"), ("Categories open", "All at once")):
        ada.choose(label, choice)
    ada.press("Play")
    ada.press("Turn the card over")
    ada.type(".slate input", "?")
    ada.check_screen()
    ada.press("I’m done")
    ada.sees(".entry", "?")
    ada.press("No objection to any")
    ada.sees(".prompt h2", "Medium bot wins")
    ada.check_screen()


def test_quick_play_and_a_tournament_of_the_word_game_start(ada):
    ada.press("Quick play")
    ada.sees("h1", "Quick play")
    ada.click(".cover:has(.still-life)")
    ada.fill("Your name", "Ada")
    ada.press("Find an opponent")
    ada.press("Play a bot instead")
    ada.sees(".player", "Medium bot")

    ada.open("/#/hold")
    ada.click(".cover:has(.still-life)")
    ada.fill("Name of the tournament", "Fox cup")
    ada.choose("System", "Everybody plays everybody")
    ada.press("Open the entries")
    ada.press("Easy")
    ada.sees(".ranking", "Easy bot")
    ada.check_screen()
    ada.press("Start the tournament")
    ada.sees(".match h1", "Mamie Moule Maki")

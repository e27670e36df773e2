"""Macaryoshka's ladder of bots, and the word game's three."""

from service.matches import repository
from service.storage.store import command
from tests.support.client import MAMIE, ok, wrong_fields

ADA = {"name": "Ada"}


def test_every_level_of_the_ladder_is_listed_with_a_rating_and_plays(api):
    games = {game["id"]: game for game in ok(api.get("/v1/games"))["games"]}
    ladder = games["macaryoshka"]["ladder"]
    assert len(ladder) >= 8
    assert {"level": "easy", "rating": 1000} in ladder
    assert games[MAMIE]["ladder"] == []
    assert [game["bot_levels"] for game in games.values()] == [["easy", "medium", "hard"]] * 2
    for rung in ladder:
        match = api.create(seats=[{"bot": rung["level"]}, ADA])
        assert match.until(lambda view: view["waiting_for"] == [1])["state"]["smalls"]


def test_the_word_game_refuses_a_level_that_it_lacks_wherever_one_is_asked_for(app):
    asked = app.post("/v1/matches", {"game": MAMIE, "seats": [ADA, {"bot": "easy-2"}]})
    assert wrong_fields(asked) == ["seats.1.bot"]
    assert "easy, medium, hard" in asked.text
    lobby = app.create(MAMIE, [ADA, {"open": True}])
    assert wrong_fields(app.post(f"{lobby.path}/start", {"bots": "beginner"})) == ["bots"]
    seek = {"game": MAMIE, "player_id": "ada", "bot_after": 1, "bot": "medium-2"}
    assert wrong_fields(app.post("/v1/seeks", seek)) == ["bot"]
    held = ok(app.post("/v1/tournaments", {"name": "Cup", "game": MAMIE, "rounds": 1}), 201)
    entry = app.post(f"/v1/tournaments/{held['id']}/entrants", {"bot": "easy-3"})
    assert wrong_fields(entry) == ["bot"]


def test_the_first_release_is_told_to_leave_alone_a_match_with_a_level_that_it_lacks(api, shared):
    def stored_format(level):
        key = repository.match_key(api.create(seats=[ADA, {"bot": level}]).id)
        return int(shared.house.runtime.store.execute(command("HGET", key, "format")))

    assert (stored_format("easy"), stored_format("easy-2")) == (1, 2)

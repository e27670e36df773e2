"""Results, ratings and leaderboards, through the API."""

import subprocess

import pytest

from tests.support.client import MAMIE, Match, ok, people, refusal, wrong_fields
from tests.support.players import DUO, beat, board, device, results, seats_of
from tests.support.servers import PARLOUR, environment, eventually


def rating(app, player_id):
    (found,) = ok(app.get(f"/v1/players/{player_id}"))["ratings"]
    return found


def history(app, *player_ids):
    return [
        [(r["rating_change"], r["rating"]) for r in results(app, each, pool=DUO)]
        for each in player_ids
    ]


def rebuild(shared, app, *options):
    command = [PARLOUR, "ratings", "rebuild", "--app", app.token.split("_")[1], *options]
    env = environment(**shared.house.settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def test_every_finished_match_of_a_player_gives_a_result(app):
    match = app.create(MAMIE, [*seats_of("ada"), {"name": "A guest"}, {"bot": "easy"}])
    match.act(1, "resign")
    match.act(0, "resign")
    ok(app.post(f"{app.create(seats=seats_of('ada', 'bo')).path}/abort"))
    (result,) = results(app, "ada", 1)
    assert (result["match_id"], result["game"], result["rank"]) == (match.id, MAMIE, 2)
    assert (result["rated"], result["rating_change"]) == (False, None)
    assert [(s["name"], s["bot"], s["resigned"]) for s in result["seats"]] == [
        ("Ada", None, True),
        (None, None, True),
        (None, "easy", False),
    ]
    player = ok(app.get("/v1/players/ada"))
    assert (player["totals"], player["ratings"]) == ([{"game": MAMIE, "matches": 1, "wins": 0}], [])


def test_a_history_shows_each_change_and_they_add_up(app):
    for winner, loser in (("ada", "bo"), ("ada", "bo"), ("bo", "ada")):
        beat(app, winner, loser)
    beat(app, "ada", "bo", rated=False)
    (changes,) = history(app, "ada")
    assert [change > 0 for change, _ in changes] == [False, True, True]
    ada = rating(app, "ada")
    assert ada["rating"] == changes[0][1] == 1500 + sum(change for change, _ in changes)
    assert (ada["pool"], ada["matches"], ada["provisional"]) == (DUO, 3, True)
    first = ok(app.get("/v1/players/ada/results", params={"limit": 3}))
    rest = ok(app.get("/v1/players/ada/results", params={"cursor": first["next_cursor"]}))
    assert (first["results"] + rest["results"], rest["next_cursor"]) == (results(app, "ada"), None)


def test_a_rated_match_has_a_clock_an_umpire_and_no_help(app):
    duo = app.create(seats=seats_of("ada", "bo"), rated=True).view()
    assert [duo["options"][name] for name in ("turn_seconds", "on_timeout", "hints")] == [
        300,
        "forfeit",
        False,
    ]
    assert (duo["rated"], duo["keep"], duo["rematch_rule"]) == (True, True, "all")
    words = app.create(MAMIE, seats_of("ada", "bo"), rated=True, options={"umpire": "app"}).view()
    assert [words["options"][name] for name in ("umpire", "forfeit_after")] == ["app", 2]


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"seats": [*seats_of("ada"), {"bot": "easy"}]}, "seats"),
        ({"seats": [*seats_of("ada"), *people(1)]}, "seats"),
        ({"seats": [*seats_of("ada"), {"open": True}]}, "seats"),
        ({"seats": seats_of("ada", "ada")}, "seats"),
        ({"sandbox": {}}, "sandbox"),
        ({"late_joins": True}, "late_joins"),
        ({"options": {"hints": True}}, "options.hints"),
        ({"options": {"on_timeout": "bot"}}, "options.on_timeout"),
        ({"game": MAMIE, "options": {"umpire": "none"}}, "options.umpire"),
        ({"game": MAMIE, "options": {"host_controls": True}}, "options.host_controls"),
    ],
)
def test_what_a_rated_match_cannot_have(app, fields, wrong):
    order = {"game": "macaryoshka", "seats": seats_of("ada", "bo"), "rated": True} | fields
    assert wrong_fields(app.post("/v1/matches", order)) == [wrong]


def test_a_rated_lobby_cannot_be_bent_afterwards(app):
    ada, bo = seats_of("ada", "bo")
    match = app.create(seats=[ada, bo | {"invited": True}], rated=True)
    assert wrong_fields(app.patch(match.path, {"options": {"hints": True}})) == ["options.hints"]
    ok(app.delete(f"{match.path}/seats/1"), 204)
    assert refusal(app.post(f"{match.path}/start", {"bots": "easy"})) == (409, "cannot_start")
    join = {"code": match.created["join_code"], "name": "Nobody"}
    assert wrong_fields(app.post("/v1/joins", join, token=None)) == ["player_id"]


def test_running_out_of_time_is_a_loss(app):
    app.create(seats=seats_of("ada", "bo"), rated=True, options={"turn_seconds": 1})
    assert (
        results(app, "ada", 1)[0]["rating_change"] < 0 < results(app, "bo", 1)[0]["rating_change"]
    )


def test_at_a_larger_table_whoever_resigns_loses_to_all_the_rest(app):
    match = app.create(MAMIE, seats_of("a", "b", "c", "d"), rated=True)
    for seat in (3, 2, 1):
        match.act(seat, "resign")
    results(app, "a", 1)
    assert board(app, MAMIE)[0]["player_id"] == "a"
    assert [e["rank"] for e in board(app, MAMIE)] == [1, 2, 2, 2]
    assert board(app) == []


def test_players_own_rematches_are_rated_three_times_a_day(app):
    match = beat(app, "ada", "bo")
    for _ in range(4):
        for token in match.tokens:
            again = ok(app.post(f"{match.path}/rematch", token=token), 201)
        match = Match(app, again | {"tokens": match.tokens})
        match.act(1, "resign")
        eventually(lambda last=match.id: results(app, "ada")[0]["match_id"] == last)
    beat(app, "ada", "bo")
    told = [(each["rated"], each["unrated_because"]) for each in results(app, "ada", 6)]
    assert told == [(True, None), (False, "daily_limit"), *[(True, None)] * 4]


def test_a_leaderboard_has_a_top_pages_a_neighbourhood_and_a_filter(app):
    for loser in "bcdefghij":
        beat(app, "a", loser)
    beat(app, "a", "b")
    whole = board(app)
    assert [(e["rank"], e["player_id"], e["provisional"]) for e in whole[:1]] == [(1, "a", False)]
    ratings = [entry["rating"] for entry in whole]
    assert ratings == sorted(ratings, reverse=True)
    assert [entry["rank"] for entry in whole] == [ratings.index(each) + 1 for each in ratings]
    first = ok(app.get(f"/v1/leaderboards/{DUO}", params={"limit": 4}))
    assert first["entries"] + board(app, cursor=first["next_cursor"]) == whole
    assert board(app, around=whole[5]["player_id"], limit=5) == whole[3:8]
    assert board(app, established="true") == whole[:1]

    own = board(device(app, whole[5]["player_id"]), around="me", limit=3)
    assert [entry["player_id"] for entry in own] == [None, whole[5]["player_id"], None]
    for path in (f"{DUO}?around=nobody", f"{DUO}?around=b&established=true", "chess"):
        assert refusal(app.get(f"/v1/leaderboards/{path}")) == (404, "not_found")


def test_a_rebuild_gives_the_same_numbers_through_erasure_and_deletion(app, shared):
    pairs = ("ab", "ca", "bd", "dc", "ad", "cb")
    matches = [beat(app, *pair) for pair in pairs]
    ok(app.delete(matches[0].path), 204)
    ok(app.delete("/v1/players/d"), 204)
    erased_in_play = app.create(seats=seats_of("a", "e"), rated=True)
    ok(app.delete("/v1/players/e"), 204)
    erased_in_play.act(1, "resign")
    assert results(app, "a", 4)[0]["rating_change"] > 0
    before = board(app), history(app, *"abc")
    assert f"{DUO}: 7 result(s), 0 rating(s) changed." in rebuild(shared, app)
    assert (board(app), history(app, *"abc")) == before


@pytest.mark.parametrize("how", ["route", "command"])
def test_voiding_a_cheat_gives_what_would_have_been_without_them(app, shared, how):
    honest = app.bearing(shared.house.app_key())
    for pair in ("ab", "xa", "bc", "xb", "ca"):
        for each in (app, honest) if "x" not in pair else (app,):
            beat(each, *pair)

    def figures(client):
        return [(e["rank"], e["player_id"], e["rating"], e["matches"]) for e in board(client)]

    if how == "route":
        ok(app.post("/v1/ratings/voids", {"player_id": "x"}), 202)
    else:
        assert "Voided 2 match(es)." in rebuild(shared, app, "--void-player", "x")
    eventually(lambda: figures(app) == figures(honest))
    assert history(app, *"abc") == history(honest, *"abc")
    assert [(r["unrated_because"], r["rating_change"]) for r in results(app, "x")] == [
        ("void", None)
    ] * 2

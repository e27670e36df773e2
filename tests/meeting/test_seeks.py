"""Seeks, through the API and real workers."""

from functools import partial

import pytest

from tests.support.client import MAMIE, Client, Match, at_once, ok, refusal, wrong_fields
from tests.support.players import beat, device, follow, results
from tests.support.receiver import Receiver


def asking(client, player_id=None, key=None, **fields):
    return client.post(
        "/v1/seeks", {"game": "macaryoshka", "player_id": player_id, **fields}, key=key
    )


def seek(client, player_id=None, **fields):
    return f"/v1/seeks/{ok(asking(client, player_id, **fields), 201)['id']}"


def outcome(client, path, wait=30):
    return ok(client.get(path, params={"wait": wait}))


def match_of(client, path):
    return Match(client, {"id": outcome(client, path)["match_id"]})


def test_two_phones_are_paired_told_and_rated(app):
    ada, bo = device(app, "ada"), device(app, "bo")
    with Receiver() as receiver, follow(ada) as stream:
        receiver.subscribe(app, "seek_ended")
        first = ok(asking(ada, rated=True, chat=True), 201)
        assert (first["status"], first["match_id"]) == ("waiting", None)
        match = match_of(bo, seek(bo, rated=True, options={"mode": "duo"}, private=True))
        told = next(each for name, each in stream if name == "message" and each["seek_id"])
        hooked = {each["data"]["player_id"]: each["data"] for each in receiver.messages(2)}
    assert (told["seek_id"], told["status"], told["match_id"]) == (first["id"], "paired", match.id)
    assert (hooked["ada"]["seek_id"], hooked["bo"]["match_id"]) == (first["id"], match.id)
    view = match.view()
    assert sorted(seat["name"] for seat in view["seats"]) == ["Ada", "Bo"]
    assert [view[name] for name in ("status", "rated", "chat", "private", "rematch_rule")] == [
        *("active", True, False, True, "all")
    ]
    ok(bo.post(f"{match.path}/actions", {"type": "resign"}))
    assert results(app, "ada", 1)[0]["rating_change"] > 0


@pytest.mark.parametrize(
    ("game", "asked", "expected"),
    [
        ("macaryoshka", {}, {"turn_seconds": 300, "on_timeout": "forfeit"}),
        (MAMIE, {}, {"umpire": "server", "forfeit_after": 2}),
        (MAMIE, {"umpire": "none"}, {"umpire": "none", "forfeit_after": 2}),
    ],
)
def test_a_casual_match_has_a_clock_a_forfeit_and_an_umpire(app, game, asked, expected):
    paths = [seek(app, each, game=game, options=asked) for each in "ab"]
    view = match_of(app, paths[0]).view()
    assert view["deadline"] and expected.items() <= view["options"].items()


def test_only_like_seeks_of_one_app_are_paired(app, shared):
    foreign = Client(app.url, shared.house.app_key())
    apart = [
        (foreign, seek(foreign, "a")),
        (app, seek(app, "b", rated=True)),
        (app, seek(app, "c", options={"turn_seconds": 9})),
        (app, seek(app, "d", seats=3)),
        (app, seek(app, "e", avoid=["f", device(app, "g").get("/v1/players/me").json()["handle"]])),
    ]
    assert match_of(app, seek(app, "f") and seek(app, "g")).view()["status"] == "active"
    assert {outcome(client, path, 0)["status"] for client, path in apart} == {"waiting"}


def test_twelve_fill_one_table(app):
    paths = [seek(app, f"p{number}", game=MAMIE, seats=12) for number in range(12)]
    (match_id,) = {outcome(app, path)["match_id"] for path in paths}
    assert len(Match(app, {"id": match_id}).view()["seats"]) == 12


def test_a_rated_seek_takes_the_near_rating_and_not_the_earlier_seek(app):
    beat(app, "strong", "weak")
    weak, ada, bo = (seek(app, each, rated=True) for each in ("weak", "ada", "bo"))
    assert outcome(app, ada)["match_id"] == outcome(app, bo)["match_id"] is not None
    assert outcome(app, weak, 0)["status"] == "waiting"


def test_bots_give_a_lone_player_a_casual_game(app):
    view = match_of(app, seek(app, "ada", rated=True, seats=3, bot_after=0.2, bot="easy")).view()
    assert (sorted(str(seat["bot"]) for seat in view["seats"]), view["rated"]) == (
        ["None", "easy", "easy"],
        False,
    )


def test_a_seek_expires_is_replaced_or_is_cancelled(app):
    assert outcome(app, seek(app, "ada", expires_in=1))["status"] == "expired"
    old, new, words = seek(app, "ada"), seek(app, "ada", rated=True), seek(app, "ada", game=MAMIE)
    assert [outcome(app, each, 0)["status"] for each in (old, new, words)] == [
        *("cancelled", "waiting", "waiting")
    ]
    assert [app.delete(new).status_code for _ in range(2)] == [204, 204]
    assert outcome(app, new)["status"] == "cancelled"


def test_a_retry_makes_no_second_seek_even_once_it_is_paired(app):
    first = ok(asking(app, "ada", key="k"), 201)
    match = match_of(app, seek(app, "bo"))
    assert ok(asking(app, "ada", key="k"), 201) == first
    assert outcome(app, f"/v1/seeks/{first['id']}")["match_id"] == match.id
    assert refusal(asking(app, "cy", key="k")) == (422, "idempotency_key_reused")


def test_a_cancel_that_is_too_late_names_the_match(app):
    path = seek(app, "ada")
    match = match_of(app, seek(app, "bo"))
    late = ok(app.delete(path), 409)
    assert (late["code"], late["match_id"]) == ("already_paired", match.id)


def test_racing_seeks_and_cancels_put_each_seek_in_one_match_or_none(app):
    def seek_and_maybe_cancel(number):
        path = seek(app, f"p{number % 12}", expires_in=2)
        outcome(app, path, number % 5 / 10)
        return path, number % 2 and app.delete(path).status_code

    made = at_once([partial(seek_and_maybe_cancel, number) for number in range(24)])
    ended = [(outcome(app, path), cancel) for path, cancel in made]
    assert all(bool(each["match_id"]) == (cancel == 409) for each, cancel in ended if cancel)
    listed = ok(app.get("/v1/matches"))["matches"]
    seated = [(match["id"], seat["player_id"]) for match in listed for seat in match["seats"]]
    paired = [(each["match_id"], each["player_id"]) for each, _ in ended if each["match_id"]]
    assert sorted(seated) == sorted(paired) and len(set(seated)) == len(seated)


def test_a_no_show_forfeits_and_the_other_gains(app):
    paths = [seek(app, each, rated=True, options={"turn_seconds": 1}) for each in "ab"]
    view = match_of(app, paths[0]).until_status("finished")
    assert results(app, view["seats"][1]["player_id"], 1)[0]["rating_change"] > 0


@pytest.mark.slow
def test_a_word_table_waits_one_writing_time_for_somebody_who_never_came(app):
    options = {"ready_seconds": 1, "write_seconds": 60}
    paths = [seek(app, each, game=MAMIE, seats=3, options=options) for each in "abc"]
    match = match_of(app, paths[0])
    match.until(lambda view: view["state"]["phase"] == "inspiration")
    for seat in (0, 1):
        ok(app.post(f"{match.path}/actions", {"type": "lock"}, seat=seat))
    view = match.until(lambda view: view["seats"][2]["resigned"])
    assert (view["result"], [seat["resigned"] for seat in view["seats"][:2]]) == (None, [False] * 2)
    assert "seat_dismissed" in match.types()
    ok(app.post(f"{match.path}/abort"))
    assert match.verified()


def test_erasure_ends_a_seek_and_leaves_no_trace_of_any(app):
    ended, waiting = seek(app, "erased-seeker"), seek(app, "erased-seeker", name="Erased Seeker")
    other = seek(app, "bo", game=MAMIE, avoid=["erased-seeker"])
    ok(app.delete("/v1/players/erased-seeker"), 204)
    assert [app.get(each).status_code for each in (ended, waiting, other)] == [404, 404, 200]
    assert outcome(app, seek(app, "cy", expires_in=1))["status"] == "expired"


def test_seeks_are_cancelled_if_their_deck_has_gone(house):
    app = Client(house.api().url, house.app_key())
    cards = [[f"Thing {card}{n}" for n in range(8)] for card in "ab"]
    deck = ok(app.post("/v1/decks", {"cards": cards}), 201)["id"]
    asked = {"game": MAMIE, "options": {"deck": deck, "rounds": 1}}
    assert wrong_fields(asking(app, "ada", bot_after=5, **asked)) == ["seats"]
    paths = [seek(app, each, **asked) for each in "ab"]
    ok(app.delete(f"/v1/decks/{deck}"), 204)
    house.worker("referee")
    assert {outcome(app, each)["status"] for each in paths} == {"cancelled"}


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"player_id": None}, "player_id"),
        ({"seats": 4}, "seats"),
        ({"seats": 3, "options": {"mode": "duo"}}, "options.mode"),
        ({"options": {"on_timeout": "bot"}}, "options.on_timeout"),
        ({"rated": True, "options": {"hints": True}}, "options.hints"),
        ({"bot_after": 90, "expires_in": 60}, "bot_after"),
        ({"avoid": ["x"] * 101}, "avoid"),
    ],
)
def test_a_seek_that_could_never_be_played_is_refused(app, fields, wrong):
    assert wrong_fields(asking(app, **{"player_id": "ada", **fields})) == [wrong]


def test_a_seek_is_for_its_own_player_and_app(app, api, shared):
    ada, foreign = device(app, "ada"), Client(app.url, shared.house.app_key())
    path = seek(ada)
    strangers = (
        device(app, "bo"),
        foreign,
        device(foreign, "ada"),
        api,
        api.bearing(app.create().tokens[0]),
    )
    for method in ("GET", "DELETE"):
        assert [each.send(method, path).status_code for each in strangers] == [
            404,
            404,
            404,
            401,
            403,
        ]
    assert wrong_fields(asking(ada, "bo")) == ["player_id"]
    assert outcome(app, path, 0)["status"] == "waiting"


def test_at_its_quota_an_apps_seeks_wait_and_with_no_database_casual_ones_work(house):
    house.settings["app_matches"] = 1
    app = Client(house.api().url, house.app_key())
    house.worker("referee")
    assert refusal(asking(app, "ada", rated=True)) == (501, "not_configured")
    blocking, paths = app.create(), [seek(app, each) for each in "ab"]
    assert outcome(app, paths[0], 1.5)["status"] == "waiting"
    blocking.act(0, "resign")
    assert outcome(app, paths[0])["status"] == "paired"

"""Tournaments, through the API and real workers."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.client import MAMIE, Client, Match, ok, refusal, wrong_fields
from tests.support.players import device, follow, results
from tests.support.receiver import Receiver
from tests.support.servers import eventually


class Event:
    """A tournament whose entrants are named by letters."""

    def __init__(self, client, players="", start=True, **fields):
        body = {"name": "Open", "game": "macaryoshka", **fields}
        self.client, self.id = client, ok(client.post("/v1/tournaments", body), 201)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        for each in players:
            ok(self.enter(each), 201)
        if players and start:
            assert ok(client.post(f"{self.path}/start"))["status"] == "active"

    def enter(self, player_id, **more):
        body = {"player_id": player_id, "name": player_id.upper()}
        return self.client.post(f"{self.path}/entrants", body, **more)

    def until(self, holds):
        return eventually(lambda: holds(shown := ok(self.client.get(self.path))) and shown)

    def round(self, number):
        return self.until(lambda shown: len(shown["rounds"]) >= number)["rounds"][number - 1]

    def matches(self, number):
        return [
            Match(self.client, {"id": each["match_id"]}) for each in self.round(number)["tables"]
        ]

    def play(self, number):
        """At each table, those who entered later resign."""
        for table in self.round(number)["tables"]:
            path, seated = f"/v1/matches/{table['match_id']}/actions", table["entrants"]
            for loser in sorted(seated, reverse=True)[:-1]:
                ok(self.client.post(path, {"type": "resign"}, seat=seated.index(loser)))

    def standings(self, *fields):
        shown = self.until(lambda shown: shown["status"] == "finished")
        return [tuple(each[name] for name in fields) for each in shown["standings"]]


def test_a_rated_swiss_runs_to_its_standings_and_tells_everybody(app):
    with Receiver() as receiver, follow(device(app, "a")) as stream:
        receiver.subscribe(app, "tournament_round", "tournament_ended")
        event = Event(app, "abcd", rounds=2, rated=True, chat=True)
        first = event.matches(1)[0].view()
        assert (first["tournament_id"], first["chat"], first["rated"]) == (event.id, True, True)
        event.play(1)
        assert sorted(event.round(2)["tables"][0]["entrants"])[0] == "e1"
        event.play(2)
        table = event.standings("rank", "player_id", "points", "tiebreak")
        news = (each for name, each in stream if name == "message" and each["tournament_id"])
        told = [next(news) for _ in range(3)]
        hooked = sorted((each["type"], each["data"]["round"]) for each in receiver.messages(3))
    assert (table[0][:3], table[-1][:3]) == ((1, "a", 2), (4, "d", 0))
    assert sum(tiebreak for *_, tiebreak in table) == 2 * sum(points for _, _, points, _ in table)
    expected = [("tournament_round", 1), ("tournament_round", 2), ("tournament_ended", 2)]
    assert [(each["type"], each["round"]) for each in told] == expected
    assert hooked == sorted(expected)
    assert len(results(app, "a", 2)) == 2


def test_a_round_robin_gives_each_a_bye_and_takes_no_latecomer(app):
    event = Event(app, "abc", system="round_robin")
    assert refusal(event.enter("d")) == (409, "tournament_started")
    for number in (1, 2, 3):
        event.play(number)
    assert sorted(event.round(number)["byes"][0] for number in (1, 2, 3)) == ["e1", "e2", "e3"]
    assert event.standings("name", "points") == [("A", 3), ("B", 2), ("C", 1)]


def test_a_table_of_three_shares_its_points(app):
    event = Event(app, "abcd", game=MAMIE, seats=3, rounds=1)
    event.play(1)
    assert event.round(1)["byes"] and sum(points for (points,) in event.standings("points")) == 2.5


def test_no_shows_forfeit_and_the_tournament_ends(app):
    event = Event(app, "ab", rounds=2, options={"turn_seconds": 1})
    assert event.standings("rank", "points") == [(1, 1), (1, 1)]


def test_an_aborted_or_deleted_match_gives_nothing(app):
    event = Event(app, "abcdef", rounds=1)
    aborted, deleted, played = event.matches(1)
    ok(app.post(f"{aborted.path}/abort"))
    ok(app.delete(deleted.path), 204)
    ok(app.post(f"{played.path}/actions", {"type": "resign"}, seat=0))
    ok(app.delete(played.path), 204)
    assert event.standings("points") == [(1,), *[(0,)] * 5]


def test_a_latecomer_joins_the_next_round_and_one_who_withdraws_is_left_out(app):
    event = Event(app, "abcd", rounds=2)
    event.round(1)
    assert ok(event.enter("e"), 201)["id"] == "e5"
    ok(app.delete(f"{event.path}/entrants/e1"), 204)
    event.play(1)
    seated = sorted(each for table in event.round(2)["tables"] for each in table["entrants"])
    assert seated == ["e2", "e3", "e4", "e5"]
    assert refusal(event.enter("f")) == (409, "tournament_started")
    event.play(2)
    assert ("A", 1, True) in event.standings("name", "points", "withdrawn")


def test_an_erased_entrant_keeps_a_nameless_place(app):
    event = Event(app, ["erased-entrant", "b"], rounds=3)
    (match,) = event.matches(1)
    ok(app.delete("/v1/players/erased-entrant"), 204)
    event.play(1)
    assert event.standings("name", "player_id", "points") == [(None, None, 1), ("B", "b", 0)]
    pages = (event.path, match.path, f"{event.path}?format=text", f"{event.path}?format=csv")
    assert not any("erased-entrant" in app.get(each).text.lower() for each in pages)


def test_a_players_export_names_their_tournaments_and_seeks(app):
    ada, event = device(app, "ada"), Event(app, ["ada"], start=False)
    seeks = [ok(ada.post("/v1/seeks", {"game": MAMIE}), 201)["id"] for _ in range(2)]
    export = ok(ada.get("/v1/players/me/export"))
    assert (export["tournament_ids"], export["seek_ids"]) == ([event.id], seeks)


def test_cancelling_aborts_the_matches_and_then_it_can_be_deleted(app):
    event = Event(app, "abcd")
    matches = event.matches(1)
    assert refusal(app.delete(event.path)) == (409, "tournament_not_over")
    assert ok(app.post(f"{event.path}/cancel"))["status"] == "cancelled"
    assert {each.until_status("aborted")["abort_reason"] for each in matches} == {"by_app"}
    assert (
        refusal(event.enter("e"))
        == refusal(app.post(f"{event.path}/start"))
        == (409, "tournament_over")
    )
    eventually(lambda: app.delete(event.path).status_code == 204)
    assert refusal(app.get(event.path)) == (404, "not_found")


def test_at_its_time_it_starts_or_with_too_few_is_cancelled(app):
    soon = (datetime.now(UTC) + timedelta(seconds=3)).isoformat()
    full, empty = (Event(app, each, start=False, starts_at=soon) for each in ("ab", "a"))
    assert refusal(app.post(f"{empty.path}/start")) == (409, "cannot_start")
    assert len(full.matches(1)) == 1
    empty.until(lambda shown: shown["status"] == "cancelled")
    page = ok(app.get("/v1/tournaments", params={"limit": 1}))
    rest = ok(app.get("/v1/tournaments", params={"cursor": page["next_cursor"]}))
    assert [each["id"] for each in page["tournaments"] + rest["tournaments"]] == [empty.id, full.id]


def test_retries_make_one_tournament_one_entrant_and_one_start(app):
    body = {"name": "Open", "game": "macaryoshka"}
    assert len({ok(app.post("/v1/tournaments", body, key="k"), 201)["id"] for _ in range(2)}) == 1
    event = Event(app, "a", start=False)
    assert ok(event.enter("b", key="k"), 201) == ok(event.enter("b", key="k"), 201)
    assert refusal(event.enter("b")) == (409, "already_entered")
    assert all(app.post(f"{event.path}/start", key="k").ok for _ in range(2))
    assert refusal(app.post(f"{event.path}/start")) == (409, "tournament_started")


def test_a_retry_succeeds_even_if_the_first_attempt_died_before_its_receipt(house_with_database):
    redis = house_with_database.redis().client
    app = Client(house_with_database.api().url, house_with_database.app_key())
    event = Event(app, "abc", start=False)
    for call, status in (
        (lambda: event.enter("d", key="k"), 201),
        (lambda: app.delete(f"{event.path}/entrants/e1", key="k"), 204),
        (lambda: app.post(f"{event.path}/start", key="k"), 200),
        (lambda: app.post(f"{event.path}/cancel", key="k"), 200),
    ):
        first = ok(call(), status)
        assert redis.delete(*redis.keys("*:receipt:*"))
        assert ok(call(), status) == first


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(app):
    event, names = Event(app), ["=1+1", "@SUM(A1)", "-2", ' +3,"4"', "007", "Zoë \u202eevil"]
    for number, name in enumerate(names):
        ok(app.post(f"{event.path}/entrants", {"player_id": f"={number}", "name": name}), 201)
    answer = app.get(event.path, headers={"Accept": "text/csv"})
    rows = list(csv.DictReader(io.StringIO(answer.text)))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in names[:-1]), names[-1]]
    assert rows[0]["player_id"] == "'=0"
    text = app.get(event.path, params={"format": "text"}).text
    assert "=1+1" in text and "\u202e" not in text


def test_a_player_enters_and_leaves_but_cannot_run_it_or_see_ids(app, api, shared):
    event, ada = Event(app, ["secret-bo"], start=False), device(app, "ada")
    entrant = ok(ada.post(f"{event.path}/entrants"), 201)
    assert (entrant["name"], entrant["player_id"]) == ("Ada", "ada")
    for form in ("json", "text", "csv"):
        assert "secret-bo" not in ada.get(event.path, params={"format": form}).text
    calls = [
        ("POST", "/start", None),
        ("POST", "/cancel", None),
        ("POST", "/entrants", {"bot": "easy"}),
        ("DELETE", "/entrants/e1", None),
        ("DELETE", "", None),
    ]
    foreign, seat = Client(app.url, shared.house.app_key()), api.bearing(app.create().tokens[0])
    strangers = [(each, 404) for each in (foreign, device(foreign, "ada"), api)]
    for client, status in [(ada, 403), (seat, 403), *strangers]:
        assert {client.send(m, event.path + path, body).status_code for m, path, body in calls} == {
            status
        }
    for client, _ in strangers:
        assert client.get(event.path).status_code == 404
        assert event.id not in client.get("/v1/tournaments").text
    assert ada.post("/v1/tournaments", {"name": "Mine", "game": MAMIE}).status_code == 403
    ok(ada.delete(f"{event.path}/entrants/{entrant['id']}"), 204)
    assert len(ok(app.get(event.path))["standings"]) == 1


def test_in_open_mode_a_player_is_the_host_and_nobody_else_is(api):
    host, guest = (ok(api.post("/v1/players", {"name": each}), 201) for each in ("Ada", "Bo"))
    event = Event(api.bearing(host["token"]), rounds=1)
    for each in (host, guest):
        ok(api.post(f"{event.path}/entrants", token=each["token"]), 201)
    for token in (None, guest["token"]):
        assert refusal(api.post(f"{event.path}/start", token=token)) == (403, "forbidden")
    assert guest["id"] not in api.get(event.path).text + event.client.get(event.path).text
    assert ok(event.client.post(f"{event.path}/start"))["host"] == host["handle"]
    assert event.matches(1)[0].view()["you"] is not None
    mine = Event(api)
    assert refusal(mine.enter(guest["id"])) == (403, "forbidden")
    assert (
        api.post("/v1/tournaments", {"name": "R", "game": MAMIE, "rated": True}).status_code == 403
    )


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"system": "round_robin", "seats": 3}, "seats"),
        ({"seats": 4}, "seats"),
        ({"rounds": 21}, "rounds"),
        ({"options": {"first": "random"}}, "options.first"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "tomorrow"}, "starts_at"),
    ],
)
def test_one_that_could_not_be_held_is_refused(app, fields, wrong):
    body = {"name": "Open", "game": "macaryoshka", **fields}
    assert wrong_fields(app.post("/v1/tournaments", body)) == [wrong]


def test_a_rated_tournament_takes_no_bot(app):
    path = f"{Event(app, rated=True).path}/entrants"
    assert wrong_fields(app.post(path, {"bot": "easy"})) == ["bot"]

"""The database: its migrations, and what happens without it."""

import signal
import subprocess

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from service.results import tasks as result_tasks
from service.storage.sql import tables
from service.storage.sql.database import Database
from service.storage.tasks import Task
from tests.support.client import Client, at_once, ok, refusal
from tests.support.players import DUO, beat, board, device, results, seats_of
from tests.support.postgres import Postgres
from tests.support.servers import PARLOUR, environment, eventually

PLACE = {"type": "place", "colour": "pink", "area": "A1"}


def migrate(**settings):
    env = environment(**settings)
    return subprocess.run([PARLOUR, "migrate"], env=env, capture_output=True, text=True)


def test_of_several_migrations_at_once_one_makes_the_tables_that_the_code_has(house, pytestconfig):
    url = (
        Postgres(house).url
        if pytestconfig.getoption("postgres")
        else f"sqlite:///{house.folder}/db"
    )
    done = at_once([lambda: migrate(database_url=url)] * 3)
    assert [each.stderr for each in done] == [""] * 3
    assert sorted("is now at" in each.stdout for each in done) == [False, False, True]
    differences = Database(url, 10).read(
        lambda sql: compare_metadata(MigrationContext.configure(sql), tables.metadata)
    )
    assert differences == []


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"redis_url": "redis://127.0.0.1:1"}, "set DATABASE_URL"),
        (
            {"database_url": "mysql://x"},
            "DATABASE_URL must be a URL that begins with postgresql://",
        ),
        ({"database_url": "postgresql://u:hunter2@127.0.0.1:x/d"}, "DATABASE_URL cannot be read"),
        ({"database_url": "sqlite:////no/such/folder/db"}, "Cannot use the database"),
    ],
)
def test_a_wrong_setting_is_said_in_a_line(settings, said):
    done = migrate(**settings)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert said in done.stderr and "hunter2" not in done.stderr


def test_with_no_database_play_is_as_before_and_the_rest_names_the_setting(house):
    house.worker("referee")
    app = Client(house.api().url, house.app_key())
    match = beat(app, "ada", "bo", wait=False, rated=False)
    assert match.until_status("finished")["result"]["winners"] == [0]
    order = {"game": "macaryoshka", "seats": seats_of("ada", "bo"), "rated": True}
    for answer in (
        app.get("/v1/players/ada"),
        app.post("/v1/players/ada/tokens"),
        app.get(f"/v1/leaderboards/{DUO}"),
        app.post("/v1/matches", order),
    ):
        assert refusal(answer) == (501, "not_configured")
        assert "DATABASE_URL" in answer.json()["detail"]
    ok(app.delete("/v1/players/ada"), 204)
    ok(app.delete(match.path), 204)
    assert not house.processes[0].client.keys("parlour:*:due:result")


def test_a_result_that_is_recorded_again_counts_once(app, shared):
    match, runtime = beat(app, "ada", "bo"), shared.house.runtime
    before = board(app), results(app, "ada"), ok(app.get("/v1/players/ada"))
    (kind,) = result_tasks.KINDS
    at_once([lambda: kind.run(runtime, Task.about(kind.name, match.id))] * 3)
    assert (board(app), results(app, "ada"), ok(app.get("/v1/players/ada"))) == before


def test_a_late_task_does_not_bring_back_a_player_who_was_erased(house_with_database):
    house = house_with_database
    app = Client(house.api().url, house.app_key())
    matches = [app.create(seats=seats_of("ada", "bo"), rated=True) for _ in range(2)]
    for match in matches:
        match.act(1, "resign")
    referee = house.worker("referee", database_url="sqlite:////no/such/folder/db")
    for match in matches:
        match.until_status("finished")
    referee.kill()
    ok(app.delete(matches[0].path), 204)
    ok(app.delete("/v1/players/ada"), 204)
    house.worker("referee")
    assert [each["seats"][0]["name"] for each in results(app, "bo", 2)] == [None, None]
    assert [(entry["name"], entry["matches"]) for entry in board(app)] == [("Bo", 2)]
    assert refusal(app.get("/v1/players/ada")) == (404, "not_found")


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_play_goes_on_while_postgresql_is_away_and_all_is_caught_up_after(house, fault):
    postgres = Postgres(house, durable=True)
    house.database(postgres.url)
    house.worker("referee")
    app = Client(house.api(database_timeout=1, max_requests=80).url, house.app_key())
    ada, cy = device(app, "ada"), device(app, "cy")
    beat(app, "cy", "bo")
    postgres.kill() if fault == "killed" else postgres.send(signal.SIGSTOP)

    def play():
        match = app.create(seats=seats_of("ada", "bo"), rated=True)
        ok(ada.post(f"{match.path}/actions", PLACE))
        match.act(1, "resign")
        return match.until_status("finished")["status"]

    *reads, played = at_once([*[lambda: refusal(ada.get("/v1/players/me"))] * 70, play])
    assert (set(reads), played) == ({(503, "unavailable")}, "finished")
    ok(cy.delete("/v1/players/me"), 204)

    postgres.start() if fault == "killed" else postgres.send(signal.SIGCONT)
    assert len(results(app, "ada", 1)) == 1
    eventually(lambda: app.get("/v1/players/cy").status_code == 404)
    assert [entry["name"] for entry in board(app)] == ["Ada", "Bo"]

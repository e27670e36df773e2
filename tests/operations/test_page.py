"""The operations page says what is so: its settings are the program's, and its commands run."""

import os
from pathlib import Path

from service.apps import repository
from service.launcher import redis_program
from tests.launcher.serving import Serving, parlour, shell
from tests.operations import page
from tests.support.players import beat, results
from tests.support.servers import PARLOUR, environment

# Where the page says that redis-cli is: beside the server.
PATH = os.pathsep.join([str(Path(PARLOUR).parent), os.environ["PATH"]])


def run(script, folder, **settings):
    path = os.pathsep.join([PATH, str(redis_program.find().parent)])
    return shell(script, folder, environment(**settings) | {"PATH": path})


def test_the_table_of_settings_is_what_the_command_prints(tmp_path):
    table = "".join("{}  (default: {})\n    {}\n".format(*row) for row in page.table("Settings"))
    printed = parlour("settings", cwd=tmp_path).stdout
    assert table == printed, "Run `python -m tests.operations.page`."


def test_the_commands_for_keys_run(house):
    (script,) = page.commands("Keys and quotas")
    said = run(script, house.folder, redis_url=house.redis().url)
    assert said.splitlines()[-1].endswith("now has no key that works.")


def test_a_backup_of_a_running_service_restores_its_apps_and_matches(house):
    back_up, _, restore = page.commands("Backup and restore")
    serving = Serving(house)
    key = parlour("apps", "create", "shop", cwd=house.folder).stdout.strip()
    match = serving.client.bearing(key).create(seats=[{"name": "Ada"}, {"bot": "easy"}])
    match.step()
    backed_up = match.until(lambda view: view["waiting_for"] == [0])
    rated = beat(match.client, "ada", "bo")

    run(back_up, house.folder)
    beat(match.client, "ada", "cy")
    match.step()
    later = serving.client.create()
    serving.stop()
    run(restore, house.folder)
    serving.start_again()

    match = match.via(serving.client.bearing(key))
    view = match.view()
    assert (view["version"], view["state"]) == (backed_up["version"], backed_up["state"])
    assert serving.client.get(later.path).status_code == 404
    assert [each["match_id"] for each in results(match.client, "ada")] == [rated.id]
    assert match.play_out()["status"] == "finished"


def test_a_backup_of_another_redis_restores_by_the_same_file_name(house):
    _, back_up, _ = page.commands("Backup and restore")
    server = house.redis("--repl-diskless-sync-delay", "0", durable=True)
    house.app_key()
    before = repository.load_all(house.store)

    server.client.config_set("requirepass", "secret")
    run(back_up, house.folder, redis_url=server.url.replace("://", "://:secret@"))
    server.kill()
    run(f"rm -r {server.folder.name}/appendonlydir", house.folder)
    (house.folder / "backup.rdb").rename(server.folder / "appendonly.aof")
    server.start()
    server.wait_until_up()

    assert repository.load_all(house.store) == before

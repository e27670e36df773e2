"""`parlour apps`, beside a running service and without one."""

import json

from service.apps import repository
from service.auth import credentials
from service.launcher import private_redis
from tests.launcher.serving import Serving, parlour
from tests.support.client import Client
from tests.support.servers import eventually


def apps(folder, *words, **settings):
    done = parlour("apps", *words, cwd=folder, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def works(url, key):
    return {200: True, 401: False}[Client(url, key).get("/v1/matches").status_code]


def test_keys_are_rotated_and_revoked_while_the_service_runs(house):
    url = house.api().url

    def run(*words):
        return apps(house.folder, *words, redis_url=house.settings["redis_url"])

    first = json.loads(run("create", "shop", "--json"))
    match = Client(url, first["key"]).create()

    second = run("rotate", "shop", "--grace", "600")
    assert [works(url, key) for key in (first["key"], second)] == [True, True]

    third = run("rotate", first["id"], "--grace", "1")
    assert not works(url, first["key"])
    eventually(lambda: not works(url, second))

    fourth = run("rotate", "shop", "--grace", "600")
    run("revoke", "shop")
    assert [works(url, key) for key in (third, fourth)] == [False, False]
    assert [(app["id"], app["revoked"]) for app in json.loads(run("list", "--json"))] == [
        (first["id"], True)
    ]

    restored = Client(url, run("rotate", "shop", "--grace", "600"))
    assert not works(url, fourth)
    assert [each["id"] for each in restored.get("/v1/matches").json()["matches"]] == [match.id]


def test_a_key_made_with_no_service_is_stored_hashed_and_works_once_one_starts(house):
    data = house.folder / ".parlour"
    old = apps(house.folder, "create", "shop")
    key = apps(house.folder, "rotate", "shop")

    assert not private_redis.answers(data)
    stored = b"".join(path.read_bytes() for path in data.rglob("*") if path.is_file())
    assert credentials.digest(key).encode() in stored
    assert not any(each.rpartition("_")[2].encode() in stored for each in (old, key))

    serving = Serving(house)
    assert [works(serving.url, each) for each in (old, key)] == [False, True]
    assert apps(house.folder, "list").split()[2:] == ["active", "shop"]
    assert works(serving.url, key)


def test_a_name_that_is_unknown_or_shared_changes_nothing(house):
    url = house.redis().url
    house.app_key("twin"), house.app_key("twin")
    before = repository.load_all(house.store)

    for name, said in (("twin", "2 apps have"), ("nobody", "No app has")):
        done = parlour("apps", "revoke", name, cwd=house.folder, redis_url=url)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert said in done.stderr
    assert repository.load_all(house.store) == before


def test_a_name_cannot_command_the_terminal(tmp_path):
    assert parlour("apps", "create", "\x1b[2J", cwd=tmp_path).returncode == 2


def test_looking_in_the_wrong_folder_says_so_and_creates_nothing(tmp_path):
    done = parlour("apps", "list", cwd=tmp_path)
    assert f"There is no data folder at {tmp_path / '.parlour'}" in done.stderr
    assert list(tmp_path.iterdir()) == []

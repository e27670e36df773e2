"""Which Redis is run, and how."""

import shlex

import pytest

from service.launcher import private_redis, redis_program
from service.launcher.failure import CannotStart
from tests.launcher.serving import redis_of
from tests.support.servers import eventually

OLD = "echo Redis server v=6.2.14 sha=00000000:0"


@pytest.fixture
def real():
    return redis_program.find()


@pytest.fixture
def on_path(real, tmp_path, monkeypatch):
    """Empties PATH and the cache, and puts a script on PATH."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))

    def put(name, script):
        path = tmp_path / "bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    return put


def test_it_syncs_each_write_evicts_nothing_and_is_its_owners_alone(tmp_path):
    with private_redis.running(tmp_path / "data"):
        settings = redis_of(tmp_path / "data").config_get("*")
        modes = [(tmp_path / name).stat().st_mode & 0o777 for name in ("data", "data/redis.sock")]
    assert (settings["appendonly"], settings["appendfsync"]) == ("yes", "always")
    assert (settings["maxmemory-policy"], settings["port"]) == ("noeviction", "0")
    assert modes == [0o700, 0o700]


def test_its_files_are_plain_commands_that_any_version_reads(tmp_path):
    with private_redis.running(tmp_path):
        client = redis_of(tmp_path)
        client.set("marker", "kept")
        client.bgrewriteaof()
        eventually(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
    (base,) = tmp_path.glob("appendonlydir/*.base.*")
    assert b"$6\r\nmarker\r\n$4\r\nkept\r\n" in base.read_bytes()


def test_it_starts_in_a_locale_that_is_not_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with private_redis.running(tmp_path):
        assert redis_of(tmp_path).ping()


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_one_on_path_is_used_and_one_too_old_is_passed_over(real, on_path, tmp_path, name):
    on_path("redis-server", OLD)
    program = on_path(name, f'exec {shlex.quote(str(real))} "$@"')

    assert redis_program.find() == program
    with private_redis.running(tmp_path / "data"):
        assert redis_of(tmp_path / "data").ping()
    assert not (tmp_path / "my cache").exists()


def test_with_none_fit_on_path_one_is_installed_once_and_it_says_so(on_path, tmp_path, capsys):
    on_path("redis-server", OLD)

    for _ in range(2):
        with private_redis.running(tmp_path / "data"):
            program = redis_of(tmp_path / "data").info()["executable"]

    assert program == str(tmp_path / "my cache/parlour/redis/bin/redis-server")
    (said,) = capsys.readouterr().err.splitlines()
    assert said.startswith("No redis-server or valkey-server 7.0 or later is on PATH. Installing")


def test_a_cache_that_cannot_be_written_says_what_else_to_do(on_path, tmp_path):
    (tmp_path / "my cache").touch()
    with pytest.raises(CannotStart, match="Install Redis yourself, or set REDIS_URL"):
        redis_program.find()


NEWER_THAN_ANY = "Redis version=99.0"


def test_a_folder_keeps_the_program_that_wrote_it_when_an_older_one_appears(
    real, on_path, tmp_path
):
    on_path("valkey-server", f'exec {shlex.quote(str(real))} "$@"')
    with private_redis.running(tmp_path / "data"):
        redis_of(tmp_path / "data").set("marker", "kept")
    older = on_path("redis-server", "echo Redis server v=7.0.15 sha=00000000:0")
    assert redis_program.find() == older
    with private_redis.running(tmp_path / "data"):
        assert redis_of(tmp_path / "data").get("marker") == "kept"

    (tmp_path / "data/redis-program").unlink()  # Release 1.0 left only Redis's log.
    assert redis_program.find(tmp_path / "data").name == "valkey-server"


def test_with_nothing_new_enough_it_says_what_to_install_and_touches_nothing(real, tmp_path):
    with private_redis.running(tmp_path):
        pass
    (tmp_path / "redis-program").write_text(note := f"{NEWER_THAN_ANY}\n{tmp_path}/gone\n")
    with pytest.raises(CannotStart, match=r"Put Redis 99\.0 or later on PATH"):
        private_redis.running(tmp_path).__enter__()
    assert (tmp_path / "redis-program").read_text() == note


@pytest.mark.parametrize(
    ("reader", "writer", "reads"),
    [
        (("Redis", (8, 8)), ("Redis", (7, 0)), True),
        (("Redis", (7, 0)), ("Redis", (8, 8)), False),
        (("Valkey", (9, 0)), ("Redis", (7, 2)), True),
        (("Valkey", (9, 0)), ("Redis", (8, 8)), False),
        (("Redis", (8, 8)), ("Valkey", (8, 0)), False),
    ],
)
def test_which_release_reads_whose_files(reader, writer, reads):
    assert redis_program.Release(*reader).reads(redis_program.Release(*writer)) is reads

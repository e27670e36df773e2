"""A crash in the middle of Redis's write costs only what was never acknowledged."""

import pytest

from service.exports.verification import read_export, verify
from service.launcher import private_redis
from service.launcher.failure import CannotStart
from service.matches import repository
from tests.faults.faults import EXEC, MULTI
from tests.launcher.serving import parlour, redis_of
from tests.resilience.troubles import DRAW, served
from tests.support.client import Client, ok, refusal
from tests.support.servers import eventually

DAMAGED = (409, "match_damaged")


def restart(redis):
    redis.stop()
    redis.start()
    redis.wait_until_up()


def assert_plays_out(match):
    assert match.play_out()["status"] == "finished"
    verify(read_export(match.client.get(f"{match.path}/export").content))


@pytest.mark.parametrize("short_by", [len(EXEC), len(EXEC) + 7, 3])
def test_a_commit_that_was_cut_short_is_made_once_by_its_retry(house, short_by):
    redis, api = house.redis(durable=True), Client(house.api().url)
    match = api.create()
    ok(match.send(0, DRAW, key="draw"))
    redis.kill()
    written = redis.append_only_file.read_bytes()
    end = written.index(EXEC, written.rindex(b"RPUSH")) + len(EXEC)
    redis.append_only_file.write_bytes(written[: end - short_by])
    redis.start()
    redis.wait_until_up()

    served(lambda: match.send(0, DRAW, key="draw"))
    match.step()
    restart(redis)
    served(lambda: api.get("/readyz"))
    assert match.types().count("drew") == 1
    house.worker("referee")
    assert_plays_out(match)


@pytest.fixture
def folder(tmp_path):
    """A private Redis's, with a plain write and then two transactions."""
    with private_redis.running(tmp_path):
        client = redis_of(tmp_path)
        client.set("plain", 1)
        for name in ("first", "last"):
            client.pipeline().set(name, b"\r\n*1\r\n\0").rpush("log", name).execute()
    return tmp_path


def file_of(folder):
    (file,) = folder.glob("appendonlydir/*.incr.aof")
    return file


def test_the_last_write_may_end_at_any_byte_with_or_without_zeros_after_it(folder):
    file, whole = file_of(folder), file_of(folder).read_bytes()
    start = whole.rindex(MULTI)
    for end in range(start, len(whole)):
        torn = whole[:end] + bytes(512 * (end % 2 or end == start))
        file.write_bytes(torn)
        with private_redis.running(folder):
            assert redis_of(folder).lrange("log", 0, -1) == ["first"], end
        assert file.read_bytes() == whole[:start]
        assert (folder / "before-repair.aof").read_bytes() == torn


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole.replace(b"$5\r\nfirst", b"\0" * 9, 1),
        lambda whole: whole.replace(b"$5\r\nfirst", b"$99999\r\nfirst", 1),
        lambda whole: whole.replace(b"*3\r\n", b"!3\r\n", 1),
        lambda whole: whole[: -len(EXEC)] + b"junk",
        lambda whole: whole + bytes(64) + b"*1\r\n$4\r\nPING\r\n",
    ],
    ids=["zeros inside", "a wrong length", "a wrong byte", "junk at the end", "more after zeros"],
)
def test_other_damage_stops_the_start_and_nothing_is_cut(folder, damage, capfd):
    file = file_of(folder)
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(CannotStart, match="is damaged, and nothing has been cut"):
        private_redis.running(folder).__enter__()
    assert file.read_bytes() == damaged
    assert "not only in its last write" in capfd.readouterr().err


def doubled(client, match):
    """As release 1.0 was left: the log has the retried commit twice."""
    log = repository.log_key(match.id)
    before = client.llen(log)
    match.send(0, DRAW)
    client.rpush(log, *client.lrange(log, before, -1))


def test_a_damaged_match_is_refused_at_once_holds_up_nobody_and_is_repaired(house):
    redis, app = house.redis().client, Client(house.api().url, house.app_key())
    timed = {"turn_seconds": 2, "on_timeout": "forfeit"}
    match, sound = app.create(options=timed | {"turn_seconds": 600}), app.create()
    doubled(redis, match)
    overdue = [app.create(options=timed) for _ in range(12)]
    for each in overdue:
        redis.rpush(repository.log_key(each.id), redis.lindex(repository.log_key(each.id), -1))
    other = app.create(options=timed)
    worker = house.worker("referee")
    eventually(lambda: redis.llen(repository.log_key(other.id)) > other.created["version"])
    eventually(lambda: worker.output.count("is damaged") == len(overdue))

    assert refusal(match.send(0, DRAW)) == refusal(app.get(f"{match.path}/events")) == DAMAGED
    assert len(ok(app.get("/v1/matches"))["matches"]) == 15
    for each in overdue:
        ok(app.delete(each.path), 204)

    def run(*arguments):
        done = parlour("repair", *arguments, cwd=house.folder, **house.settings)
        return done.returncode, done.stdout

    assert run("--check") == (1, f"{match.id}: It is damaged.\n")
    assert run() == (0, f"{match.id}: Took 1 unacknowledged event(s) out of its log.\n")
    assert run() == (0, "No match is damaged.\n")
    assert run(sound.id) == (0, f"{sound.id}: It is sound.\n")
    assert match.types()[-2:] == ["drew", "deadlines_extended"]
    assert_plays_out(match)


def test_repair_keeps_the_moves_made_after_the_double_and_undoes_a_record_with_no_log(house):
    redis, api = house.redis().client, Client(house.api().url)
    later, ahead, lost = api.create(), api.create(), api.create()
    first = later.created["version"]
    for _ in range(6):
        later.step()
    events, log = later.events(), redis.lrange(repository.log_key(later.id), 0, -1)
    own = [n for n, each in enumerate(log) if repository.ENTRY.unpack(each).commit]
    redis.delete(repository.log_key(later.id))
    redis.rpush(repository.log_key(later.id), *log[: own[2]], *log[first:])
    ahead.send(0, DRAW)
    redis.rpop(repository.log_key(ahead.id))
    lost.send(0, DRAW)
    redis.lpush(repository.log_key(lost.id), redis.lindex(repository.log_key(lost.id), 1))

    done = parlour("repair", cwd=house.folder, **house.settings)
    assert done.returncode == 1
    assert f"{lost.id}: No commit can be taken out" in done.stdout
    assert later.events() == events
    assert ahead.view()["state"] == ahead.created["state"]
    house.worker("referee")
    assert_plays_out(ahead)

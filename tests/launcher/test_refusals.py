"""What stops a start is said in one line, which names the setting to change."""

import socket

import pytest

from service.launcher import private_redis
from tests.launcher.serving import parlour
from tests.support.servers import free_port


def refusal(folder, *words, **settings):
    done = parlour(*(words or ["serve"]), cwd=folder, **{"port": free_port()} | settings)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ")
    return line


@pytest.mark.parametrize("name", ["port", "metrics_port"])
def test_a_busy_port(tmp_path, name):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        line = refusal(tmp_path, **{name: busy.getsockname()[1]})
    assert "in use" in line
    assert f"Set PARLOUR_{name.upper()}" in line
    assert list(tmp_path.iterdir()) == []


def test_a_busy_data_folder(tmp_path):
    with private_redis.running(tmp_path / ".parlour"):
        assert "Another Parlour is using the data folder" in refusal(tmp_path)
        assert private_redis.answers(tmp_path / ".parlour")


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "notes").touch()
    assert "It is a file. Set PARLOUR_DATA_DIR." in refusal(tmp_path, data_dir="notes")


def test_a_data_folder_that_redis_cannot_read(tmp_path):
    (tmp_path / ".parlour").mkdir()
    (tmp_path / ".parlour/appendonly.aof").write_text("not a command\n" * 9)
    said = refusal(tmp_path)
    assert "is damaged, and nothing has been cut" in said and ".parlour/redis.log" in said


def test_a_bad_setting_in_a_variable_or_a_flag(tmp_path):
    assert "PARLOUR_BOT_SECONDS must be a number" in refusal(tmp_path, bot_seconds="soon")
    assert "PARLOUR_PORT must be a whole number" in refusal(tmp_path, "serve", "--port", "70000")


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("127.0.0.1:{port}", "REDIS_URL must be a URL that begins with redis://"),
        ("tcp://127.0.0.1:{port}", "REDIS_URL must be a URL that begins with redis://"),
        ("redis://127.0.0.1:{port}", "Cannot use the Redis of REDIS_URL"),
        ("redis://:hunter2/x@127.0.0.1:{port}", "REDIS_URL cannot be read"),
        ("redis://127.0.0.1:{port}?colour=pink", "REDIS_URL has an option that is not known"),
        ("redis+cluster://127.0.0.1:{port}", "Set PARLOUR_QUEUE_URL"),
    ],
)
def test_a_bad_redis_url(tmp_path, url, said):
    line = refusal(tmp_path, redis_url=url.format(port=free_port()))
    assert said in line
    assert "hunter2" not in line


def test_a_wrong_password_is_not_repeated(house):
    server = house.redis()
    server.client.config_set("requirepass", "right")
    url = server.url.replace("//", "//:hunter2@")
    for words in (["serve"], ["apps", "list"]):
        line = refusal(house.folder, *words, redis_url=url)
        assert "password" in line
        assert "hunter2" not in line


def test_a_queue_that_is_away_is_told_from_the_store(tmp_path):
    line = refusal(tmp_path, queue_url=f"redis://127.0.0.1:{free_port()}")
    assert "Cannot use the Redis of PARLOUR_QUEUE_URL" in line
    assert not private_redis.answers(tmp_path / ".parlour")


@pytest.mark.parametrize("role", ["api", "worker"])
def test_one_role_alone_with_no_redis(tmp_path, role):
    assert "Set REDIS_URL, or use `parlour serve`" in refusal(tmp_path, role)

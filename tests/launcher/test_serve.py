"""`parlour serve` from start to stop."""

import json
import os
import signal
import sys

import pytest
import requests

from tests.launcher.serving import Serving, bot_answers, children, shell, wait_until_gone
from tests.support.client import people
from tests.support.servers import descendants


def test_it_prints_addresses_and_a_command_that_work_and_ctrl_c_leaves_nothing(house):
    (house.folder / "tmp").mkdir()
    serving = Serving(house, env={"TMPDIR": str(house.folder / "tmp")})

    assert "swagger" in requests.get(serving.line("Docs"), timeout=60).text
    created = json.loads(shell(serving.line("Try"), house.folder))
    assert (created["status"], created["seats"][1]["bot"]) == ("active", "hard")
    started = descendants(serving.popen.pid)
    assert len(started) >= 6

    # `make run` passes Ctrl-C on, so it comes twice.
    serving.popen.send_signal(signal.SIGINT)
    serving.popen.send_signal(signal.SIGINT)
    assert serving.popen.wait(60) == 0
    wait_until_gone(started)
    assert "Traceback" not in serving.output
    assert list((house.folder / "tmp").iterdir()) == []


def test_outside_open_mode_it_prints_how_to_get_a_key_from_any_folder(house):
    serving = Serving(house, "--no-open-mode", "--data-dir", "Ada's games")

    assert (
        serving.client.post("/v1/matches", {"game": "macaryoshka", "seats": people(2)}).status_code
        == 401
    )
    script = f"cd /\n{serving.line('Key')}\n{serving.line('Try')}"
    assert json.loads(shell(script, house.folder, serving.env))["status"] == "active"


@pytest.mark.parametrize(
    ("ending", "data_dir"),
    [
        (signal.SIGTERM, "my games/100% #1 d'été?"),
        pytest.param(
            signal.SIGKILL,
            "/".join(["far down"] * 20),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells orphans."),
        ),
    ],
    ids=["SIGTERM, an odd path", "kill -9, a long path"],
)
def test_stopping_leaves_no_process_and_a_restart_finds_the_matches(house, ending, data_dir):
    serving = Serving(house, data_dir=data_dir, env={"TMPDIR": str(house.folder)})
    match = serving.client.create()
    before = match.step()
    started = descendants(serving.popen.pid)

    serving.popen.send_signal(ending)
    assert serving.popen.wait(60) == (0 if ending == signal.SIGTERM else -ending)
    wait_until_gone(started)
    serving.start_again()

    after = match.via(serving.client).view()
    assert (after["version"], after["state"]) == (before["version"], before["state"])
    assert serving.stop() == 0


def test_each_child_that_dies_is_restarted(house):
    serving = Serving(house)
    match = serving.client.create()
    version = match.step()["version"]

    def kill(word, which=0):
        before = children(serving, word)
        os.kill(before[which], signal.SIGKILL)
        dead = set(before[which:])
        wait_until_gone(dead)
        serving.wait_until(lambda: len(set(children(serving, word)) - dead) == len(before))

    kill("service.http.server", which=1)
    for word in ("service.http.server", "lane referee", "lane bots", "lane webhooks", "redis"):
        kill(word)

    serving.wait_until(lambda: requests.get(f"{serving.url}/readyz", timeout=60).ok)
    assert match.via(serving.client).view()["version"] == version
    assert bot_answers(serving.client)
    timed = serving.client.create(options={"turn_seconds": 1, "on_timeout": "forfeit"})
    assert timed.until_status("finished")
    for name in (
        "The API",
        "The referee worker",
        "The bots worker",
        "The webhooks worker",
        "Redis",
    ):
        assert f"{name} ended with status -9. Restarting it." in serving.output


def test_with_a_redis_url_it_starts_no_redis_and_warns_of_what_may_be_lost(house):
    server = house.redis()
    serving = Serving(house, redis_url=server.url, prot=9000)

    match = serving.client.create()

    assert server.client.keys(f"*match:{match.id}")
    assert not (house.folder / ".parlour").exists()
    assert "no append-only persistence" in serving.output
    assert (
        "PARLOUR_PROT is not a setting, and is ignored. Did you mean PARLOUR_PORT?"
        in serving.output
    )

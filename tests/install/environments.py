"""Pythons to install Parlour with, and what a working installation can do."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import requests

from service.launcher import conda
from tests.formats.playing import play_out
from tests.support.client import MAMIE, ok

ROOT = Path(__file__).parents[2]
TOOLS = Path(sys.executable).parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


def run(*command, cwd=None, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(version):
    """This one, pyenv's or conda-forge's."""
    if sys.version.startswith(f"{version}."):
        return Path(sys.executable).resolve()
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for program in pyenv.glob(f"versions/{version}.*[0-9]/bin/python"):
        return program
    return conda.provide(f"python-{version}", f"python={version}", "python")


def install(venv, version, *wanted):
    """Make an environment from wheels alone, as a machine with no compiler must."""
    run(TOOLS / "uv", "venv", "--python", python(version), venv, cwd=venv.parent)
    only_wheels = ("--only-binary", ":all:")
    run(TOOLS / "uv", "pip", "install", "--python", venv, *only_wheels, *wanted, cwd=venv.parent)


def check_everything_is_served(client):
    """The matches have no seed, so that their bots need not wait for the search to compile."""
    seats = [{"name": "Ada"}, {"bot": "easy"}, {"bot": "hard"}]
    words = [{"deck": deck, "rounds": 1, "deliberation": "all_at_once"} for deck in ("en", "fr")]
    matches = [client.create(MAMIE, seats, options=options) for options in words]
    for match in (*matches, client.create(seats=seats[:2])):
        play_out(match)
        assert match.view()["result"]["winners"]
    assert "parlour_bot_failures_total 0.0" in client.get("/metrics").text

    contract = requests.get(f"{client.url}/openapi.json", timeout=60)
    assert ok(contract) == json.loads((ROOT / "openapi/openapi.json").read_text("utf-8"))
    for deck in ok(client.get("/v1/decks"))["decks"]:
        assert len(ok(client.get(f"/v1/decks/{deck['id']}"))["cards"]) == deck["card_count"]
    for path in ("/", "/docs"):
        page = requests.get(client.url + path, timeout=60)
        assert (page.status_code, page.headers["Content-Type"][:9]) == (200, "text/html")
        scripts = re.findall(r'<script[^>]* src="([^"]+)"', page.text)
        assert scripts
        for script in scripts:
            assert urljoin(page.url, script).startswith(f"{client.url}/")
            assert requests.get(urljoin(page.url, script), timeout=60).ok

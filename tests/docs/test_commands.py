"""The commands that the docs show, run in order in one shell a page."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.servers import PARLOUR, environment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These start servers or install tools, and are run by tests/operations and tests/contract.
RUN_ELSEWHERE = {"operations.md", "clients.md"}
MUST_PRINT = {
    "README.md": ["Your turn"],
    "tutorial.md": ["Your turn", "Won by"],
    "reviews.md": ["Accuracy"],
    "puzzles.md": ['"status": "open"'],
}


def script_of(page):
    """Without the checkout's long runs: benchmarks, training, and the long forms of tests."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return "".join(block for block in blocks if not re.search(r"\.venv/(?!bin/activate)", block))


def as_after_make_run(folder, env):
    """Return `env` with `parlour` off the path, until a page activates the folder's .venv."""
    programs, activate = str(Path(PARLOUR).parent), folder / ".venv/bin/activate"
    activate.parent.mkdir(parents=True)
    activate.write_text(f'PATH="{programs}:$PATH"')
    others = [each for each in env["PATH"].split(os.pathsep) if each != programs]
    return env | {"PATH": os.pathsep.join(others)}


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if script_of(page) and page.name not in RUN_ELSEWHERE],
    ids=lambda page: page.name,
)
def test_a_pages_commands_run_and_none_is_refused(shared, tmp_path, page):
    script = script_of(page).replace("http://127.0.0.1:8000", shared.urls[0])
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=as_after_make_run(tmp_path, environment(**shared.house.settings)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert '"detail":' not in done.stdout
    for words in MUST_PRINT.get(page.name, []):
        assert words in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []

"""A match replays the same on every Python, though each has the tables of another Unicode."""

import json
import subprocess

import pytest

from tests.install.environments import PYTHONS, ROOT, install, run
from tests.launcher.serving import Serving
from tests.support.client import MAMIE
from tests.support.word_tables import CARD, hand_in, pass_through

KAWI_A, GARAY_A = "\U00011f04", "\U00010d70"  # From Unicode 15 and 16.
SLATES = {0: ["ɤa", f"{KAWI_A}ɤo", GARAY_A, "ɤu"], 1: [f"ɤa{GARAY_A}", "\ua7cbo"], 2: [KAWI_A]}
# Release 1.0 judges by its Python's own tables, as a service does that masks nothing.
AS_RELEASE_1_0 = "from service.games import unicode; unicode.masked = lambda text: text"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Gives the folder of programs of an installation on a version of Python."""
    folder = tmp_path_factory.mktemp("pythons")

    def installed(version):
        if not (folder / version).exists():
            install(folder / version, version, "-c", ROOT / "constraints.txt", "-e", ROOT, "pytest")
        return folder / version / "bin"

    return installed


def played(house, programs, env=()):
    serving = Serving(house, program=programs / "parlour", env=env)
    sandbox = {"clock": "manual", "letters": "ɤɤ", "cards": [CARD, CARD]}
    match = serving.client.create(MAMIE, 3, options={"rounds": 1}, sandbox=sandbox)
    match.act(0, "start_round")
    hand_in(match, SLATES)
    pass_through(match)
    match.until_status("finished")
    export = match.export()
    assert serving.stop() == 0
    return export


def verdict(programs, export):
    command = [programs / "parlour", "verify", "-"]
    done = subprocess.run(command, input=json.dumps(export), capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize(("maker", "checker"), [("3.11", "3.14"), ("3.14", "3.11")])
def test_an_export_with_later_letters_verifies_on_another_python(house, programs, maker, checker):
    export = played(house, programs(maker))
    assert verdict(programs(checker), export).startswith("Verified")


def test_an_export_judged_by_its_pythons_own_tables_verifies_there(house, programs, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AS_RELEASE_1_0)
    export = played(house, programs("3.13"), {"PYTHONPATH": str(tmp_path)})
    assert verdict(programs("3.13"), export).startswith("Verified")
    assert verdict(programs("3.11"), export).startswith("Not verified")

    export["steps"][-1]["events"].pop()
    assert f"Step {len(export['steps'])} differs" in verdict(programs("3.13"), export)


@pytest.mark.parametrize("version", PYTHONS[1:])
def test_text_is_judged_as_on_python_3_11(programs, version):
    tests = ("--noconftest", "-p", "no:cacheprovider", "tests/answers/test_unicode.py")
    run(programs(version) / "python", "-m", "pytest", *tests, cwd=ROOT)

"""Bad HTTP is refused alike by both of gunicorn's parsers, whichever of them is installed here."""

import os
import shutil
import sys

import pytest

from tests.install.environments import ROOT, TOOLS, run


def check_bad_requests(libraries):
    env = os.environ | {"PYTHONPATH": str(libraries)}
    run(sys.executable, "-m", "pytest", "tests/bad_input/test_requests.py", cwd=ROOT, env=env)


def test_the_python_parser(tmp_path):
    (tmp_path / "gunicorn_h1c.py").write_text("raise ImportError('hidden')")
    check_bad_requests(tmp_path)


@pytest.mark.skipif(not shutil.which("cc"), reason="The C parser needs a compiler.")
def test_the_c_parser(tmp_path):
    where = ("--python", sys.executable, "--target", tmp_path)
    run(TOOLS / "uv", "pip", "install", *where, "-c", "constraints.txt", "gunicorn-h1c", cwd=ROOT)
    check_bad_requests(tmp_path)

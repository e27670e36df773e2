"""Every supported machine can install Parlour with no compiler."""

import re
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.install.environments import PYTHONS, ROOT, TOOLS, run

PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
WAYS = {
    "newest": (),
    "pinned": ("-c", "constraints.txt"),
    "pinned, with tools": ("-c", "constraints.txt", "--extra=dev", "--extra=bench"),
}
PINS = (ROOT / "constraints.txt").read_text().splitlines()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("version", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_library_has_a_wheel(platform, version, way):
    machine = ("--python-platform", platform, "--python-version", version)
    command = ("pip", "compile", "pyproject.toml", "--only-binary", ":all:", "--no-annotate")
    # Given no interpreter, uv would try to download one of that version.
    chosen = run(TOOLS / "uv", *command, "--python", sys.executable, *machine, *WAYS[way], cwd=ROOT)

    libraries = set(re.findall(r"^[\w-]+==\S+", chosen, re.M))
    assert {"gevent", "h11", "numba"} <= {each.partition("==")[0] for each in libraries}
    if way != "newest":
        assert libraries <= {pin.partition(" ;")[0] for pin in PINS}


def test_the_constraints_hold_only_pins():
    for pin in PINS:
        assert re.fullmatch(r"[\w-]+==[\w.]+( ; [\w .'<>=!()]+)?", pin)


def test_every_library_that_the_service_runs_on_has_an_upper_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for line in project["dependencies"] + project["optional-dependencies"]["fast"]:
        assert {"<", "=="} & {each.operator for each in Requirement(line).specifier}, line

"""Installing into a clean environment outside the checkout, with no Redis on PATH.

These use Python 3.11, 3.12 and 3.14. The Dockerfile's test makes the same checks on 3.13.
"""

import zipfile

import pytest

from tests.install.environments import ROOT, TOOLS, check_everything_is_served, install, run
from tests.launcher.serving import Serving

PACKAGES = ("service", "workers", "seeds")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(TOOLS / "uv", "build", "--wheel", "--out-dir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """Empty at first, so the first to serve has to install Redis."""
    return tmp_path_factory.mktemp("cache")


def install_and_play(house, cache, version, *wanted):
    venv, had_redis = house.folder / "venv", (cache / "parlour/redis").exists()
    install(venv, version, *wanted)
    # The user's own project may have packages with the names of ours.
    for name in PACKAGES:
        (house.folder / f"{name}.py").write_text("raise ImportError('the wrong one')")

    env = {
        "PATH": str(venv / "bin"),
        "XDG_CACHE_HOME": str(cache),
        "PYTHONPATH": "",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    serving = Serving(house, program=venv / "bin/parlour", env=env)

    check_everything_is_served(serving.client)
    assert ("Installing conda-forge's redis-server" in serving.output) is not had_redis
    assert serving.stop() == 0
    assert '"level":"error"' not in serving.output


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(wheel):
    files = (path for name in PACKAGES for path in (ROOT / name).rglob("*") if path.is_file())
    ours = {str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == ours


@pytest.mark.parametrize("version", ["3.11", "3.14"])
def test_from_the_wheel(house, cache, wheel, version):
    install_and_play(house, cache, version, wheel, "-c", ROOT / "constraints.txt")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This copy is not a repository.")
def test_from_a_git_url_with_the_newest_libraries(house, cache):
    run("git", "clone", "--quiet", ROOT, house.folder / "clone")
    # Parlour itself comes as source here, and only it may be built.
    url = f"parlour @ git+file://{house.folder}/clone"
    install_and_play(house, cache, "3.12", url, "--no-binary", "parlour")

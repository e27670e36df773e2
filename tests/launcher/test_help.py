"""`--help` and `--version` are complete, and load nothing that is slow to load."""

from importlib.metadata import version

import click
import pytest

from service import cli
from service.commands.running import LANES
from service.storage import queues
from tests.launcher.serving import parlour

HEAVY = {"flask", "gevent", "gunicorn", "marshmallow", "msgspec", "numba", "numpy", "rattler"}
HEAVY |= {"prometheus_client", "redis", "rq", "workers"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--help"], "parlour serve"),
        (["--version"], version("parlour")),
        (["apps", "rotate", "-h"], "--grace"),
        (["settings"], "PARLOUR_PORT  (default: 8000)"),
    ],
)
def test_nothing_heavy_is_imported(tmp_path, words, said):
    done = parlour(*words, cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})

    assert said in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "service.settings" in imported
    assert not {name.partition(".")[0] for name in imported} & HEAVY


def test_every_command_and_option_is_explained():
    commands = [cli.parlour]
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        assert command.help, command.name
        for option in command.params:
            assert isinstance(option, click.Argument) or option.help, (command.name, option.name)


def test_the_lanes_on_offer_are_those_of_the_queues():
    assert tuple(queues.LANES) == LANES

"""The `parlour` command."""

import click

from service.commands import running
from service.commands.apps import apps
from service.commands.database import migrate, ratings
from service.commands.deck import deck
from service.commands.repair import repair
from service.commands.verify import verify
from service.launcher.failure import CannotStart
from service.settings import BadSetting


@click.group(
    commands=[
        running.serve,
        running.api,
        running.worker,
        running.warm,
        running.settings,
        apps,
        deck,
        migrate,
        ratings,
        repair,
        verify,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="parlour")
def parlour() -> None:
    """A REST service that referees Mamie Moule Maki and Macaryoshka.

    Start with `parlour serve`. Settings are environment variables: see `parlour settings`.
    """


def main() -> None:
    try:
        parlour()
    except (BadSetting, CannotStart) as error:
        raise SystemExit("Error: " + " ".join(str(error).splitlines())) from None

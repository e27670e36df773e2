"""`parlour serve`, `api`, `worker`, `warm` and `settings`."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from service.settings import Settings, described, variable

LANES = ("referee", "bots", "webhooks")


def _setting(flag: str, meaning: str, **more: Any) -> Callable[[Any], Any]:
    """A flag that sets its variable, so that child processes see it too."""

    def export(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            os.environ[variable(option.name or "")] = str(value)

    return click.option(flag, help=meaning, callback=export, expose_value=False, **more)


_HOST = _setting("--host", "The address to listen on. Default: 127.0.0.1.")
_PORT = _setting("--port", "The port to listen on. Default: 8000.", metavar="NUMBER")
_OPEN_MODE = _setting(
    "--open-mode/--no-open-mode",
    "Let callers with no key create matches and decks. Default: on loopback only.",
    default=None,
)
DATA_DIR = _setting(
    "--data-dir", "Holds the private Redis, and SQLite. Default: .parlour.", metavar="FOLDER"
)


def _run(api: bool, lanes: Sequence[str], may_start_redis: bool = False) -> None:
    from service.launcher import roles

    roles.run(Settings.from_environment(), api, lanes, may_start_redis)


@click.command()
@_HOST
@_PORT
@DATA_DIR
@_OPEN_MODE
@click.option(
    "--party", is_flag=True, help="Let everybody on the home network play, and show a QR code."
)
def serve(party: bool) -> None:
    """Run everything: the API, the workers and a Redis.

    With REDIS_URL set, it uses that server and starts none.
    """
    if party:
        from service.launcher.party import overrides

        changed = overrides(Settings.from_environment(), bool(os.environ.get(variable("host"))))
        os.environ.update({variable(name): value for name, value in changed.items()})
    _run(api=True, lanes=LANES, may_start_redis=True)


@click.command()
@_HOST
@_PORT
@_OPEN_MODE
def api() -> None:
    """Run the API alone, on the Redis of REDIS_URL."""
    _run(api=True, lanes=())


@click.command()
@click.option(
    "--lane",
    "lanes",
    type=click.Choice(LANES),
    multiple=True,
    help="Run only this; may be repeated. The referee fires deadlines and settles ties.",
)
def worker(lanes: tuple[str, ...]) -> None:
    """Run the workers alone, on the Redis of REDIS_URL."""
    _run(api=False, lanes=tuple(dict.fromkeys(lanes)) or LANES)


@click.command()
def warm() -> None:
    """Compile the bots' search now.

    Otherwise a worker does it when it first starts, and its bots play weakly meanwhile.
    """
    click.echo("Compiling, unless it is in the cache. This can take a minute.", err=True)
    from workers.bots.registry import BOTS

    for game, bot in BOTS.items():
        bot.warm()
        click.echo(f"The bots of {game} are ready.")


@click.command()
def settings() -> None:
    """List every setting, with its default and meaning."""
    for name, default, meaning in described():
        click.echo(f"{name}  (default: {default})\n    {meaning}")

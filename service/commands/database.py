"""`parlour migrate` and `parlour ratings`."""

from typing import TYPE_CHECKING

import click

from service.commands.running import DATA_DIR
from service.settings import Settings

if TYPE_CHECKING:
    from service.runtime import Runtime


@click.command()
@DATA_DIR
def migrate() -> None:
    """Bring the database's tables up to date.

    `serve` does it by itself. It is safe beside the service, and beside another of itself.
    """
    from service.launcher import data_folder
    from service.launcher.store_check import migrate_database

    settings = Settings.from_environment()
    if not (settings.redis_url or settings.database_url):
        settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
    click.echo(migrate_database(data_folder.with_its_stores(settings)))


@click.group()
def ratings() -> None:
    """Look after the ratings."""


@ratings.command()
@click.option("--app", metavar="ID_OR_NAME", help="Only this app's. Needed in order to void.")
@click.option("--void-player", "player_ids", multiple=True, metavar="ID", help="Void a cheat's.")
@click.option("--void-match", "match_ids", multiple=True, metavar="ID", help="Void one match.")
@DATA_DIR
def rebuild(app: str | None, player_ids: tuple[str, ...], match_ids: tuple[str, ...]) -> None:
    """Work out every rating again from the results, in their order.

    It can run beside the service. A void match stays in its players' results, and is not rated.
    """
    from service.app import create_runtime
    from service.commands.store import opened
    from service.errors import Refusal
    from service.ratings import rebuilding

    if (player_ids or match_ids) and not app:
        raise click.UsageError("Give --app, to say whose player or match it is.")
    with opened() as settings:
        runtime = create_runtime(settings)
        try:
            apps = [_find(runtime, app)] if app else rebuilding.apps(runtime.database)
            if player_ids or match_ids:
                voided = rebuilding.void(runtime.database, apps[0], player_ids, match_ids)
                click.echo(f"Voided {voided:,} match(es).")
            done = [
                (each, *pool)
                for each in apps
                for pool in rebuilding.rebuild(runtime.database, each)
            ]
        except Refusal as refusal:
            raise click.ClickException(refusal.detail) from None
    for each, pool, results, changed in done:
        click.echo(f"{each} {pool}: {results:,} result(s), {changed:,} rating(s) changed.")
    if not done:
        click.echo("There is no rated result.")


def _find(runtime: "Runtime", id_or_name: str) -> str:
    from service.apps import accounts
    from service.auth.credentials import OPEN_APP

    try:
        return OPEN_APP if id_or_name == OPEN_APP else accounts.find(runtime.store, id_or_name)
    except accounts.UnknownApp as unknown:
        raise click.ClickException(str(unknown)) from None

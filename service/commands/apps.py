"""`parlour apps`: creating apps, and changing their keys."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from service.commands.running import DATA_DIR
from service.settings import Settings

if TYPE_CHECKING:
    from service.store.store import Store

_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def apps() -> None:
    """Create, list, rotate and revoke app keys.

    These use the Redis of REDIS_URL or, without it, the data folder's.
    """


@apps.command()
@click.argument("name")
@DATA_DIR
@_AS_JSON
def create(name: str, as_json: bool) -> None:
    """Create an app, and print its key. The key is shown only now."""
    from service.apps import accounts

    if not (name.strip() and name.isprintable() and len(name) <= 100):
        raise click.BadParameter("Use 1 to 100 printable characters.", param_hint="NAME")
    with _store(may_found=True) as store:
        _show_key(*accounts.create(store, name), as_json)


@apps.command("list")
@DATA_DIR
@_AS_JSON
def list_(as_json: bool) -> None:
    """List the apps."""
    from service.apps import accounts

    with _store() as store:
        found = accounts.listed(store)
    if as_json:
        return _print_json([account._asdict() for account in found])
    for app, name, created_at, revoked in found:
        click.echo(f"{app}  {created_at[:10]}  {'revoked' if revoked else 'active '}  {name}")
    if not found:
        click.echo("There are no apps. `parlour apps create NAME` makes one.", err=True)
    return None


@apps.command()
@click.argument("app")
@click.option(
    "--grace",
    type=click.IntRange(0, 30 * 24 * 3600),
    default=0,
    metavar="SECONDS",
    help="Let the old key work for this much longer.",
)
@DATA_DIR
@_AS_JSON
def rotate(app: str, grace: int, as_json: bool) -> None:
    """Give APP, an id or a name, a new key. This also restores one that was revoked."""
    from service.apps import accounts

    with _store() as store:
        _show_key(*accounts.rotate(store, app, grace), as_json)


@apps.command()
@click.argument("app")
@DATA_DIR
def revoke(app: str) -> None:
    """End the keys of APP, an id or a name. Its matches, decks and webhooks stay."""
    from service.apps import accounts

    with _store() as store:
        click.echo(f"App {accounts.revoke(store, app)} now has no key that works.")


def _show_key(app: str, key: str, as_json: bool) -> None:
    """The key alone goes to standard output, for `KEY=$(parlour apps create NAME)`."""
    if as_json:
        _print_json({"id": app, "key": key})
    else:
        click.echo(f"The key of app {app}. It is stored hashed, and not shown again:", err=True)
        click.echo(key)


def _print_json(value: object) -> None:
    import json

    click.echo(json.dumps(value))


@contextmanager
def _store(may_found: bool = False) -> Iterator["Store"]:
    from service.apps.accounts import UnknownApp
    from service.launcher import private_redis
    from service.launcher.store_check import open_store
    from service.store.servers import StoreAway

    settings = Settings.from_environment()
    with ExitStack() as stack:
        if not settings.redis_url:
            folder = settings.data_dir.absolute()
            if not (may_found or folder.exists()):
                raise click.ClickException(
                    f"There is no data folder at {folder}. Give --data-dir, or set REDIS_URL."
                )
            if not private_redis.answers(folder):
                stack.enter_context(private_redis.running(folder))
                click.echo(f"No Parlour is running on {folder}: opened it for this.", err=True)
            settings = replace(settings, redis_url=private_redis.url_of(folder))
        try:
            yield open_store(settings, must_answer=True)[0]
        except StoreAway as away:
            raise click.ClickException(f"Cannot use Redis: {away}") from None
        except UnknownApp as unknown:
            raise click.ClickException(str(unknown)) from None

"""`parlour apps`: creating apps, and changing their keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from service.commands.running import DATA_DIR

if TYPE_CHECKING:
    from service.storage.store import Store

_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def apps() -> None:
    """Create, list, rotate and revoke app keys, and set quotas.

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
    with _store(may_create=True) as store:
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
    for app, name, created_at, revoked, quota in found:
        name += "" if quota is None else f"  (quota {quota})"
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


@apps.command()
@click.argument("app")
@click.argument("matches", type=click.IntRange(0, 10**9), required=False)
@DATA_DIR
def quota(app: str, matches: int | None) -> None:
    """Let APP have this many live MATCHES. With no number, PARLOUR_APP_MATCHES holds again."""
    from service.apps import accounts

    with _store() as store:
        app = accounts.set_quota(store, app, matches)
    allowed = "has no quota of its own" if matches is None else f"may have {matches:,} live matches"
    click.echo(f"App {app} now {allowed}.")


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
def _store(may_create: bool = False) -> Iterator["Store"]:
    from service.apps.accounts import UnknownApp
    from service.commands.store import opened
    from service.runtime import Runtime

    with opened(may_create) as settings:
        try:
            yield Runtime(settings).store
        except UnknownApp as unknown:
            raise click.ClickException(str(unknown)) from None

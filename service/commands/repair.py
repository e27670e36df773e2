"""`parlour repair`: mending the matches that a torn write has damaged."""

import click

from service.commands.running import DATA_DIR


@click.command()
@click.argument("match_ids", nargs=-1)
@click.option("--check", is_flag=True, help="Only list the damaged matches.")
@DATA_DIR
def repair(match_ids: tuple[str, ...], check: bool) -> None:
    """Mend matches whose record and log disagree: these, or with none, all that are found.

    It can run beside the service. Exits with 1 if a damaged match is left.
    """
    from service.app import create_runtime
    from service.apps import accounts
    from service.auth.credentials import OPEN_APP
    from service.commands.store import opened
    from service.errors import NoSuchMatch
    from service.matches import repair as repairing

    left = 0
    with opened() as settings:
        runtime = create_runtime(settings)
        if check or not match_ids:
            apps = [OPEN_APP, *(account.id for account in accounts.listed(runtime.store))]
            found = [each for app in apps for each in repairing.damaged(runtime, app)]
            for unknown in (each for each in match_ids if not repairing.exists(runtime, each)):
                raise click.ClickException(f"There is no match {unknown!r}.")
            match_ids = tuple(each for each in found if each in match_ids or not match_ids)
        for match_id in match_ids:
            try:
                said = "It is damaged." if check else repairing.repair(runtime, match_id)
                left += check
            except NoSuchMatch:
                said, left = "There is no such match.", left + 1
            except repairing.BeyondRepair as why:
                said, left = f"{why} Its app can delete it.", left + 1
            click.echo(f"{match_id}: {said}")
    if not match_ids:
        click.echo("No match is damaged.")
    raise SystemExit(bool(left))

"""Opening the store for a command: the Redis of REDIS_URL or, without it, the data folder's."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from service.launcher import data_folder, private_redis
from service.launcher.store_check import check_store
from service.settings import Settings
from service.storage.servers import StoreUnavailable
from service.storage.sql.database import DatabaseUnavailable


@contextmanager
def opened(may_create: bool = False) -> Iterator[Settings]:
    """Yield settings whose Redis answers. One that is started for this is stopped afterwards."""
    settings = Settings.from_environment()
    with ExitStack() as stack:
        if not settings.redis_url:
            folder = settings.data_dir.absolute()
            if not (may_create or folder.exists()):
                raise click.ClickException(
                    f"There is no data folder at {folder}. Give --data-dir, or set REDIS_URL."
                )
            if not private_redis.answers(folder):
                stack.enter_context(private_redis.running(folder))
                click.echo(f"No Parlour is running on {folder}: opened it for this.", err=True)
            settings = data_folder.with_its_stores(settings)
        try:
            check_store(settings, must_answer=True)
            yield settings
        except DatabaseUnavailable as away:
            raise click.ClickException(f"Cannot use the database: {away}") from None
        except StoreUnavailable as away:
            raise click.ClickException(f"Cannot use Redis: {away}") from None

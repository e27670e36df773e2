"""The stores that the data folder holds, for a service that is given no others."""

from dataclasses import replace
from urllib.parse import quote

from service.launcher import private_redis
from service.settings import Settings


def with_its_stores(settings: Settings) -> Settings:
    """With no REDIS_URL, name the private Redis and, unless there is a DATABASE_URL, SQLite.

    With REDIS_URL other machines may share the work, so a local file would not do.
    """
    if settings.redis_url:
        return settings
    sqlite = f"sqlite:///{quote(str(settings.data_dir.absolute() / 'parlour.db'))}"
    redis_url = private_redis.url_of(settings.data_dir)
    return replace(settings, redis_url=redis_url, database_url=settings.database_url or sqlite)

"""Checking the stores that the settings name, with what is wrong said in a line."""

import logging

from sqlalchemy.exc import ArgumentError, DBAPIError

from service.launcher.failure import CannotStart
from service.runtime import Runtime
from service.settings import Settings
from service.storage import health
from service.storage.health import UnfitServer
from service.storage.servers import StoreUnavailable
from service.storage.sql.database import Database

_log = logging.getLogger(__name__)
_MIGRATION_WAIT_SECONDS = 20


def check_store(settings: Settings, must_answer: bool) -> list[str]:
    """Return what in Redis's settings could lose matches. Raises CannotStart."""
    names = "REDIS_URL or PARLOUR_QUEUE_URL" if settings.queue_url else "REDIS_URL"
    try:
        return _risks(Runtime(settings), must_answer)
    except UnfitServer as unfit:
        raise CannotStart(str(unfit)) from None
    except TypeError as error:
        raise CannotStart(f"{names} has an option that is not known: {error}") from None
    except ValueError:
        # The parser's own message may quote a password.
        raise CannotStart(
            f"{names} cannot be read. Write redis://:PASSWORD@HOST:PORT/0, with any punctuation "
            "in the password percent-encoded."
        ) from None


def migrate_database(settings: Settings) -> str:
    """Return what was done, in words. Raises CannotStart."""
    from service.storage.sql.migrate import migrate

    if not settings.database_url:
        raise CannotStart("With REDIS_URL there is no database unless you set DATABASE_URL too.")
    try:
        return migrate(Database(settings.database_url, _MIGRATION_WAIT_SECONDS))
    except StoreUnavailable as away:
        raise CannotStart(f"Cannot use the database of DATABASE_URL: {away}") from None
    except (ArgumentError, ValueError):
        # The parser's own message may quote a password.
        raise CannotStart(
            "DATABASE_URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME, with "
            "any punctuation in the password percent-encoded."
        ) from None
    except DBAPIError as refused:
        why = str(refused.orig).partition("\n")[0]
        raise CannotStart(f"Cannot migrate the database of DATABASE_URL: {why}") from None


def _risks(runtime: Runtime, must_answer: bool) -> list[str]:
    name, risks = "REDIS_URL", []
    try:
        risks = health.risks(runtime.store)
        name = "PARLOUR_QUEUE_URL" if runtime.settings.queue_url else name
        runtime.queues.depths()
        if runtime.queues.spans_slots():
            raise UnfitServer(
                f"The Redis of {name} is a cluster, on which RQ cannot run. "
                "Set PARLOUR_QUEUE_URL to one server."
            )
    except StoreUnavailable as away:
        if must_answer:
            raise CannotStart(f"Cannot use the Redis of {name}: {away}") from None
        _log.warning("The Redis of %s is away, so its settings are unchecked: %s", name, away)
    return risks

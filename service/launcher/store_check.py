"""Opening the store that the settings name, with a wrong URL or an unfit server said in a line."""

import logging

from service.launcher.failure import CannotStart
from service.settings import Settings
from service.store.health import UnfitServer
from service.store.servers import StoreAway
from service.store.store import Store

_log = logging.getLogger(__name__)


def open_store(settings: Settings, must_answer: bool) -> tuple[Store, list[str]]:
    """The store, and what in its settings could lose matches."""
    names = "REDIS_URL or PARLOUR_QUEUE_URL" if settings.queue_url else "REDIS_URL"
    try:
        store = Store(settings)
        return store, _risks(store, settings, must_answer)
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


def _risks(store: Store, settings: Settings, must_answer: bool) -> list[str]:
    name, risks = "REDIS_URL", []
    try:
        risks = store.health.risks()
        name = "PARLOUR_QUEUE_URL" if settings.queue_url else name
        store.queues.depths()
    except StoreAway as away:
        if must_answer:
            raise CannotStart(f"Cannot use the Redis of {name}: {away}") from None
        _log.warning("The Redis of %s is away, so its settings are unchecked: %s", name, away)
    return risks

"""Checking the store that the settings name, with a wrong URL or an unfit server said in a line."""

import logging

from service.launcher.failure import CannotStart
from service.runtime import Runtime
from service.settings import Settings
from service.storage import health
from service.storage.health import UnfitServer
from service.storage.servers import StoreUnavailable

_log = logging.getLogger(__name__)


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

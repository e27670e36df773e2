"""The RQ jobs. Each is tied to what is on the table: one that is late or doubled does nothing."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from service import logs
from service.matches import commands
from service.matches.changing import change
from service.matches.draft import Draft
from service.parlour import Parlour
from service.refusals import NoSuchMatch
from service.settings import Settings
from service.store.due import Errand
from service.store.servers import StoreAway
from workers.webhooks import attempts

_log = logging.getLogger(__name__)

stopping = threading.Event()
in_hand: dict[int, Errand] = {}
"""What each thread is working on."""


@cache
def parlour() -> Parlour:
    return Parlour(Settings.from_environment())


def settle_tie(errand: str, request_id: str | None) -> None:
    def resolve(draft: Draft) -> None:
        if draft.table.status == "resolving":
            draft.do(commands.Resolve())

    _run(errand, request_id, lambda named: change(parlour(), named.subject, resolve))


def play_bots(errand: str, request_id: str | None) -> None:
    from workers import thinking  # Only the bots' lane pays for loading them.

    _run(errand, request_id, lambda named: thinking.play_bots(parlour(), named, stopping))


def give_hint(errand: str, request_id: str | None) -> None:
    from workers import thinking

    _run(errand, request_id, lambda named: thinking.give_hint(parlour(), named))


def deliver_webhook(errand: str, request_id: str | None) -> None:
    _run(errand, request_id, lambda named: attempts.attempt(parlour(), named))


def _run(name: str, request_id: str | None, work: Callable[[Errand], None]) -> None:
    """An errand that fails stays due, and the ticker queues it again when its lease is up."""
    errand, began = Errand.named(name), time.monotonic()
    logs.request_id.set(request_id)
    in_hand[threading.get_ident()] = errand
    try:
        try:
            work(errand)
        except NoSuchMatch:
            parlour().store.due.drop(errand)
    except StoreAway as away:
        _log.warning("The job %s will be tried again. Redis is away: %s", name, away)
        return
    finally:
        del in_hand[threading.get_ident()]
    milliseconds = round(1000 * (time.monotonic() - began), 1)
    logs.info("job", job=errand.kind, subject=errand.subject, ms=milliseconds)

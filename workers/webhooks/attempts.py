"""One attempt at a delivery, and when the next is due."""

import time

from msgspec.structs import replace

from service import metrics, times
from service.apps import webhooks
from service.apps.deliveries import KEPT_ATTEMPTS, DeliveryAttempt, Owed
from service.matches import notices
from service.parlour import Parlour
from service.store import formats
from service.store.due import Errand
from workers.webhooks import sending
from workers.webhooks.gates import Gates

_CLAIM_MS = (sending.TIMEOUT_SECONDS + 2) * 1000
_GATE_TRIES, _GATE_PAUSE = 5, 0.01
_gates = Gates()


def attempt(parlour: Parlour, errand: Errand) -> None:
    store, name = parlour.store, errand.subject
    (stored,) = store.deliveries.get_all([name])
    if stored is None:
        store.due.drop(errand)
        return
    owed, now = formats.unpack(stored, Owed), store.health.now(name[-1])
    if owed.due is None or owed.due > now:
        return

    def keep(read: bytes, changed: Owed) -> bytes | None:
        packed = formats.pack(changed)
        return packed if store.deliveries.swap(name, read, packed, changed.due) else None

    webhook = webhooks.find(store, owed.app, owed.webhook)
    if webhook is None:
        keep(stored, replace(owed, status="failed", due=None))
    elif passed := _enter(owed):
        try:
            # The claim keeps a second worker off, and lapses if this one dies.
            if claimed := keep(stored, replace(owed, due=now + _CLAIM_MS)):
                keep(claimed, _send(parlour, name, owed, webhook, now))
        finally:
            _gates.leave(passed)
    else:
        # The longer it has waited, the longer it waits, so a backlog costs ever less.
        keep(stored, replace(owed, due=now + min(max((now - owed.created) // 2, 100), 60_000)))


def _enter(owed: Owed) -> list[str] | None:
    for _ in range(_GATE_TRIES):
        if passed := _gates.enter(owed.app, owed.webhook):
            return passed
        time.sleep(_GATE_PAUSE)
    return None


def _send(
    parlour: Parlour, name: str, owed: Owed, webhook: webhooks.WebhookWithSecret, now: int
) -> Owed:
    settings, began = parlour.settings, time.monotonic()
    body, status = notices.message(parlour.store, owed), None
    try:
        private_allowed = settings.webhook_private_targets
        status = sending.post(webhook.url, webhook.secret, name, body, private_allowed)
        error = None if 200 <= status < 300 else f"The receiver answered {status}, and not 2xx."
    except sending.Undelivered as undelivered:
        error = str(undelivered)
    _gates.note(webhook.id, answered=status is not None)
    tried = (*owed.attempts, DeliveryAttempt(times.shown(now), status, error))
    owed = replace(owed, attempts=tried[-KEPT_ATTEMPTS:])
    if error is None:
        return replace(owed, status="delivered", due=None)
    metrics.WEBHOOK_FAILURES.inc()
    if owed.failures >= len(settings.webhook_retry_seconds):
        return replace(owed, status="failed", due=None)
    pause = time.monotonic() - began + settings.webhook_retry_seconds[owed.failures]
    return replace(owed, failures=owed.failures + 1, due=now + int(pause * 1000))

"""One attempt at a delivery, and when the next is due."""

import random
import time

from msgspec.structs import replace

from service import metrics, times
from service.runtime import Runtime
from service.storage import health, tasks
from service.storage.tasks import Task
from service.webhooks import messages, repository
from service.webhooks.repository import DeliveryRecord, LoadedDelivery
from service.webhooks.schemas import DeliveryAttempt, WebhookWithSecret
from workers.webhooks import sending
from workers.webhooks.thread_limits import LONGEST_PAUSE_SECONDS, ThreadLimits

KEPT_ATTEMPTS = 20
LONGEST_RETRY_AFTER = 12 * 3600
JITTER = 0.2
"""A pause is longer by up to this share, so that what failed together is not retried together."""

_CLAIM_MS = (sending.TIMEOUT_SECONDS + 2) * 1000
_limits = ThreadLimits()


def attempt(runtime: Runtime, task: Task) -> None:
    store = runtime.store
    if not (found := repository.load_deliveries(store, [task.subject])):
        return tasks.finish(store, task)
    delivery, record, now = found[0], found[0].record, health.now(store, task.shard)
    if record.due is None or record.due > now:
        return None

    def save(old: LoadedDelivery, new: DeliveryRecord) -> LoadedDelivery | None:
        return repository.replace_delivery(store, old, new, new.due)

    webhook = repository.find_webhook(store, record.app, record.webhook)
    if webhook is None or webhook.disabled:
        save(delivery, replace(record, status="failed", due=None))
    elif held := _limits.acquire(record.app, record.webhook):
        try:
            # The claim keeps a second worker off, and lapses if this one dies.
            if claimed := save(delivery, replace(record, due=now + _CLAIM_MS)):
                save(claimed, _send(runtime, delivery.id, record, webhook, now))
        finally:
            _limits.release(held)
    else:
        # The longer it has waited, the longer it waits, so a backlog costs ever less.
        pause = max((now - record.created) / 2000, _limits.pause(record.app, record.webhook), 0.1)
        save(delivery, replace(record, due=now + int(1000 * min(pause, LONGEST_PAUSE_SECONDS))))
    return None


def _send(
    runtime: Runtime, name: str, record: DeliveryRecord, webhook: WebhookWithSecret, now: int
) -> DeliveryRecord:
    """Post a delivery, and return its record with the outcome and the time of any retry."""
    settings, began = runtime.settings, time.monotonic()
    body, status, asked = messages.body(runtime, record), None, 0.0
    try:
        private_allowed = settings.webhook_private_targets
        status, asked = sending.post(webhook.url, webhook.secret, name, body, private_allowed)
        error = None if 200 <= status < 300 else f"The receiver answered {status}, and not 2xx."
    except sending.Undelivered as undelivered:
        error = str(undelivered)
    _limits.note(webhook.id, answered=status is not None)
    tried = (*record.attempts, DeliveryAttempt(times.shown(now), status, error))
    record = replace(record, attempts=tried[-KEPT_ATTEMPTS:])
    if error is None:
        return replace(record, status="delivered", due=None)
    metrics.WEBHOOK_FAILURES.inc()
    if gone := status == 410 and webhook.disable_on_410:
        repository.set_disabled(runtime.store, record.app, webhook.id, True)
    if gone or record.failures >= len(settings.webhook_retry_seconds):
        return replace(record, status="failed", due=None)
    pause = max(settings.webhook_retry_seconds[record.failures], min(asked, LONGEST_RETRY_AFTER))
    pause = time.monotonic() - began + pause * random.uniform(1, 1 + JITTER)
    return replace(record, failures=record.failures + 1, due=now + int(pause * 1000))

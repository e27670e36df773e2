"""An app's webhooks, and their delivery logs."""

import base64
from typing import Any

from msgspec import convert
from msgspec.structs import asdict, replace

from service import times
from service.auth import credentials
from service.auth.idempotency import IdempotencyKey, run_once
from service.errors import Refusal, invalid
from service.runtime import Runtime
from service.storage import keys, listings
from service.storage.store import Store
from service.storage.tasks import LEASE_MS, Task
from service.webhooks import repository, targets
from service.webhooks.repository import WEBHOOK, WEBHOOKS, DeliveryRecord, LoadedDelivery
from service.webhooks.schemas import Delivery, DeliveryPage, Webhook, WebhookWithSecret


def create(
    runtime: Runtime,
    app: str,
    key: IdempotencyKey,
    url: str,
    events: list[str],
    **options: Any,
) -> WebhookWithSecret:
    store = runtime.store
    if fault := targets.fault_in(url, runtime.settings.webhook_private_targets):
        raise invalid("url", fault)
    webhook = WebhookWithSecret(
        id=credentials.base32(key.secret("webhook"), 20),
        url=url,
        events=tuple(dict.fromkeys(events)),
        created_at="",
        secret="whsec_" + base64.b64encode(key.secret("signing")).decode(),
        **options,
    )

    def save(now: int) -> None:
        packed = WEBHOOK.pack(replace(webhook, created_at=times.shown(now)))
        if not WEBHOOKS.add(store, app, webhook.id, packed):
            raise Refusal(
                "limit_reached", f"An app may have {WEBHOOKS.limit} webhooks. Delete one."
            )
        repository.copy_subscriptions(store, app)

    return replace(webhook, created_at=times.shown(run_once(store, key, save)))


def listed(store: Store, app: str) -> list[Webhook]:
    return [_without_secret(webhook) for webhook in repository.webhooks_of(store, app)]


def get(store: Store, app: str, webhook_id: str) -> Webhook:
    if found := repository.find_webhook(store, app, webhook_id):
        return _without_secret(found)
    raise _no_such_webhook()


def enable(store: Store, app: str, key: IdempotencyKey, webhook_id: str) -> Webhook:
    webhook = get(store, app, webhook_id)
    run_once(store, key, lambda now: repository.set_disabled(store, app, webhook_id, False))
    return replace(webhook, disabled=False)


def delete(store: Store, app: str, key: IdempotencyKey, webhook_id: str) -> None:
    def remove(now: int) -> None:
        removed = WEBHOOKS.remove(store, app, webhook_id)
        # Also when it is gone already: an earlier attempt may have been cut off before this.
        repository.copy_subscriptions(store, app)
        if not removed:
            raise _no_such_webhook()

    run_once(store, key, remove)


def delivery_log(
    store: Store, app: str, webhook_id: str, cursor: str | None, limit: int
) -> DeliveryPage:
    get(store, app, webhook_id)
    ids = listings.newest(store, repository.delivery_log(webhook_id), cursor, limit + 1)
    found = [
        _shown(each.id, each.record) for each in repository.load_deliveries(store, ids[:limit])
    ]
    return DeliveryPage(found, ids[limit - 1] if len(ids) > limit else None)


def redeliver(
    runtime: Runtime, app: str, key: IdempotencyKey, webhook_id: str, delivery_id: str
) -> Delivery:
    store = runtime.store

    def load() -> LoadedDelivery:
        ids = [delivery_id] if keys.is_id(delivery_id) else []
        for found in repository.load_deliveries(store, ids):
            if (found.record.app, found.record.webhook) == (app, webhook_id):
                return found
        raise Refusal("not_found", "There is no such delivery. They are kept for three days.")

    def renewed(record: DeliveryRecord, now: int) -> DeliveryRecord:
        return replace(record, status="pending", failures=0, due=now)

    def queue(now: int) -> None:
        while True:
            old = load()
            if repository.replace_delivery(store, old, renewed(old.record, now), now + LEASE_MS):
                return runtime.queues.enqueue([Task.about("delivery", delivery_id)], app)

    get(store, app, webhook_id)
    record = load().record
    at = run_once(store, key, queue)
    earlier = tuple(each for each in record.attempts if each.at < times.shown(at))
    return _shown(delivery_id, replace(renewed(record, at), attempts=earlier))


def _shown(delivery_id: str, record: DeliveryRecord) -> Delivery:
    return Delivery(
        id=delivery_id,
        type=record.type,
        match_id=record.data.get("match_id") or "",
        status=record.status,
        created_at=times.shown(record.created),
        next_attempt_at=times.shown_if_any(record.due),
        attempts=record.attempts,
    )


def _without_secret(webhook: WebhookWithSecret) -> Webhook:
    return convert(asdict(webhook), Webhook)


def _no_such_webhook() -> Refusal:
    return Refusal("not_found", "There is no such webhook. `GET /v1/webhooks` lists yours.")

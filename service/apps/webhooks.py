"""An app's webhooks: where its events go, and which of them."""

import base64
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from service import times
from service.apps import credentials, targets
from service.apps.idempotency import Attempt, once
from service.games.shapes import Shape, Time
from service.parlour import Parlour
from service.refusals import Refusal, invalid
from service.store import formats
from service.store.store import Store

MAX_WEBHOOKS = 10
EVERYTHING = "*"


class Webhook(Shape, frozen=True):
    """Where an app's events are sent."""

    id: str
    url: str
    events: tuple[str, ...]
    created_at: Time


class WebhookWithSecret(Webhook, frozen=True):
    """A webhook as it is created: the only time that its secret is shown."""

    secret: Annotated[str, Meta(description="Signs deliveries, as Standard Webhooks describes.")]


class Subscription(Struct, frozen=True, array_like=True):
    webhook: str
    events: frozenset[str]

    def wants(self, event_type: str) -> bool:
        return event_type in self.events or EVERYTHING in self.events


def create(
    parlour: Parlour, app: str, attempt: Attempt, url: str, events: list[str]
) -> WebhookWithSecret:
    store = parlour.store
    if fault := targets.fault_in(url, parlour.settings.webhook_private_targets):
        raise invalid("url", fault)
    webhook = WebhookWithSecret(
        id=credentials.spelt(attempt.secret("webhook"), 20),
        url=url,
        events=tuple(dict.fromkeys(events)),
        created_at="",
        secret="whsec_" + base64.b64encode(attempt.secret("signing")).decode(),
    )

    def shelve(now: int) -> None:
        packed = formats.pack(replace(webhook, created_at=times.shown(now)))
        if not store.webhooks.add(app, webhook.id, packed, b"", MAX_WEBHOOKS):
            raise Refusal("limit_reached", f"An app may have {MAX_WEBHOOKS} webhooks. Delete one.")
        _publish(store, app)

    return replace(webhook, created_at=times.shown(once(store, attempt, shelve)))


def listed(store: Store, app: str) -> list[Webhook]:
    found = (formats.unpack(each, Webhook) for each in store.webhooks.summaries(app))
    return sorted(found, key=lambda webhook: webhook.created_at)


def find(store: Store, app: str, webhook_id: str) -> WebhookWithSecret | None:
    stored = store.webhooks.summary(app, webhook_id)
    return formats.unpack(stored, WebhookWithSecret) if stored else None


def get(store: Store, app: str, webhook_id: str) -> Webhook:
    found = find(store, app, webhook_id)
    if found is None:
        raise _no_such_webhook()
    return Webhook(**{name: value for name, value in asdict(found).items() if name != "secret"})


def delete(store: Store, app: str, webhook_id: str) -> None:
    removed = store.webhooks.remove(app, webhook_id)
    # Also when it is gone already: an earlier attempt may have been cut off before this.
    _publish(store, app)
    if not removed:
        raise _no_such_webhook()


def _publish(store: Store, app: str) -> None:
    def subscriptions() -> bytes:
        wanted = [Subscription(each.id, frozenset(each.events)) for each in listed(store, app)]
        return formats.pack(wanted) if wanted else b""

    store.deliveries.subscribe(app, subscriptions)


def _no_such_webhook() -> Refusal:
    return Refusal("not_found", "There is no such webhook. `GET /v1/webhooks` lists yours.")

"""What each webhook is owed, and the log of how that went."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from service import times
from service.apps import webhooks
from service.apps.idempotency import Attempt, once
from service.games.shapes import Shape, Time
from service.refusals import Refusal
from service.store import formats, keys
from service.store.due import LEASE_MS, Errand
from service.store.store import Store

KEPT_ATTEMPTS = 20

DeliveryStatus = Literal["pending", "delivered", "failed"]


class DeliveryAttempt(Shape, frozen=True):
    """One try. `status` is the receiver's HTTP status, or null if it gave none."""

    at: Time
    status: int | None
    error: str | None


class Owed(Struct, frozen=True, array_like=True):
    """A delivery, as it is stored. It holds no name, so that erasing a player need not find it."""

    app: str
    webhook: str
    type: str
    created: int
    data: dict[str, Any]
    guest: int | None
    due: int | None
    status: DeliveryStatus = "pending"
    failures: int = 0
    attempts: tuple[DeliveryAttempt, ...] = ()


class Delivery(Shape, frozen=True):
    """One message to a webhook. It is kept for three days."""

    id: Annotated[str, Meta(description="The `webhook-id` header of every attempt.")]
    type: str
    match_id: str
    status: DeliveryStatus
    created_at: Time
    next_attempt_at: Time | None
    attempts: tuple[DeliveryAttempt, ...]


class DeliveryPage(Shape, frozen=True):
    """Deliveries, newest first."""

    deliveries: list[Delivery]
    next_cursor: str | None


def page(store: Store, app: str, webhook_id: str, cursor: str | None, limit: int) -> DeliveryPage:
    webhooks.get(store, app, webhook_id)
    ids = store.listings.newest(keys.deliveries(webhook_id), cursor, limit + 1)
    stored = zip(ids, store.deliveries.get_all(ids[:limit]), strict=False)
    found = [_shown(name, formats.unpack(data, Owed)) for name, data in stored if data]
    return DeliveryPage(found, ids[limit - 1] if len(ids) > limit else None)


def redeliver(
    store: Store, app: str, attempt: Attempt, webhook_id: str, delivery_id: str
) -> Delivery:
    def read() -> tuple[bytes, Owed]:
        (stored,) = store.deliveries.get_all([delivery_id]) if keys.is_id(delivery_id) else [None]
        owed = formats.unpack(stored, Owed) if stored else None
        if not (stored and owed and (owed.app, owed.webhook) == (app, webhook_id)):
            raise Refusal("not_found", "There is no such delivery. They are kept for three days.")
        return stored, owed

    def renewed(owed: Owed, now: int) -> Owed:
        return replace(owed, status="pending", failures=0, due=now)

    def queue(now: int) -> None:
        while True:
            stored, owed = read()
            changed = formats.pack(renewed(owed, now))
            if store.deliveries.swap(delivery_id, stored, changed, now + LEASE_MS):
                return store.queues.hurry([Errand("delivery", delivery_id)])

    webhooks.get(store, app, webhook_id)
    _, owed = read()
    at = once(store, attempt, queue)
    earlier = tuple(each for each in owed.attempts if each.at < times.shown(at))
    return _shown(delivery_id, replace(renewed(owed, at), attempts=earlier))


def _shown(delivery_id: str, owed: Owed) -> Delivery:
    return Delivery(
        id=delivery_id,
        type=owed.type,
        match_id=owed.data["match_id"],
        status=owed.status,
        created_at=times.shown(owed.created),
        next_attempt_at=times.shown_if_any(owed.due),
        attempts=owed.attempts,
    )

"""Webhooks and their deliveries in Redis."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from service.pacing import paced
from service.storage import keys
from service.storage.collections import AppCollection
from service.storage.commit import Commit
from service.storage.formats import Codec
from service.storage.keys import Listing
from service.storage.store import Script, Store, command
from service.storage.tasks import Task
from service.webhooks.schemas import EVERYTHING, DeliveryAttempt, DeliveryStatus, WebhookWithSecret

MAX_WEBHOOKS = 10
DELIVERY_MS = 3 * 24 * 3600 * 1000

_COPY = Script(__file__, "copy_subscriptions.lua")
_NEXT_REVISION = Script(__file__, "next_revision.lua")
_REPLACE = Script(__file__, "replace_delivery.lua")


class Subscription(Struct, frozen=True, array_like=True, omit_defaults=True):
    webhook: str
    events: frozenset[str]
    once_a_run: bool = False
    remind_seconds: int | None = None

    def wants(self, event_type: str) -> bool:
        return event_type in self.events or EVERYTHING in self.events


class DeliveryRecord(Struct, frozen=True, array_like=True):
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


class LoadedDelivery(NamedTuple):
    id: str
    record: DeliveryRecord
    stored: bytes


WEBHOOKS = AppCollection("webhooks", MAX_WEBHOOKS)
WEBHOOK, SUBSCRIPTIONS = Codec(WebhookWithSecret), Codec(list[Subscription])
DELIVERY = Codec(DeliveryRecord)


def delivery_key(delivery_id: str) -> str:
    """One delivery. Expires."""
    return keys.in_shard(keys.shard_of(delivery_id), f"delivery:{delivery_id}")


def delivery_log(webhook_id: str) -> Listing:
    """The ids of a webhook's deliveries. Expires with the last of them."""
    return lambda shard: keys.in_shard(shard, f"deliveries:{webhook_id}")


def match_deliveries_key(match_id: str) -> str:
    """A set of a match's deliveries, each as `WEBHOOK:ID`. Expires with the last of them."""
    return keys.in_shard(keys.shard_of(match_id), f"match:{match_id}:deliveries")


def webhooks_of(store: Store, app: str) -> list[WebhookWithSecret]:
    found = map(WEBHOOK.unpack, WEBHOOKS.summaries(store, app))
    return sorted(found, key=lambda webhook: webhook.created_at)


def find_webhook(store: Store, app: str, webhook_id: str) -> WebhookWithSecret | None:
    stored = WEBHOOKS.summary(store, app, webhook_id)
    return WEBHOOK.unpack(stored) if stored else None


def set_disabled(store: Store, app: str, webhook_id: str, disabled: bool) -> None:
    if stored := WEBHOOKS.summary(store, app, webhook_id):
        old = WEBHOOK.unpack(stored)
        changed = WEBHOOK.repack(stored, old, replace(old, disabled=disabled))
        WEBHOOKS.replace(store, app, webhook_id, changed)
        copy_subscriptions(store, app)


def copy_subscriptions(store: Store, app: str) -> None:
    """Copy an app's subscriptions to every shard, where a match's load finds them."""
    # The revision is taken first, so the copy with the highest holds every change.
    revision = store.write(_NEXT_REVISION((keys.app(app),)))
    enabled = [each for each in webhooks_of(store, app) if not each.disabled]
    wanted = [
        Subscription(each.id, frozenset(each.events), each.once_a_run, each.remind_seconds)
        for each in enabled
    ]
    copy = SUBSCRIPTIONS.pack(wanted) if wanted else b""
    for shard in keys.SHARDS:
        store.write(_COPY((keys.subscriptions(shard),), app, revision, copy))


def add_deliveries(
    commit: Commit, match_id: str, records: Sequence[DeliveryRecord], now: int
) -> None:
    """Write deliveries with their tasks, and trim the logs that they join."""
    for record in records:
        delivery_id = keys.new_id(now, commit.shard)
        commit.add("SET", delivery_key(delivery_id), DELIVERY.pack(record), "PX", DELIVERY_MS)
        commit.add("ZADD", delivery_log(record.webhook)(commit.shard), 0, delivery_id)
        commit.add("SADD", match_deliveries_key(match_id), f"{record.webhook}:{delivery_id}")
        commit.enqueue(Task.about("delivery", delivery_id), now)
    if records:
        commit.add("PEXPIRE", match_deliveries_key(match_id), DELIVERY_MS)
    for log in {delivery_log(record.webhook)(commit.shard) for record in records}:
        commit.add("ZREMRANGEBYLEX", log, "-", f"({keys.id_prefix(now - DELIVERY_MS)}")
        commit.add("PEXPIRE", log, DELIVERY_MS)


def remove_deliveries(commit: Commit, store: Store, match_id: str) -> None:
    """Remove a match's deliveries. Their tasks end when they find nothing to send."""
    for member in paced(store.execute(command("SMEMBERS", match_deliveries_key(match_id)))):
        webhook_id, delivery_id = member.decode().split(":")
        commit.add("UNLINK", delivery_key(delivery_id))
        commit.add("ZREM", delivery_log(webhook_id)(commit.shard), delivery_id)
    commit.add("UNLINK", match_deliveries_key(match_id))


def app_of(store: Store, task: Task) -> str:
    return "".join(each.record.app for each in load_deliveries(store, [task.subject]))


def load_deliveries(store: Store, ids: Sequence[str]) -> list[LoadedDelivery]:
    """Return those of these deliveries that are still kept."""
    found = zip(
        ids, store.execute_many([command("GET", delivery_key(i)) for i in ids]), strict=True
    )
    return [LoadedDelivery(id, DELIVERY.unpack(stored), stored) for id, stored in found if stored]


def replace_delivery(
    store: Store, old: LoadedDelivery, new: DeliveryRecord, task_due: int | None
) -> LoadedDelivery | None:
    """Change a delivery and move or end its task. Returns None if somebody else changed it."""
    task, packed = Task.about("delivery", old.id), DELIVERY.repack(old.stored, old.record, new)
    call = _REPLACE((delivery_key(old.id), task.key), old.stored, packed, task.name, task_due or "")
    return LoadedDelivery(old.id, new, packed) if store.execute(call) else None

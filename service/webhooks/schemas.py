"""Webhooks and deliveries, as an app sees them."""

from typing import Annotated, Literal

from msgspec import Meta

from service.games.shapes import Shape, Time

EVERYTHING = "*"

DeliveryStatus = Literal["pending", "delivered", "failed"]


class Webhook(Shape, frozen=True):
    """Where an app's events are sent."""

    id: str
    url: str
    events: tuple[str, ...]
    created_at: Time
    disable_on_410: bool = False
    disabled: Annotated[bool, Meta(description="It answered 410, and is sent nothing more.")] = (
        False
    )
    once_a_run: bool = False
    remind_seconds: int | None = None


class WebhookWithSecret(Webhook, frozen=True, kw_only=True):
    """A webhook as it is created: the only time that its secret is shown."""

    secret: Annotated[str, Meta(description="Signs deliveries, as Standard Webhooks describes.")]


class WebhookList(Shape, frozen=True):
    """An app's webhooks."""

    webhooks: list[Webhook]


class DeliveryAttempt(Shape, frozen=True):
    """One try. `status` is the receiver's HTTP status, or null if it gave none."""

    at: Time
    status: int | None
    error: str | None


class Delivery(Shape, frozen=True):
    """One message to a webhook. It is kept for three days."""

    id: Annotated[str, Meta(description="The `webhook-id` header of every attempt.")]
    type: str
    match_id: Annotated[str, Meta(description="Empty if the message is about no match.")]
    status: DeliveryStatus
    created_at: Time
    next_attempt_at: Time | None
    attempts: tuple[DeliveryAttempt, ...]


class DeliveryPage(Shape, frozen=True):
    """Deliveries, newest first."""

    deliveries: list[Delivery]
    next_cursor: str | None

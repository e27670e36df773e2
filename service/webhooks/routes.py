"""An app's webhooks, and their deliveries."""

from typing import Any

from flask import Response
from marshmallow import fields

from service.auth.callers import Role
from service.games.shapes import WEEK
from service.http import context
from service.http.fields import (
    Among,
    BoundedList,
    Flag,
    RequestSchema,
    WholeNumber,
    described,
    line,
)
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches.schemas import PageQuery
from service.storage.store import Store
from service.webhooks import contract, messages, schemas, service

MAX_URL, MAX_WEBHOOK_EVENTS = 2000, 100

blp = Blueprint(
    "webhooks", __name__, description="Signed messages to an app's backend, sent at least once."
)
blp.record_once(lambda state: state.app.extensions["parlour.api"].webhooks.update(contract.HOOKS))


class NewWebhook(RequestSchema):
    """Where to send an app's events."""

    url = line(MAX_URL, required=True, metadata=described("An http:// or https:// URL, in ASCII."))
    events = BoundedList(
        fields.String(validate=Among(lambda: [schemas.EVERYTHING, *messages.types()])),
        least=1,
        most=MAX_WEBHOOK_EVENTS,
        load_default=lambda: [schemas.EVERYTHING],
        metadata=described(
            "Any of `your_turn`, `turn_expiring`, `invited`, `match_removed` and the events' "
            "types; or `*`, the default, for all."
        ),
    )
    disable_on_410 = Flag(
        load_default=False, metadata=described("Stop sending once the receiver answers 410 Gone.")
    )
    once_a_run = Flag(
        load_default=False,
        metadata=described("Send no `your_turn` to a person whom the table already waits for."),
    )
    remind_seconds = WholeNumber(
        1, WEEK, "Send `turn_expiring` with this long left. By default, a quarter of the time."
    )


def _store_and_app() -> tuple[Store, str]:
    return context.runtime().store, context.caller().acting_app


@blp.post("/v1/webhooks")
@allow(Role.APP)
@blp.arguments(NewWebhook())
@blp.response(201, struct(schemas.WebhookWithSecret), description="The webhook, with its secret.")
@describe(["limit_reached"])
def create_webhook(body: dict[str, Any]) -> Response:
    """Add a webhook"""
    app, key = context.caller().acting_app, context.idempotency_key()
    webhook = service.create(context.runtime(), app, key, **body)
    return respond(webhook, 201, f"/v1/webhooks/{webhook.id}")


@blp.get("/v1/webhooks")
@allow(Role.APP)
@blp.response(200, struct(schemas.WebhookList), description="Every one of them.")
def list_webhooks() -> Response:
    """List the app's webhooks"""
    return respond(schemas.WebhookList(service.listed(*_store_and_app())))


@blp.get("/v1/webhooks/<webhook_id>")
@allow(Role.APP)
@blp.response(200, struct(schemas.Webhook), description="Without its secret.")
def get_webhook(webhook_id: str) -> Response:
    """Read a webhook"""
    return respond(service.get(*_store_and_app(), webhook_id))


@blp.delete("/v1/webhooks/<webhook_id>")
@allow(Role.APP)
@blp.response(204, description="It is gone.")
def delete_webhook(webhook_id: str) -> Response:
    """Delete a webhook

    Deliveries that are still pending are not sent.
    """
    service.delete(*_store_and_app(), context.idempotency_key(), webhook_id)
    return respond(None)


@blp.post("/v1/webhooks/<webhook_id>/enable")
@allow(Role.APP)
@blp.response(200, struct(schemas.Webhook), description="The webhook, enabled.")
def enable_webhook(webhook_id: str) -> Response:
    """Enable a webhook that a 410 disabled

    It gets the events from now on. Those that came meanwhile are in their matches' logs.
    """
    return respond(service.enable(*_store_and_app(), context.idempotency_key(), webhook_id))


@blp.get("/v1/webhooks/<webhook_id>/deliveries")
@allow(Role.APP)
@blp.arguments(PageQuery(), location="query")
@blp.response(200, struct(schemas.DeliveryPage), description="A page of them.")
def list_deliveries(query: dict[str, Any], webhook_id: str) -> Response:
    """Read a webhook's delivery log"""
    return respond(service.delivery_log(*_store_and_app(), webhook_id, **query))


@blp.post("/v1/webhooks/<webhook_id>/deliveries/<delivery_id>/redeliver")
@allow(Role.APP)
@blp.response(
    202, struct(schemas.Delivery), description="It is queued, with the same `webhook-id`."
)
def redeliver(webhook_id: str, delivery_id: str) -> Response:
    """Send a delivery again"""
    app, key = context.caller().acting_app, context.idempotency_key()
    delivery = service.redeliver(context.runtime(), app, key, webhook_id, delivery_id)
    return respond(delivery, 202)

"""An app's webhooks, and their deliveries."""

from flask import Response

from service.api import answers, queries, schemas
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.apps import callers, deliveries, webhooks
from service.games.shapes import Shape

routes = Routes("webhooks", "Signed messages to an app's backend, sent at least once.")


class WebhookList(Shape, frozen=True):
    """An app's webhooks."""

    webhooks: list[webhooks.Webhook]


def _app(ask: Ask) -> str:
    return callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=False)


@routes.operation(
    "POST /v1/webhooks",
    "app",
    Answer(201, "The webhook, with its secret.", webhooks.WebhookWithSecret),
    refusals=["limit_reached"],
    body=schemas.NewWebhook(),
)
def create_webhook(ask: Ask) -> Response:
    """Add a webhook"""
    webhook = webhooks.create(ask.parlour, _app(ask), ask.attempt, **ask.json)
    return answers.json(webhook, 201, f"/v1/webhooks/{webhook.id}")


@routes.operation("GET /v1/webhooks", "app", Answer(200, "Every one of them.", WebhookList))
def list_webhooks(ask: Ask) -> Response:
    """List the app's webhooks"""
    return answers.json(WebhookList(webhooks.listed(ask.parlour.store, _app(ask))))


@routes.operation(
    "GET /v1/webhooks/<webhook_id>", "app", Answer(200, "Without its secret.", webhooks.Webhook)
)
def get_webhook(ask: Ask, webhook_id: str) -> Response:
    """Read a webhook"""
    return answers.json(webhooks.get(ask.parlour.store, _app(ask), webhook_id))


@routes.operation("DELETE /v1/webhooks/<webhook_id>", "app", Answer(204, "It is gone."))
def delete_webhook(ask: Ask, webhook_id: str) -> Response:
    """Delete a webhook

    Deliveries that are still pending are not sent.
    """
    webhooks.delete(ask.parlour.store, _app(ask), webhook_id)
    return answers.nothing()


@routes.operation(
    "GET /v1/webhooks/<webhook_id>/deliveries",
    "app",
    Answer(200, "A page of them.", deliveries.DeliveryPage),
    query=queries.PageQuery(),
)
def list_deliveries(ask: Ask, webhook_id: str) -> Response:
    """Read a webhook's delivery log"""
    return answers.json(deliveries.page(ask.parlour.store, _app(ask), webhook_id, **ask.query))


@routes.operation(
    "POST /v1/webhooks/<webhook_id>/deliveries/<delivery_id>/redeliver",
    "app",
    Answer(202, "It is queued, with the same `webhook-id`.", deliveries.Delivery),
)
def redeliver(ask: Ask, webhook_id: str, delivery_id: str) -> Response:
    """Send a delivery again"""
    store, app = ask.parlour.store, _app(ask)
    return answers.json(deliveries.redeliver(store, app, ask.attempt, webhook_id, delivery_id), 202)

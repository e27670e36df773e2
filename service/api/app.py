"""The Flask application, wired together."""

from importlib.metadata import version

from flask import Flask

from service.api import pages, problems
from service.api.application import Application
from service.api.contract.document import Contract
from service.api.gate import Gate
from service.api.routes import decks, events, games, health, lobby, matches, ownership, webhooks
from service.parlour import Parlour

ROUTES = [
    module.routes for module in (games, matches, events, lobby, ownership, decks, webhooks, health)
]


def build() -> tuple[Flask, Contract]:
    app = Application("parlour", static_folder=None)
    app.url_map.merge_slashes = False
    app.config.update(
        API_TITLE="Parlour",
        API_VERSION=version("parlour"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        OPENAPI_SWAGGER_UI_PATH="/docs",
        OPENAPI_SWAGGER_UI_URL=pages.SWAGGER_URL,
        OPENAPI_SWAGGER_UI_CONFIG={"validatorUrl": None, "deepLinking": True},
    )
    contract = Contract(app, ROUTES)
    app.register_blueprint(pages.pages)
    app.register_error_handler(Exception, problems.response)
    return app, contract


def create_app(parlour: Parlour) -> Gate:
    return Gate(build()[0], parlour)

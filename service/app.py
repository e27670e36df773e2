"""The application factory: the one place where settings, extensions and features are wired."""

import logging
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from urllib.parse import urlsplit

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from service import logs
from service.http import context, cors, monitoring, pages, problems
from service.http.contract.document import ContractApi
from service.http.prefix import UnderPrefix
from service.launcher import data_folder
from service.runtime import Runtime
from service.settings import Settings

FEATURES = (
    "catalogue",
    "matches",
    "hints",
    "rulings",
    "exports",
    "events",
    "lobby",
    "edits",
    "apps",
    "erasure",
    "players",
    "results",
    "ratings",
    "archive",
    "matchmaking",
    "tournaments",
    "chat",
    "reviews",
    "puzzles",
    "decks",
    "webhooks",
    "party",
    "health",
)
"""Folders of `service`. Each may have a `routes.py` with `blp`, and a `tasks.py` with `KINDS`."""


def create_app(runtime: Runtime | None = None) -> Flask:
    """Return the API. By default its settings come from the environment."""
    runtime = runtime or create_runtime(serves_api=True)
    settings = runtime.settings
    if not logging.getLogger().handlers:
        logs.configure(settings.log_level)

    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # A player's id may hold any number of them.
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, settings.trusted_proxies, x_proto=0)  # type: ignore[method-assign]
    if prefix := urlsplit(settings.public_url or "").path:
        app.wsgi_app = UnderPrefix(app.wsgi_app, prefix)  # type: ignore[method-assign]
    api = ContractApi(app, settings.public_url or "/")
    context.init_app(app, runtime)
    monitoring.init_app(app)
    problems.init_app(app)
    cors.init_app(app, settings.cors_origins)
    app.register_blueprint(pages.blp)
    for routes in _modules("routes"):
        api.register_blueprint(routes.blp)
    return app


def create_runtime(settings: Settings | None = None, serves_api: bool = False) -> Runtime:
    """Return a runtime with every feature's tasks. With no REDIS_URL it uses the data folder's."""
    settings = data_folder.with_its_stores(settings or Settings.from_environment())
    kinds = [kind for tasks in _modules("tasks") for kind in tasks.KINDS]
    return Runtime(settings, kinds, serves_api)


def _modules(name: str) -> list[ModuleType]:
    paths = [f"service.{feature}.{name}" for feature in FEATURES]
    return [import_module(path) for path in paths if find_spec(path)]

"""The Flask app in the tests' own process."""

from service.app import create_app, create_runtime
from service.settings import Settings


def idle_app():
    """An app that has no heartbeat, and so connects to nothing until a route needs Redis."""
    return create_app(create_runtime(Settings()))


def contract_text():
    return idle_app().extensions["parlour.api"].text

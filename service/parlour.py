"""All that a use case needs, wired once a process."""

from service.settings import Settings
from service.store.recollections import Recollections
from service.store.store import Store
from service.uptime import Uptime

_RECOLLECTED_MATCHES = 4096


class Parlour:
    def __init__(self, settings: Settings, serves_api: bool = False) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.recollections = Recollections(_RECOLLECTED_MATCHES if serves_api else 0)
        self.uptime = Uptime(self.store.health, settings.outage_seconds, beats=serves_api)

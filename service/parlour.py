"""All that a use case needs, wired once a process."""

from service.settings import Settings
from service.store.store import Store
from service.uptime import Uptime


class Parlour:
    def __init__(self, settings: Settings, serves_api: bool = False) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.uptime = Uptime(self.store.health, settings.outage_seconds, beats=serves_api)

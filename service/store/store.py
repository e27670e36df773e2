"""The store's parts, wired to one link."""

from service.settings import Settings
from service.store.apps import Apps, Deliveries, Receipts, Shelf
from service.store.due import Due
from service.store.health import Health
from service.store.link import Link
from service.store.listings import Listings
from service.store.matches import Matches
from service.store.queue import Queues
from service.store.signals import Signals


class Store:
    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url
        self.link = link = Link(settings.redis_url, settings.redis_timeout, settings.wait_replicas)
        self.queues = Queues(settings.queue_url or settings.redis_url, settings.redis_timeout)
        self.matches = Matches(link)
        self.due = Due(link)
        self.listings = Listings(link)
        self.signals = Signals(link)
        self.apps = Apps(link)
        self.decks = Shelf(link, "decks")
        self.webhooks = Shelf(link, "webhooks")
        self.deliveries = Deliveries(link)
        self.receipts = Receipts(link)
        self.health = Health(link)

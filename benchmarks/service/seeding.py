"""Many matches, quickly: made by the code that serves `POST /v1/matches`, with no HTTP."""

import uuid
from contextlib import contextmanager

from service.api import schemas
from service.apps.callers import Caller
from service.apps.idempotency import Attempt
from service.matches import creation
from service.parlour import Parlour
from service.settings import Settings
from tests.support.servers import eventually


class Seeder:
    def __init__(self, redis_url, app_key):
        self.parlour = Parlour(Settings(redis_url=redis_url))
        self._caller, self._schema = Caller.bearing("", app_key, None), schemas.NewMatch()

    def create(self, order):
        """The match as it is stored, and its tokens."""
        attempt = Attempt.keyed(self._caller, "/v1/matches", str(uuid.uuid4()), b"")
        glimpse, tokens = creation.create(
            self.parlour, self._caller, attempt, self._schema.read(order)
        )
        return glimpse.match, tokens


@contextmanager
def unsynced(site):
    """Gives what a `Seeder` needs. Afterwards the file is synced, and at rest."""
    shipped = site.redis.config_get("appendfsync")["appendfsync"]
    site.redis.config_set("appendfsync", "no")
    yield site.house.settings["redis_url"], site.key
    site.redis.config_set("appendfsync", shipped)
    site.redis.set("benchmark:synced", "", px=1)
    eventually(lambda: not site.redis.info("persistence")["aof_rewrite_in_progress"], 300)

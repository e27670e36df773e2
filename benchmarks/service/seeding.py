"""Many matches, quickly: made by the code that serves `POST /v1/matches`, with no HTTP."""

import uuid
from contextlib import contextmanager

from service.app import create_runtime
from service.auth.callers import Caller, Role
from service.auth.idempotency import IdempotencyKey
from service.matches import creation, schemas
from service.settings import Settings
from tests.support.servers import eventually


class Seeder:
    def __init__(self, redis_url, app_key):
        self.runtime = create_runtime(Settings(redis_url=redis_url))
        self._caller, self._schema = Caller(Role.APP, "", app_key), schemas.NewMatch()

    def create(self, order):
        """The match as it is stored, and its tokens."""
        key = IdempotencyKey.of(self._caller, "/v1/matches", str(uuid.uuid4()), b"")
        snapshot, tokens = creation.create(
            self.runtime, self._caller, key, self._schema.load(order)
        )
        return snapshot.match, tokens


@contextmanager
def unsynced(site):
    """Gives what a `Seeder` needs. Afterwards the file is synced, and at rest."""
    shipped = site.redis.config_get("appendfsync")["appendfsync"]
    site.redis.config_set("appendfsync", "no")
    yield site.house.settings["redis_url"], site.key
    site.redis.config_set("appendfsync", shipped)
    site.redis.set("benchmark:synced", "", px=1)
    eventually(lambda: not site.redis.info("persistence")["aof_rewrite_in_progress"], 300)

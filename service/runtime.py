"""The settings and connections that one process shares among its requests or jobs."""

import logging
import threading
from collections.abc import Iterable

from service.settings import Settings
from service.storage.commit import Commit
from service.storage.queues import Queues
from service.storage.signals import Signals
from service.storage.sql.database import Database
from service.storage.store import Store
from service.storage.tasks import TaskKind
from service.storage.uptime import Uptime

_log = logging.getLogger(__name__)


class Runtime:
    """The first argument of every use case. It connects to its stores only when it is used."""

    def __init__(
        self, settings: Settings, kinds: Iterable[TaskKind] = (), serves_api: bool = False
    ) -> None:
        url = settings.redis_url
        assert url
        self.settings, self.stopping = settings, threading.Event()
        self.task_kinds = {kind.name: kind for kind in kinds}
        self.store = Store(url, settings.redis_timeout, settings.wait_replicas)
        self.database = Database(settings.database_url, settings.database_timeout)
        self.queues = Queues(settings.queue_url or url, settings.redis_timeout, self.task_kinds)
        self.signals = Signals(self.store, self.stopping)
        self.uptime = Uptime(self.store, settings.outage_seconds, beats=serves_api)
        if serves_api:
            beat = self.uptime.keep_beating
            threading.Thread(target=beat, args=(self.stopping,), daemon=True).start()

    def commit(self, commit: Commit) -> bool:
        """Make a commit and queue its tasks. Returns False if a requirement of it was not met."""
        outcome = self.store.write(commit.call())
        if isinstance(outcome, bytes):
            _log.error("A commit was made, but one of its writes failed: %s", outcome.decode())
        if outcome:
            self.queues.enqueue(commit.to_enqueue, commit.app)
        return bool(outcome)

    def stop(self) -> None:
        """End the heartbeat, and tell streams and jobs that the process is stopping."""
        self.stopping.set()
        self.signals.wake_all()

"""The task that sees a player's erasure through."""

from service.erasure import service
from service.storage.tasks import TaskKind

KINDS = [TaskKind(service.KIND, service.finish)]

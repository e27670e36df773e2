"""A hint is worked out in the bots' lane, behind play."""

from service.matches.repository import app_of
from service.storage import queues
from service.storage.tasks import TaskKind

KINDS = [TaskKind("hint", app_of=app_of, job="workers.jobs.give_hint", shared_queue=queues.HINTS)]

"""A review is made in the bots' lane, on a thread that gives way to play and hints."""

from service.matches.repository import app_of
from service.reviews.service import KIND
from service.storage import queues
from service.storage.tasks import TaskKind

KINDS = [TaskKind(KIND, app_of=app_of, job="workers.jobs.make_review", shared_queue=queues.REVIEWS)]

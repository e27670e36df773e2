"""The tasks of webhooks: a delivery, and a match's next reminder."""

from service.matches.repository import app_of
from service.storage import queues
from service.storage.tasks import TaskKind
from service.webhooks import deliveries, reminders, remnants, repository

KINDS = [
    TaskKind(
        "delivery",
        on_commit=deliveries.on_commit,
        on_remove=deliveries.on_remove,
        on_erase=remnants.erase_player,
        app_of=repository.app_of,
        job="workers.jobs.deliver_webhook",
        shared_queue=queues.WEBHOOKS,
    ),
    TaskKind(
        reminders.KIND,
        reminders.remind,
        on_commit=reminders.on_commit,
        ends_itself=True,
        app_of=app_of,
    ),
]

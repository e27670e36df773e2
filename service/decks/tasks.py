"""A shared deck is swept now and then, to find when no match needs it any more."""

from service.decks import repository
from service.storage.tasks import TaskKind

KINDS = [TaskKind("deck_sweep", repository.sweep)]

"""What players' features do in every commit, and in an erasure. They need no task of their own."""

from service.players import notices, service
from service.storage.tasks import TaskKind

KINDS = [TaskKind("players", on_commit=notices.on_commit, on_erase=service.erase)]

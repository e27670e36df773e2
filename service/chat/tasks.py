"""What chat does in a match's commits, and in a report's webhook. It needs no task of its own."""

from service.chat.service import on_commit, on_remove, on_send
from service.storage.tasks import TaskKind

KINDS = [TaskKind("chat", on_commit=on_commit, on_remove=on_remove, on_send=on_send)]

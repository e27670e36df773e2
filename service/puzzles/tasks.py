"""Puzzles have no task, but look at every action of an attempt."""

from service.puzzles.service import note_a_lost_win
from service.storage.tasks import TaskKind

KINDS = [TaskKind("puzzles", on_command=note_a_lost_win)]

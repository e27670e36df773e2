"""Puzzles have no task, but look at every commit of an attempt."""

from service.puzzles.service import note_a_lost_win
from service.storage.tasks import TaskKind

KINDS = [TaskKind("puzzles", before_commit=note_a_lost_win)]

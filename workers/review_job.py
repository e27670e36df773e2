"""Making a review: replay the match, and have the search assess each action."""

import time
from collections.abc import Callable, Iterator

from service.games.macaryoshka.turns import State
from service.games.shapes import Resign
from service.matches import history, repository, transaction
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch
from service.matches.engine.referee import Referee
from service.reviews import arithmetic, service
from service.reviews.arithmetic import Move
from service.runtime import Runtime
from service.storage import tasks
from service.storage.tasks import Task
from workers.bots.macaryoshka.analysis import Analysis

# The longest wait before each action, so that a busy lane slows a review but never stops it.
_PAUSES, _PAUSE_SECONDS = 10, 0.01


def make_review(runtime: Runtime, task: Task, is_others_turn: Callable[[], bool]) -> None:
    match = transaction.current(runtime, task.subject, even_if_archived=True)
    if repository.review(runtime.store, match.id):
        tasks.finish(runtime.store, task)
        return
    (_, _, before), *later = _replay(runtime, match)
    analysis, moves = Analysis(before.position.mode), []
    start = analysis.chances(before)
    for command, version, after in later:
        if isinstance(command, commands.Act):
            for _ in range(_PAUSES):
                if is_others_turn():
                    time.sleep(_PAUSE_SECONDS)
            found = analysis.assess(before, command.seat, command.action, after)
            moves.append(Move(version, command.seat, command.action, found, command.bot))
        elif after.resigned != before.resigned:
            found = analysis.assess(before, after.resigned[-1], Resign(), after)
            moves.append(Move(version, after.resigned[-1], Resign(), found, is_logged=False))
        before = after
    people = [number for number, seat in enumerate(match.table.seats) if not seat.bot]
    service.save(runtime, task, arithmetic.review_of(start, moves, people))


def _replay(runtime: Runtime, match: AnyMatch) -> Iterator[tuple[object, int, State]]:
    """Yield each command from the start of play, with the version and the state after it."""
    store, origin = runtime.store, repository.origin(runtime.store, match)
    referee = Referee(match.rules, match.seed, lambda: origin)
    table = referee.open(match.created).state
    if table.state:
        yield None, table.version, table.state
    for _, entry in repository.read_log(store, match.id, table.version, match.table.version):
        if entry.command is not None:
            command = history.read_command(match.game, entry.command)
            table = referee.apply(table, command, entry.at).state
            if table.state:
                yield command, table.version, table.state

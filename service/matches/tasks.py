"""A match's tasks: its clock, its bots, its ties, and those that features want at its end."""

from msgspec.structs import replace

from service.matches.engine.record import AnyMatch
from service.matches.repository import app_of, log_key
from service.runtime import Runtime
from service.settings import Settings
from service.storage import queues
from service.storage.commit import Commit
from service.storage.tasks import LEASE_MS, Task, TaskKind, Trigger

CLOCK = "clock"
"""Due at the next deadline, or at expiry. The ticker runs it itself, so it needs no queue."""
READ_AGAIN_MS = 60_000
"""A kept match that is past its expiry stays in Redis for this long after it was last read."""

KINDS = [
    TaskKind(name, app_of=app_of, job=f"workers.jobs.{job}", shared_queue=queue)
    for name, job, queue in (
        ("resolve", "settle_tie", queues.REFEREE),
        ("bot", "play_bots", queues.BOTS),
        ("seeded_bot", "play_bots", queues.SEEDED_BOTS),
    )
]


def expiry(match: AnyMatch, settings: Settings) -> int | None:
    """Return when the match is to be removed, unless something happens in it first."""
    if match.table.over:
        seconds = settings.finished_seconds
    elif (must_start := match.must_start_by) is not None:
        return must_start - match.table.advanced
    elif match.table.status == "waiting":
        seconds = settings.waiting_seconds
    elif match.next_deadline is None:
        seconds = settings.idle_seconds
    else:
        return None
    return match.touched + int(seconds * 1000)


def is_for_the_archive(match: AnyMatch) -> bool:
    """Return whether a match is still to be read after its expiry. One that never began is not."""
    return match.terms.keep and match.table.status != "waiting"


def with_listeners(runtime: Runtime, match: AnyMatch) -> AnyMatch:
    """Note in the record which kinds must hear of the match, so that any release tells them."""
    wanted = {
        kind.name: kind.after
        for kind in runtime.task_kinds.values()
        if kind.after and (not kind.only_if or kind.only_if(runtime, match))
    }
    return replace(match, listeners=match.listeners | wanted) if wanted else match


def triggered(match: AnyMatch, trigger: Trigger) -> list[Task]:
    return [Task.about(kind, match.id) for kind, on in match.listeners.items() if on == trigger]


def set_clock(commit: Commit, settings: Settings, match: AnyMatch) -> None:
    commit.schedule(
        Task.about(CLOCK, match.id), match.next_deadline or expiry(match, settings) or 0
    )


def update(
    commit: Commit,
    settings: Settings,
    before: AnyMatch | None,
    match: AnyMatch,
    now: int,
    bot_moved: bool,
) -> None:
    """Start and cancel tasks to suit a change in a match."""
    set_clock(commit, settings, match)
    old, new = before and _awaited(before), _awaited(match)
    if old and old != new:
        commit.cancel(old)
    if new and new != old:
        commit.enqueue(new, now)
    elif new and bot_moved:
        # Renew the lease when a bot moves, since that proves that its worker is running.
        commit.schedule(new, now + LEASE_MS)
    if match.table.over and not (before and before.table.over):
        for task in triggered(match, "match_ended"):
            commit.enqueue(task, now)


def finish_unless_changed(runtime: Runtime, task: Task, version: int) -> None:
    """End a task that has dealt with a match at this version. A later commit wants it again."""
    commit = Commit(task.shard)
    commit.even_when_full = True
    commit.require_log_length(log_key(task.subject), version)
    commit.cancel(task)
    runtime.commit(commit)


def remove(commit: Commit, match: AnyMatch, now: int, for_good: bool) -> None:
    """Cancel a removed match's own tasks, and start those that features want then."""
    for task in filter(None, (Task.about(CLOCK, match.id), _awaited(match))):
        commit.cancel(task)
    for task in triggered(match, "match_removed") if for_good else ():
        commit.enqueue(task, now)


def _awaited(match: AnyMatch) -> Task | None:
    """Return the task that the table is waiting for, if any."""
    if match.table.status == "resolving":
        return Task.about("resolve", match.id)
    if match.table.bots_to_play:
        return Task.about("seeded_bot" if match.seeded else "bot", match.id)
    return None

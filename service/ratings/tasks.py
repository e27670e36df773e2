"""The task that rebuilds an app's ratings, after it has voided matches."""

from service.ratings import rebuilding
from service.runtime import Runtime
from service.storage import keys
from service.storage.commit import Commit
from service.storage.tasks import Task, TaskKind

KIND = "rebuild"


def void_and_rebuild(
    runtime: Runtime, app: str, player_ids: list[str], match_ids: list[str], now: int
) -> None:
    """The task is written first, for later, so that no crash leaves a void without its rebuild."""
    task = Task(KIND, app, keys.shard_for(app), now)
    later, at_once = Commit(task.shard, app), Commit(task.shard, app)
    later.schedule(task, now + round(2000 * runtime.settings.database_timeout))
    runtime.commit(later)
    rebuilding.void(runtime.database, app, player_ids, match_ids)
    at_once.enqueue(task, now)
    runtime.commit(at_once)


def _rebuild(runtime: Runtime, task: Task) -> None:
    rebuilding.rebuild(runtime.database, task.subject)


KINDS = [TaskKind(KIND, _rebuild, app_of=lambda store, task: task.subject)]

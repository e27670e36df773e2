"""The task that pairs one queue of seeks, for as long as any waits in it."""

import logging
import random
import time
from typing import Any

from msgspec.structs import replace

from service import metrics
from service.errors import Refusal
from service.matches import paired, quota
from service.matches.orders import AskedSeat
from service.matches.repository import app_of
from service.matches.transaction import Conflict
from service.matchmaking import no_shows, pairing, repository, service
from service.matchmaking.repository import KIND, Outcome, SeekRecord
from service.runtime import Runtime
from service.storage import health, keys
from service.storage.commit import Commit
from service.storage.tasks import Task, TaskKind
from service.webhooks.messages import SEEK_ENDED

_log = logging.getLogger(__name__)
_BETWEEN_PASSES_MS = 1000
# After this long, other queues get their turn.
_PASS_SECONDS = 1


def pair(runtime: Runtime, task: Task) -> int | None:
    now, give_way = health.now(runtime.store, task.shard), time.monotonic() + _PASS_SECONDS
    waiting = {each.id: each for each in repository.waiting_in(runtime.store, task)}
    for seek in [each for each in waiting.values() if service.is_overdue(each, now)]:
        service.end(runtime, waiting.pop(seek.id), Outcome("expired"), now)
        if time.monotonic() > give_way:
            return now
    seats = next((each.plan.seats for each in waiting.values()), 0)
    for table in pairing.tables([each.seeker for each in waiting.values()], seats, now):
        if not _seat(runtime, [waiting[each.id] for each in table], now):
            break
        if time.monotonic() > give_way:
            return now
    commit = Commit(task.shard)
    commit.even_when_full = True
    commit.require_absent(repository.queue_key(task))
    commit.cancel(task)
    return None if runtime.commit(commit) else now + _BETWEEN_PASSES_MS


def _seat(runtime: Runtime, seeks: list[SeekRecord], now: int) -> bool:
    """Make the seeks' match, unless one has just ended. Returns False if the app has no room."""
    try:
        with quota.guarded(runtime, seeks[0].app) as check_quota:
            check_quota()
            _make_match(runtime, seeks, now)
    except Conflict:
        pass
    except Refusal as refusal:
        if refusal.code != "invalid_request":
            return False
        _log.warning("Seeks are cancelled, as their match cannot start: %s", refusal)
        for seek in seeks:
            service.end(runtime, seek, Outcome("cancelled"), now)
    return True


def _make_match(runtime: Runtime, seeks: list[SeekRecord], now: int) -> None:
    first, plans = seeks[0], [each.plan for each in seeks]
    bots = [AskedSeat(bot=first.bot)] * (first.plan.seats - len(seeks))
    plan = replace(
        first.plan,
        rated=first.plan.rated and not bots,
        chat=all(each.chat for each in plans),
        private=any(each.private for each in plans),
    )
    seated = [*(AskedSeat(each.name, each.player_id) for each in seeks), *bots]
    random.shuffle(seated)
    match_id = keys.new_id(now, keys.shard_of(first.id), plan.rated)
    by_players = any(each.by_player for each in seeks)
    txn = paired.open_match(runtime, first.app, match_id, plan, seated, by_players)
    for seek in seeks:
        service.add_outcome(runtime, txn.writes, seek, Outcome("paired", match_id), txn.now)
        others = [each.seeker.handle for each in seeks if each is not seek]
        repository.note_opponents(txn.writes, seek, others)
    txn.commit()
    for seek in seeks:
        metrics.SEEKS.labels("paired").inc()
        metrics.SEEK_WAIT.observe((txn.now - seek.seeker.created) / 1000)


def _on_send(runtime: Runtime, message: str, data: dict[str, Any]) -> dict[str, Any]:
    if message != SEEK_ENDED:
        return {}
    found = repository.load(runtime.store, data["seek_id"])
    return {"player_id": found and found[0].player_id}


KINDS = [
    TaskKind(
        KIND,
        pair,
        on_erase=service.erase_player,
        on_export=service.export_player,
        on_send=_on_send,
        ends_itself=True,
        app_of=lambda store, task: task.subject.partition(":")[0],
    ),
    TaskKind(no_shows.KIND, no_shows.dismiss, on_commit=no_shows.on_commit, app_of=app_of),
]

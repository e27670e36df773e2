"""Making, following and cancelling a seek."""

import hashlib
import time
from typing import Any

import msgspec
from sqlalchemy import Connection

from service import metrics, times
from service.auth import directory, rate_limits
from service.auth.callers import Caller
from service.auth.credentials import player_key
from service.auth.idempotency import IdempotencyKey, run_once
from service.errors import AlreadyPaired, Refusal, invalid
from service.games.registry import GAMES
from service.matches import orders, paired
from service.matchmaking import repository
from service.matchmaking.pairing import Seeker
from service.matchmaking.repository import WAITING, Outcome, SeekRecord
from service.matchmaking.schemas import DEFAULT_WAITING_SECONDS, Seek
from service.players import notices
from service.players.notices import PlayerEvent
from service.ratings import repository as ratings
from service.ratings.arithmetic import Rating
from service.runtime import Runtime
from service.storage import health, keys
from service.storage.commit import Commit
from service.webhooks import deliveries
from service.webhooks.messages import SEEK_ENDED

MAX_SEEKS_A_MINUTE = 60
"""For one player."""

_CANCELLED = Outcome("cancelled")


def create(runtime: Runtime, caller: Caller, key: IdempotencyKey, asked: dict[str, Any]) -> Seek:
    app, store, plan = caller.acting_app, runtime.store, paired.plan_from(asked)
    player_id, name = orders.player_and_name(runtime, caller, asked["player_id"], asked["name"])
    options, bot_after = paired.settled_options(runtime, app, plan), asked["bot_after"]
    waits = asked["expires_in"] or max(DEFAULT_WAITING_SECONDS, (bot_after or 0) + 60)
    orders.check_level(plan.rules, asked["bot"], "bot")
    if bot_after is not None:
        paired.settled_options(runtime, app, plan, with_a_bot=True)
        if bot_after > waits:
            raise invalid("bot_after", "The seek would expire first. Raise `expires_in`.")
    pool, alike = plan.rules.pool(options), msgspec.json.encode([plan.seats, plan.rated, options])
    queue = f"{app}:{pool}:{hashlib.sha256(alike).hexdigest()[:20]}"
    seek_id = keys.id_from(key.secret("seek"), repository.shard_for(app, pool))

    def record(now: int, **known: Any) -> SeekRecord:
        handle = directory.handle_of(store, app, player_id)
        bots_at = None if bot_after is None else now + round(1000 * bot_after)
        seeker = Seeker(seek_id, handle, now, bots_at=bots_at, **known)
        rest = now + round(1000 * waits), asked["bot"], caller.player is not None
        return SeekRecord(seeker, app, player_id, name, pool, queue, plan, *rest)

    def add(now: int) -> None:
        rate_limits.check(store, f"seeks:{player_key(app, player_id)}", MAX_SEEKS_A_MINUTE, "seeks")
        seek = record(
            now,
            rating=_rating(runtime, app, player_id, pool) if plan.rated else None,
            avoid=_as_handles(runtime, app, asked["avoid"]),
            last_opponents=repository.last_opponents(store, app, player_id, pool),
        )
        _add(runtime, seek)

    return _shown(record(run_once(store, key, add)), WAITING)


def _add(runtime: Runtime, seek: SeekRecord) -> None:
    """Add a seek in place of any that its player has waiting in the pool."""
    store = runtime.store
    while not repository.load(store, seek.id):
        commit = Commit(keys.shard_of(seek.id), seek.app)
        if old := repository.waiting_of(store, seek.app, seek.player_id, seek.pool):
            add_outcome(runtime, commit, old, _CANCELLED, seek.seeker.created)
        repository.add(commit, seek, replaces=old is not None)
        if runtime.commit(commit):
            metrics.SEEKS.labels("waiting").inc()
            metrics.SEEKS.labels("cancelled").inc(old is not None)
            return


def _rating(runtime: Runtime, app: str, player_id: str, pool: str) -> int:
    def read(sql: Connection) -> Rating:
        player = directory.by_id(sql, app, player_id)
        return ratings.by_pool(sql, player.pk).get(pool, Rating()) if player else Rating()

    return runtime.database.read(read).points


def _as_handles(runtime: Runtime, app: str, players: list[str]) -> frozenset[str]:
    """Each may be an id or a handle. An id is never kept as it is, so an erasure leaves none."""
    handles = {directory.handle_of(runtime.store, app, each) for each in players}
    return frozenset(handles | set(filter(directory.looks_like_a_handle, players)))


def add_outcome(
    runtime: Runtime, commit: Commit, seek: SeekRecord, outcome: Outcome, now: int
) -> None:
    """Add to a commit the end of a seek, and its news to the app and the player."""
    repository.end(commit, runtime.store, seek, outcome, now)
    game, match_id, news = seek.plan.game, outcome.match_id, {"status": outcome.status}
    data = {"seek_id": seek.id, "game": game, "match_id": match_id, **news}
    deliveries.announce(runtime, commit, seek.id, SEEK_ENDED, data, now)
    notice = PlayerEvent(
        now, SEEK_ENDED, match_id, game, None, seek_id=seek.id, status=outcome.status
    )
    notices.add(commit, runtime.store, seek.app, seek.player_id, notice)


def end(runtime: Runtime, seek: SeekRecord, outcome: Outcome, now: int) -> None:
    """End a seek with no match, unless it has ended."""
    commit = Commit(keys.shard_of(seek.id), seek.app)
    commit.even_when_full = True
    add_outcome(runtime, commit, seek, outcome, now)
    if runtime.commit(commit):
        metrics.SEEKS.labels(outcome.status).inc()


def get(runtime: Runtime, caller: Caller, seek_id: str) -> Seek:
    return _shown(*_current(runtime, caller, seek_id))


def wait(runtime: Runtime, caller: Caller, seek_id: str, seconds: float) -> Seek:
    """Return a seek once it has ended, or as it is when the time is up."""
    give_up = time.monotonic() + seconds
    with runtime.signals.subscribe(repository.channel(runtime.store, seek_id)) as subscriber:
        while (seek := get(runtime, caller, seek_id)).status == "waiting":
            if (left := give_up - time.monotonic()) <= 0 or runtime.stopping.is_set():
                break
            subscriber.wait(left)
    return seek


def cancel(runtime: Runtime, caller: Caller, seek_id: str) -> None:
    seek, outcome = _current(runtime, caller, seek_id)
    if outcome == WAITING:
        end(runtime, seek, _CANCELLED, health.now(runtime.store))
        _, outcome = _current(runtime, caller, seek_id)
    if outcome.match_id:
        raise AlreadyPaired(outcome.match_id)


def _current(runtime: Runtime, caller: Caller, seek_id: str) -> tuple[SeekRecord, Outcome]:
    """Load one of the caller's seeks. If it is overdue it expires, even with no worker alive."""
    found = repository.load(runtime.store, seek_id) if keys.is_id(seek_id) else None
    if not (found and found[0].app == caller.acting_app and caller.may_see(found[0].player_id)):
        raise Refusal("not_found", "There is no such seek. An ended one is kept for three days.")
    seek, outcome = found
    if outcome == WAITING and is_overdue(seek, now := health.now(runtime.store)):
        end(runtime, seek, Outcome("expired"), now)
        return _current(runtime, caller, seek_id)
    if outcome != WAITING:
        repository.wait_for_replicas(runtime.store, seek_id)
    return found


def is_overdue(seek: SeekRecord, now: int) -> bool:
    """One that is to have bots at the last moment gets the time for a worker to seat them."""
    bots_at = seek.seeker.bots_at
    return now >= max(seek.expires, 0 if bots_at is None else bots_at + 5000)


def _shown(seek: SeekRecord, outcome: Outcome) -> Seek:
    what = seek.plan.game, seek.pool, seek.plan.seats, seek.plan.rated
    when = times.shown(seek.seeker.created), times.shown(seek.expires)
    return Seek(seek.id, outcome.status, outcome.match_id, seek.player_id, *what, *when)


def _pools() -> list[str]:
    return [pool for game in GAMES.values() for pool in game.pools]


def export_player(runtime: Runtime, app: str, player_id: str) -> dict[str, list[str]]:
    found = []
    for pool in _pools():
        waiting = repository.waiting_of(runtime.store, app, player_id, pool)
        found += repository.ended_of(runtime.store, app, player_id, pool)
        found += [waiting.id] if waiting else []
    return {"seek_ids": found}


def erase_player(runtime: Runtime, app: str, player_id: str) -> None:
    store = runtime.store
    for pool in _pools():
        while seek := repository.waiting_of(store, app, player_id, pool):
            end(runtime, seek, _CANCELLED, health.now(store))
        commit = Commit(repository.shard_for(app, pool), app)
        commit.even_when_full = True
        repository.forget_player(commit, store, player_id, pool)
        runtime.commit(commit)

"""The one path by which a match changes: load, fire what is overdue, decide, commit, or retry."""

import random
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from service import metrics
from service.apps import callers
from service.apps.callers import Caller
from service.matches import agenda, commands, committing, packing
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.parlour import Parlour
from service.refusals import NoSuchMatch, Refusal
from service.store import keys
from service.store.matches import Loaded

T = TypeVar("T")

_PATIENCE_SECONDS = 10


class Conflict(Exception):
    """Somebody else changed the match first."""


def change(
    parlour: Parlour,
    match_id: str,
    decide: Callable[[Draft], T],
    caller: Caller | None = None,
    receipt: str = "",
    instead: Loaded | None = None,
) -> T:
    """`decide` may be called again, on a fresh draft. If it changes nothing, nothing is written.

    `instead` is the load that a wrong guess was answered with.
    """
    if not keys.is_id(match_id):
        if caller:
            callers.admit(parlour, caller)
        raise NoSuchMatch
    for _ in tries():
        admission = callers.admission_of(parlour, caller, match_id) if caller else None
        loaded = instead or parlour.store.matches.load(match_id, receipt, admission)
        parlour.recollections.read(match_id, loaded, guessed_wrong=instead is not None)
        instead = None
        if caller:
            callers.heed(parlour, caller, loaded.admission)
            caller = None
        try:
            draft = up_to_date(parlour, loaded)
            outcome = decide(draft)
            if not draft.entries or committing.commit(draft):
                return outcome
        except Conflict:
            pass
        metrics.CONFLICTS.inc()
    raise Refusal("overloaded", "This match is changing too fast. Try again.", retry_after=1)


def current(parlour: Parlour, match_id: str) -> AnyMatch:
    """The match, once whatever was overdue has fired."""
    return change(parlour, match_id, lambda draft: draft.match)


def tries() -> Iterator[None]:
    yield
    give_up, pause = time.monotonic() + _PATIENCE_SECONDS, 0.001
    while time.monotonic() < give_up:
        yield
        time.sleep(random.uniform(0, pause))
        pause = min(2 * pause, 0.05)


def up_to_date(parlour: Parlour, loaded: Loaded) -> Draft:
    """Deadlines are committed on their own, so that they stand even if the request is refused."""
    if loaded.record is None:
        raise NoSuchMatch
    draft = Draft(parlour, packing.unpacked(loaded.game, loaded.record), loaded)
    if (agenda.expiry(draft.match, parlour.settings) or loaded.now + 1) <= loaded.now:
        raise NoSuchMatch if committing.remove(parlour, draft.match) else Conflict
    draft.catch_up()
    if not draft.entries:
        return draft
    if not committing.commit(draft):
        raise Conflict
    for entry in draft.entries:
        if isinstance(entry.command, commands.Expire) and draft.match.clock is None:
            metrics.DEADLINE_LATENESS.observe((loaded.now - entry.at) / 1000)
    return Draft(parlour, draft.match, loaded)

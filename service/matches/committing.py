"""The one commit: a draft's state and events, and all that follows from them."""

from msgspec import Struct
from msgspec.structs import replace

from service.matches import agenda, commands, indexes, notices, packing
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.parlour import Parlour
from service.store import formats, keys
from service.store.commit import Commit
from service.store.due import LEASE_MS, Errand
from service.store.matches import Guess, Loaded

_LARGEST_SIGNAL = 8192


class Signal(Struct, frozen=True, array_like=True):
    """Tells a match's followers what was committed. With no entries, they must look again."""

    after: int = 0
    entries: list[bytes] = []
    alarm_in: int | None = None


def commit(draft: Draft) -> bool:
    """False if somebody else changed the match first."""
    store, (writes, errands) = draft.parlour.store, _gathered(draft)
    if made := store.matches.commit(writes):
        store.queues.hurry(errands)
    return made


def commit_on(guess: Guess, draft: Draft) -> Loaded | None:
    """The match as it is, if the guess was wrong and nothing is written."""
    store, (writes, errands) = draft.parlour.store, _gathered(draft)
    if not (instead := store.matches.commit_on(guess, draft.match.id, writes)):
        store.queues.hurry(errands)
    return instead


def remove(parlour: Parlour, match: AnyMatch) -> bool:
    writes = Commit(match.id, match.table.version)
    writes.remove(match.code, match.receipt)
    for key in indexes.places(match):
        writes.delist(key, match.id)
    for errand in (Errand("clock", match.id), *agenda.jobs(match)):
        writes.cancel(errand)
    writes.signal(formats.pack(Signal()))
    return parlour.store.matches.commit(writes)


def _gathered(draft: Draft) -> tuple[Commit, list[Errand]]:
    writes = Commit(draft.match.id, draft.before.table.version if draft.before else 0)
    packed, errands = _write(writes, draft)
    if draft.sequel:
        errands += _write(writes, draft.sequel)[1]
    if draft.before:
        writes.signal(formats.pack(_signal(draft, draft.before, packed)))
    return writes, errands


def _write(writes: Commit, draft: Draft) -> tuple[list[bytes], list[Errand]]:
    """Gives the packed entries, and the errands to queue once they are committed."""
    match = draft.match
    record, packed = packing.packed(match), [formats.pack(entry) for entry in draft.entries]
    writes.save(match.id, record, packed)
    # Now, since this process's followers may hear of the commit before it is answered.
    after = replace(draft.loaded, game=match.game, record=record)
    draft.parlour.recollections.wrote(match.id, after, packed[0])
    for extra in draft.extras:
        extra(writes)

    was_in, is_in = indexes.changes(draft.before, match)
    for key in was_in.keys() - is_in.keys():
        writes.delist(key, match.id)
    for key, score in is_in.items() - was_in.items():
        writes.enlist(key, match.id, score)

    writes.schedule(Errand("clock", match.id), agenda.next_look(match, draft.parlour.settings))
    errands = [*draft.errands, *_jobs(writes, draft), *_deliveries(writes, draft, packed)]
    for errand in errands:
        writes.schedule(errand, draft.now + LEASE_MS)
    return packed, errands


def _jobs(writes: Commit, draft: Draft) -> list[Errand]:
    """The jobs that are newly called for."""
    earlier, jobs = agenda.jobs(draft.before) if draft.before else [], agenda.jobs(draft.match)
    last = draft.entries[0].command
    for job in earlier:
        if job not in jobs:
            writes.cancel(job)
        elif isinstance(last, commands.Act) and last.bot:
            # Only a bot's own move shows that its worker is alive.
            writes.schedule(job, draft.now + LEASE_MS)
    return [job for job in jobs if job not in earlier]


def _deliveries(writes: Commit, draft: Draft, packed: list[bytes]) -> list[Errand]:
    if not draft.loaded.subscriptions:
        return []
    by_webhook: dict[str, dict[str, bytes]] = {}
    for owed in notices.owed(draft, packed):
        delivery_id = keys.new_id(draft.now, draft.match.id[-1])
        by_webhook.setdefault(owed.webhook, {})[delivery_id] = formats.pack(owed)
    for webhook, deliveries in by_webhook.items():
        writes.deliver(webhook, deliveries, draft.now)
    return [Errand("delivery", name) for each in by_webhook.values() for name in each]


def _signal(draft: Draft, before: AnyMatch, packed: list[bytes]) -> Signal:
    """Entries are enough, unless who may see what has changed, or play has stopped."""
    match = draft.match
    in_play = before.table.status == match.table.status == "active"
    if not in_play or before.guests is not match.guests or sum(map(len, packed)) > _LARGEST_SIGNAL:
        return Signal()
    return Signal(before.table.version, packed, match.alarm and match.alarm - draft.now)

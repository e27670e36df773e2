"""Adding deliveries to a match's commit, so that no event is committed without its webhooks."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from service import times
from service.matches import indexes
from service.matches.engine.record import AnyMatch, OpenQuestion
from service.matches.repository import ENTRY
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage import keys
from service.storage.commit import Commit
from service.storage.store import command
from service.storage.tasks import Removal
from service.webhooks import remnants, repository
from service.webhooks.messages import INVITED, MATCH_REMOVED, RULING_WANTED, YOUR_TURN
from service.webhooks.repository import DELIVERY_MS, SUBSCRIPTIONS, DeliveryRecord, Subscription


class Message(NamedTuple):
    """What a delivery stores. `messages.body` adds the rest when it is sent."""

    type: str
    data: dict[str, Any]
    guest: int | None = None
    continues_a_run: bool = False
    """Whether the table was already waiting for this person."""


def subscriptions(txn: Transaction) -> list[Subscription]:
    stored = txn.loaded.subscriptions
    return SUBSCRIPTIONS.unpack(stored) if stored else []


def add(txn: Transaction, owed: Iterable[tuple[Subscription, Message]]) -> None:
    match, now = txn.match, txn.now
    about = {"match_id": match.id, "game": match.game}
    records = [
        DeliveryRecord(match.app, each.webhook, kind, now, about | data, guest, due=now)
        for each, (kind, data, guest, _) in owed
    ]
    repository.add_deliveries(txn.writes, match.id, records, now)


def announce(
    runtime: Runtime, commit: Commit, subject: str, kind: str, data: dict[str, Any], now: int
) -> None:
    """Add to a commit a message about a seek or a tournament, whose id is `subject`."""
    stored = runtime.store.execute(command("HGET", keys.subscriptions(commit.shard), commit.app))
    records = [
        DeliveryRecord(commit.app, each.webhook, kind, now, data, None, due=now)
        for each in (SUBSCRIPTIONS.unpack(stored) if stored else [])
        if each.wants(kind)
    ]
    repository.add_deliveries(commit, subject, records, now)


def on_commit(txn: Transaction) -> None:
    if subscribed := subscriptions(txn):
        add(
            txn,
            (
                (each, message)
                for message in (*_events(txn), *_invitations(txn), *_turns(txn), *_rulings(txn))
                for each in subscribed
                if each.wants(message.type) and not (each.once_a_run and message.continues_a_run)
            ),
        )


def on_remove(txn: Transaction, reason: Removal) -> None:
    match, subscribed = txn.match, subscriptions(txn)
    if reason == "deleted":
        repository.remove_deliveries(txn.writes, txn.runtime.store, match.id)
    message = Message(MATCH_REMOVED, {"reason": reason, "status": match.table.status})
    owed = [
        (each, message) for each in subscribed if reason != "archived" and each.wants(MATCH_REMOVED)
    ]
    add(txn, owed)
    has_earlier = subscribed and reason != "deleted" and match.touched > txn.now - DELIVERY_MS
    if owed or has_earlier:
        remnants.keep(txn.writes, match, txn.now)


def about_a_turn(kind: str, match: AnyMatch, seat: int, asked: OpenQuestion) -> Message:
    data = {"version": match.table.version, "seat": seat, "wanted": asked.wanted}
    data["deadline"] = times.shown_if_any(asked.due)
    return Message(kind, data, match.table.seats[seat].guest)


def _events(txn: Transaction) -> Iterator[Message]:
    for number, entry in enumerate(txn.entries, txn.table.version - len(txn.entries) + 1):
        event = ENTRY.unpack(ENTRY.pack(entry)).shown(number, None)
        yield Message(event["type"], {"event": event})


def _invitations(txn: Transaction) -> Iterator[Message]:
    for seat in indexes.new_invitations(txn.before, txn.match):
        data = {"version": txn.table.version, "seat": seat}
        yield Message(INVITED, data, txn.table.seats[seat].guest)


def _turns(txn: Transaction) -> Iterator[Message]:
    awaited = indexes.turns(txn.before) if txn.before else {}
    for seat, asked in indexes.new_turns(txn.before, txn.match).items():
        message = about_a_turn(YOUR_TURN, txn.match, seat, asked)
        yield message._replace(continues_a_run=seat in awaited)


def _rulings(txn: Transaction) -> Iterator[Message]:
    table, earlier = txn.table, txn.before.table.referrals if txn.before else ()
    for referral in table.referrals:
        if referral.umpire == "app" and referral not in earlier:
            due = next(each.due for each in table.questions if each.name == referral.question)
            data = {"version": table.version, "vote": referral.question, "entry": referral.entry}
            yield Message(RULING_WANTED, data | {"deadline": times.shown_if_any(due)})

"""Sending, reading, deleting and reporting messages."""

import time
from collections.abc import Iterator
from typing import Any

from service import metrics, times
from service.auth import rate_limits
from service.chat import repository
from service.chat.repository import Entry
from service.chat.schemas import MAX_MESSAGES_A_PAGE, ChatMessage, ChatPage, RemovedMessages
from service.errors import Refusal, invalid
from service.matches import following, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine.record import AnyMatch
from service.matches.names import shows_something
from service.matches.transaction import Transaction
from service.players import notices
from service.players.notices import PlayerEvent
from service.runtime import Runtime
from service.storage.store import Store
from service.storage.tasks import Removal
from service.webhooks import deliveries
from service.webhooks.messages import MESSAGE_REPORTED

MAX_MESSAGES_A_MINUTE, MAX_MESSAGES_A_SEAT = 20, 500


def check_may_read(match: AnyMatch, viewer: Viewer) -> None:
    if viewer.guest is None and not viewer.owner:
        raise Refusal("forbidden", "Chat is for the match's seats and its app.")
    if not match.terms.chat:
        raise Refusal("chat_off", 'This match was not created with `"chat": true`.')


def send(request: MatchRequest, text: str) -> ChatMessage:
    store, match_id = request.runtime.store, request.match_id
    once, counted = f"once:{request.key.secret('message').hex()[:16]}", False
    if not shows_something(text):
        raise invalid("text", "Must show something, and not only invisible characters.")

    def decide(txn: Transaction, viewer: Viewer) -> None:
        nonlocal counted
        check_may_read(txn.match, viewer)
        last = repository.number(store, match_id, "last")
        if repository.number(store, match_id, once):
            return
        assert viewer.guest is not None
        sent = repository.number(store, match_id, f"sent:{viewer.guest}")
        _check_may_send(txn, viewer.guest, text, sent)
        if not counted:
            counter, counted = f"chat:{match_id}:{viewer.guest}", True
            rate_limits.check(store, counter, MAX_MESSAGES_A_MINUTE, "messages")
            metrics.CHAT.labels("sent").inc()
        repository.append(txn, entry := Entry(last + 1, txn.time, viewer.guest, text))
        repository.set_number(txn, once, entry.id)
        repository.set_number(txn, f"sent:{viewer.guest}", sent + 1)
        _tell_players(txn, entry)

    snapshot = transaction.update(request, decide)
    assert snapshot.seat is not None
    message_id = repository.number(store, match_id, once)
    stored = repository.find(store, match_id, message_id)
    return ChatMessage(message_id, snapshot.seat, text, times.shown((stored or snapshot).at))


def _check_may_send(txn: Transaction, guest: int, text: str, sent: int) -> None:
    if txn.expired:
        raise Refusal("match_over", "This match is in the archive, which keeps no chat.")
    if txn.match.guests[guest].name is None:
        raise Refusal("forbidden", "This seat's player has been erased.")
    if (allowed := repository.phrases(txn.runtime.store, txn.match.app)) and text not in allowed:
        raise invalid("text", "This app allows only the `phrases` that `GET …/messages` lists.")
    if sent >= MAX_MESSAGES_A_SEAT:
        raise Refusal("limit_reached", f"A seat may send {MAX_MESSAGES_A_SEAT} messages a match.")


def _tell_players(txn: Transaction, entry: Entry) -> None:
    match = txn.match
    for number, guest in () if entry.guest in match.terms.hidden_guests else match.guests.items():
        if guest.player_id and number != entry.guest:
            about = match.id, match.game, match.table.seat_of(number)
            notice = PlayerEvent(txn.now, "chat", *about, message_id=entry.id)
            notices.add(txn.writes, txn.runtime.store, match.app, guest.player_id, notice)


def _shown(snapshot: Snapshot, entry: Entry) -> ChatMessage | None:
    """A hidden seat's messages are for itself and the app."""
    match, viewer, _ = snapshot
    is_privileged = viewer.guest == entry.guest or (viewer.sees_as_app and viewer.guest is None)
    seat = match.table.seat_of(entry.guest)
    if seat is None or (entry.guest in match.terms.hidden_guests and not is_privileged):
        return None
    return ChatMessage(entry.id, seat, entry.text, times.shown(entry.at))


def page(store: Store, snapshot: Snapshot, after: int, limit: int) -> ChatPage:
    match = snapshot.match
    last = repository.number(store, match.id, "last")
    messages: list[ChatMessage] = []
    removed: list[int] = []
    for entry in repository.entries(store, match.id, after, last):
        if entry.guest is not None and entry.guest not in match.guests:
            last = entry.id - 1  # Its author has joined since the match was read.
            break
        removed += (each for each in entry.removes if each <= after)
        messages += filter(None, [_shown(snapshot, entry)])
        if len(messages) == limit:
            last = entry.id
            break
    return ChatPage(messages, removed, max(last, after), repository.phrases(store, match.app))


def wait(
    request: MatchRequest, first: Snapshot, after: int, limit: int, seconds: float
) -> ChatPage:
    """Return a page once there is news for this reader, or an empty one when the time is up."""
    runtime, watcher = request.runtime, following.Watcher(request, first)
    give_up = time.monotonic() + seconds
    with watcher.subscribed(repository.channel(runtime.store, request.match_id)) as subscriber:
        while True:
            found, left = (
                page(runtime.store, watcher.load(), after, limit),
                give_up - time.monotonic(),
            )
            if found.messages or found.removed or left <= 0 or runtime.stopping.is_set():
                return found
            subscriber.wait(left)


class InAStream:
    """The chat's part in a match's stream."""

    def __init__(self, store: Store, snapshot: Snapshot, after: int) -> None:
        check_may_read(snapshot.match, snapshot.viewer)
        self._store, self._after = store, after
        self.channel = repository.channel(store, snapshot.match.id)

    def news(self, snapshot: Snapshot) -> Iterator[tuple[str, object]]:
        while True:
            found = page(self._store, snapshot, self._after, MAX_MESSAGES_A_PAGE)
            self._after = found.next_after
            yield from (("chat", each) for each in found.messages)
            if found.removed:
                yield "chat_removed", RemovedMessages(found.removed)
            if len(found.messages) < MAX_MESSAGES_A_PAGE:
                return


def delete(request: MatchRequest, message_id: int) -> None:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        store = request.runtime.store
        last = repository.number(store, request.match_id, "last")
        _find(store, Snapshot(txn.match, Viewer(owner=True), txn.time), message_id)
        repository.append(txn, Entry(last + 1, txn.time, removes=(message_id,)))

    transaction.update(request, decide)
    metrics.CHAT.labels("deleted").inc()


def report(request: MatchRequest, message_id: int, reason: str) -> None:
    """Tell the app of a message, once for each seat that reports it."""

    def decide(txn: Transaction, viewer: Viewer) -> None:
        store, snapshot = request.runtime.store, Snapshot(txn.match, viewer, txn.time)
        message, once = _find(store, snapshot, message_id), f"once:{viewer.guest}:{message_id}"
        if not repository.number(store, request.match_id, once):
            repository.require_still_last(txn, repository.number(store, request.match_id, "last"))
            repository.set_number(txn, once, 1)
            data = {"message_id": message_id, "seat": message.seat, "reported_by": snapshot.seat}
            told = deliveries.Message(MESSAGE_REPORTED, data | {"reason": reason})
            hooks = deliveries.subscriptions(txn)
            deliveries.add(txn, ((each, told) for each in hooks if each.wants(told.type)))

    transaction.update(request, decide)
    metrics.CHAT.labels("reported").inc()


def _find(store: Store, snapshot: Snapshot, message_id: int) -> ChatMessage:
    check_may_read(snapshot.match, snapshot.viewer)
    entry = repository.find(store, snapshot.match.id, message_id)
    if message := entry and _shown(snapshot, entry):
        return message
    raise Refusal("not_found", "There is no such message. It may have been deleted.")


def on_commit(txn: Transaction) -> None:
    """Remove the messages of whoever is erased, or leaves their seat and so could not be."""
    if not (txn.match.terms.chat and txn.before):
        return
    named = {number for number, guest in txn.match.guests.items() if guest.name}
    if gone := {number for number, guest in txn.before.guests.items() if guest.name} - named:
        store, match_id = txn.runtime.store, txn.match.id
        last = repository.number(store, match_id, "last")
        found = tuple(e.id for e in repository.entries(store, match_id, 0, last) if e.guest in gone)
        if found:
            repository.append(txn, Entry(last + 1, txn.time, removes=found))
        elif last or not txn.expired:
            repository.require_still_last(txn, last)


def on_remove(txn: Transaction, reason: Removal) -> None:
    if txn.match.terms.chat:
        repository.remove_all(txn)


def on_send(runtime: Runtime, message: str, data: dict[str, Any]) -> dict[str, Any]:
    if message != MESSAGE_REPORTED:
        return {}
    entry = repository.find(runtime.store, data["match_id"], data["message_id"])
    return {"text": entry and entry.text}

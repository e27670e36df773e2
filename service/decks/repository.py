"""An app's decks in Redis. Matches share a large one, which is kept for as long as any holds it."""

from functools import lru_cache
from typing import NamedTuple

from service.decks.reading import DECK
from service.games.decks.deck import Deck
from service.pacing import in_a_thread
from service.runtime import Runtime
from service.storage import health, keys
from service.storage.collections import AppCollection
from service.storage.commit import Commit
from service.storage.store import Script, Store, command
from service.storage.tasks import Task

MAX_DECKS = 1000
DECKS = AppCollection("decks", MAX_DECKS)

SWEEP_MS = 10 * 60 * 1000
GRACE_MS = 30 * 1000
"""How long a hold stands though its match does not exist, since it is taken before the commit."""

_LARGEST_COPY = 8 * 1024
_HOLD, _RELEASE = Script(__file__, "hold.lua"), Script(__file__, "release.lua")


class StoredDeck(NamedTuple):
    whole: Deck
    cards: Deck
    """Without the answers."""
    has_bank: bool
    copy: bytes | None
    """Packed, for a match to keep. Empty if it is built in, and None if it is too large."""

    @property
    def bank(self) -> bytes:
        """What a match must keep for its bots."""
        return (self.has_bank and self.copy) or b""


class NoSuchDeck(Exception):
    pass


@lru_cache(8)
def load(store: Store, deck_id: str) -> StoredDeck:
    """Return a deck, even one that only matches still hold. A deck never changes."""
    if not (body := DECKS.body(store, app_of(deck_id), deck_id)):
        raise NoSuchDeck

    def unpack() -> StoredDeck:
        deck, copy = DECK.unpack(body), body if len(body) <= _LARGEST_COPY else None
        return StoredDeck(deck, deck.without_answers(), deck.has_bank, copy)

    return in_a_thread(unpack)


def app_of(deck_id: str) -> str:
    return deck_id.partition("-")[0]


def hold(runtime: Runtime, deck_id: str, holder_key: str, now: int) -> None:
    """Keep a deck for as long as another key exists. Raises NoSuchDeck."""
    sweep_by(runtime, deck_id, now + SWEEP_MS)
    if not runtime.store.write(_HOLD(DECKS.keys(app_of(deck_id), deck_id), holder_key, now)):
        raise NoSuchDeck


def sweep_by(runtime: Runtime, deck_id: str, at: int) -> None:
    task = Task("deck_sweep", deck_id, keys.shard_for(deck_id))
    commit = Commit(task.shard)
    commit.even_when_full = True
    commit.add("ZADD", task.key, "LT", at, task.name)
    runtime.commit(commit)


def sweep(runtime: Runtime, task: Task) -> int | None:
    """Drop the holds of matches that are gone, and then a deleted deck that has none left."""
    store, deck_id = runtime.store, task.subject
    deck_keys, now = DECKS.keys(app_of(deck_id), deck_id), health.now(store)
    start = 0
    while True:
        page = command("ZRANGEBYSCORE", deck_keys[2], 0, now - GRACE_MS, "LIMIT", start, 1000)
        holders = [each.decode() for each in store.execute(page)]
        exist = store.execute_many([command("EXISTS", each) for each in holders])
        gone = [each for each, there in zip(holders, exist, strict=True) if not there]
        held, listed = store.write(_RELEASE(deck_keys, deck_id, *gone))
        if not holders:
            return now + (SWEEP_MS if listed else GRACE_MS) if held else None
        start += len(holders) - len(gone)

"""The decks that an app can play: the built-in ones, and its own."""

import re
from contextlib import suppress
from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from service.auth import credentials
from service.auth.callers import Caller
from service.auth.idempotency import IdempotencyKey, run_once
from service.decks import reading, repository
from service.decks.repository import DECKS, NoSuchDeck, StoredDeck
from service.errors import Refusal
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Card, Deck, Faces
from service.games.shapes import Shape
from service.runtime import Runtime
from service.storage.formats import Codec
from service.storage.store import Store

_ID = re.compile(r"([a-z2-7]{4,12})-[a-z2-7]{20}")


class DeckSummary(Shape, frozen=True, omit_defaults=True):
    """A deck that can be played. Give its `id` as a match's `deck` option."""

    id: str
    name: str
    language: str
    letters: str
    card_count: int
    has_bank: Annotated[bool, Meta(description="Whether it has answers of its own, for bots.")]
    built_in: bool
    faces: Faces = ()


class UploadedDeck(DeckSummary, frozen=True, kw_only=True):
    """A deck that has been accepted."""

    notices: Annotated[
        tuple[str, ...], Meta(description="Whatever was skipped, dealt again or guessed.")
    ]


class WholeDeck(Shape, frozen=True, omit_defaults=True):
    """A deck with its cards. It can be uploaded again as it stands."""

    id: str
    name: str
    language: str
    letters: str
    cards: tuple[Card, ...]
    faces: Faces = ()


_SUMMARY = Codec(DeckSummary)


def upload(
    store: Store, app: str, key: IdempotencyKey, data: bytes, **given: str | None
) -> UploadedDeck:
    deck = reading.read(app, data, given)
    if isinstance(deck, reading.Unreadable):
        raise Refusal("invalid_request", deck.detail, deck.errors)
    deck_id = f"{app}-{credentials.base32(key.secret('deck'), 20)}"
    facts = deck.name, deck.language, deck.letters, deck.card_count, deck.has_bank
    summary = DeckSummary(deck_id, *facts, built_in=False, faces=deck.faces)

    def save(now: int) -> None:
        if not DECKS.add(store, app, deck_id, _SUMMARY.pack(summary), deck.packed):
            raise Refusal("limit_reached", f"An app may keep {DECKS.limit:,} decks. Delete one.")

    run_once(store, key, save)
    return UploadedDeck(**asdict(summary), notices=deck.notices)


def listed(store: Store, caller: Caller) -> list[DeckSummary]:
    app = caller.acting_app
    stored = DECKS.summaries(store, app) if caller.acts_as(app) else []
    own = sorted(map(_SUMMARY.unpack, stored), key=lambda d: d.name)
    return [*(_built_in_summary(*each) for each in built_in_decks().items()), *own]


def read_back(store: Store, caller: Caller, deck_id: str) -> WholeDeck:
    app = caller.acting_app if caller.app or caller.player else repository.app_of(deck_id)
    if (deck := find(store, app, deck_id)) is None:
        raise _no_such_deck()
    own = deck_id not in built_in_decks() and caller.acts_as(app)
    return WholeDeck(deck_id, **asdict(deck.whole if own else deck.cards))


def delete(runtime: Runtime, app: str, key: IdempotencyKey, deck_id: str) -> None:
    def remove(now: int) -> None:
        if not (_belongs(deck_id, app) and DECKS.remove(runtime.store, app, deck_id)):
            raise _no_such_deck()
        repository.sweep_by(runtime, deck_id, now)

    if deck_id in built_in_decks():
        raise Refusal("forbidden", "A built-in deck cannot be deleted.")
    run_once(runtime.store, key, remove)


def find(store: Store, app: str, deck_id: str) -> StoredDeck | None:
    """Return a deck that the app can play."""
    if deck_id in built_in_decks():
        return _built_in(deck_id)
    if _belongs(deck_id, app) and DECKS.summary(store, app, deck_id):
        with suppress(NoSuchDeck):
            return repository.load(store, deck_id)
    return None


@cache
def _built_in(deck_id: str) -> StoredDeck:
    deck = built_in_decks()[deck_id]
    return StoredDeck(deck, deck.without_answers(), has_bank=True, copy=b"")


def _belongs(deck_id: str, app: str) -> bool:
    found = _ID.fullmatch(deck_id)
    return bool(found and found[1] == app)


def _built_in_summary(deck_id: str, deck: Deck) -> DeckSummary:
    facts = deck.name, deck.language, deck.letters, len(deck.cards), deck.has_bank
    return DeckSummary(deck_id, *facts, built_in=True, faces=deck.faces)


def _no_such_deck() -> Refusal:
    return Refusal("not_found", "There is no such deck. `GET /v1/decks` lists yours.")

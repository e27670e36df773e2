"""The decks that an app can play: the built-in ones, and its own."""

import re
from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from service.apps import credentials
from service.apps.callers import Caller, admit, admitted_app, is_app
from service.apps.idempotency import Attempt, once
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Card, Deck
from service.games.decks.reader import BadDeck, read_deck
from service.games.shapes import Shape
from service.parlour import Parlour
from service.refusals import Refusal
from service.store import formats
from service.store.store import Store

MAX_DECKS = 1000
_ID = re.compile(r"([a-z2-7]{4,12})-[a-z2-7]{20}")


class DeckSummary(Shape, frozen=True):
    """A deck that can be played. Give its `id` as a match's `deck` option."""

    id: str
    name: str
    language: str
    letters: str
    card_count: int
    has_bank: Annotated[bool, Meta(description="Whether bots can play it.")]
    built_in: bool


class UploadedDeck(DeckSummary, frozen=True):
    """A deck that has been accepted."""

    notices: Annotated[
        tuple[str, ...], Meta(description="Whatever was skipped or assumed in reading the file.")
    ]


class WholeDeck(Shape, frozen=True):
    """A deck with its cards. It can be uploaded again as it stands."""

    id: str
    name: str
    language: str
    letters: str
    cards: tuple[Card, ...]


def upload(
    parlour: Parlour, app: str, attempt: Attempt, data: bytes, **given: str | None
) -> UploadedDeck:
    try:
        deck, notices = read_deck(data, **given)
    except BadDeck as bad:
        raise Refusal("invalid_request", str(bad), bad.errors) from None
    summary = _summary(f"{app}-{credentials.spelt(attempt.secret('deck'), 20)}", deck)

    def shelve(now: int) -> None:
        body = formats.compress(deck)
        if not parlour.store.decks.add(app, summary.id, formats.pack(summary), body, MAX_DECKS):
            raise Refusal("limit_reached", f"An app may keep {MAX_DECKS:,} decks. Delete one.")

    once(parlour.store, attempt, shelve)
    return UploadedDeck(**asdict(summary), notices=notices)


def listed(parlour: Parlour, caller: Caller) -> list[DeckSummary]:
    admit(parlour, caller)
    app = caller.app or credentials.OPEN_APP
    stored = parlour.store.decks.summaries(app) if is_app(parlour, caller, app) else []
    own = sorted((formats.unpack(each, DeckSummary) for each in stored), key=lambda d: d.name)
    return [*(_summary(*each) for each in built_in_decks().items()), *own]


def read_back(parlour: Parlour, caller: Caller, deck_id: str) -> WholeDeck:
    admit(parlour, caller)
    app = caller.app or deck_id.partition("-")[0]
    deck = find(parlour.store, app, deck_id)
    if deck is None:
        raise _no_such_deck()
    if deck_id in built_in_decks() or not is_app(parlour, caller, app):
        deck = deck.without_answers()
    return WholeDeck(deck_id, **asdict(deck))


def delete(parlour: Parlour, caller: Caller, deck_id: str) -> None:
    app = admitted_app(parlour, caller, open_mode_will_do=True)
    if deck_id in built_in_decks():
        raise Refusal("forbidden", "A built-in deck cannot be deleted.")
    if not (_belongs(deck_id, app) and parlour.store.decks.remove(app, deck_id)):
        raise _no_such_deck()


def find(store: Store, app: str, deck_id: str) -> Deck | None:
    if deck_id in built_in_decks():
        return built_in_decks()[deck_id]
    body = store.decks.body(app, deck_id) if _belongs(deck_id, app) else None
    return formats.decompress(body, Deck) if body else None


@cache
def built_in_cards(deck_id: str) -> Deck:
    return built_in_decks()[deck_id].without_answers()


def _belongs(deck_id: str, app: str) -> bool:
    found = _ID.fullmatch(deck_id)
    return bool(found and found[1] == app)


def _summary(deck_id: str, deck: Deck) -> DeckSummary:
    built_in = deck_id in built_in_decks()
    return DeckSummary(
        deck_id, deck.name, deck.language, deck.letters, len(deck.cards), deck.has_bank, built_in
    )


def _no_such_deck() -> Refusal:
    return Refusal("not_found", "There is no such deck. `GET /v1/decks` lists yours.")

"""Creating a match."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from service.auth import credentials
from service.auth.callers import Caller
from service.auth.idempotency import IdempotencyKey, Receipt
from service.decks import service as decks
from service.decks.repository import NoSuchDeck, StoredDeck, hold
from service.errors import invalid
from service.games.contract import AnyGame, AnySetup, BadSetup, Setup
from service.matches import history, join_codes, orders, quota, repository, transaction
from service.matches.access import Snapshot, Viewer
from service.matches.engine.record import (
    NO_TERMS,
    AnyMatch,
    AnyOrigin,
    Guest,
    MatchRecord,
    Origin,
    Seat,
    Table,
)
from service.matches.engine.referee import Referee
from service.matches.engine.seating import with_seats
from service.matches.orders import Order
from service.matches.repository import Loaded
from service.matches.transaction import Conflict, Transaction
from service.pacing import paced
from service.runtime import Runtime
from service.storage import keys

_NO_SUCH_DECK = "There is no such deck. `GET /v1/decks` lists yours."


def create(
    runtime: Runtime, caller: Caller, key: IdempotencyKey, order: Order
) -> tuple[Snapshot, list[str | None]]:
    """Create a match, once however often it is asked for. Returns it, and its seats' tokens."""
    with quota.guarded(runtime, caller.acting_app) as check_quota:
        return _create(runtime, caller, key, order, check_quota)


def _create(
    runtime: Runtime,
    caller: Caller,
    key: IdempotencyKey,
    asked: Order,
    check_quota: Callable[[], None],
) -> tuple[Snapshot, list[str | None]]:
    app, own = caller.acting_app, orders.own_seat(caller, asked)
    viewer, name = Viewer(own, owner=caller.app is not None), key.name or secrets.token_hex(8)

    def shown(tokens: list[str | None]) -> list[str | None]:
        return [token if own in (None, seat) else None for seat, token in enumerate(tokens)]

    while True:
        loaded = repository.load_for_creation(runtime.store, name, app)
        if loaded.receipt:
            first = key.read_receipt(loaded.receipt)
            match = transaction.current(runtime, first.match or "", even_if_archived=True)
            match = history.as_of(runtime, match, first.version)
            return Snapshot(match, viewer, match.created), shown(_tokens(key, match.id, asked))
        order = orders.as_allowed(runtime, caller, asked)
        match_id = keys.new_id(loaded.now, keys.shard_for(name), order.terms.keep)
        tokens = _tokens(key, match_id, order)
        guests = {
            number: orders.new_guest(runtime, app, seat.name, seat.player_id, token)
            for number, (seat, token) in enumerate(zip(order.seats, tokens, strict=True))
            if token and seat.name
        }
        check_quota()
        seats = tuple(each.as_seat(number) for number, each in enumerate(order.seats))
        setup: AnySetup = Setup(order.game.for_new_match(order.options), 0, (), order.sandbox)
        origin, bank = new_origin(runtime, app, order.game, setup, seats)
        try:
            txn = open_match(runtime, loaded, match_id, app, order.game, origin, guests)
        except BadSetup as bad:
            raise invalid(bad.field, str(bad)) from None
        named = {n: each.name for n, each in enumerate(order.seats) if each.bot and each.name}
        terms = replace(order.terms, bot_names=named)
        terms = NO_TERMS if terms == NO_TERMS else terms  # The default itself is not stored.
        txn.match = replace(txn.match, private=order.private, listed=order.listed, terms=terms)
        insert(txn, origin, bank)
        if key.name:
            txn.match = replace(txn.match, receipt=key.name)
            receipt = Receipt(key.fingerprint, loaded.now, txn.table.version, match=match_id)
            repository.save_receipt(txn.writes, match_id, key.name, receipt)
        # There is a conflict only if the same request got in first, or the join code is in use.
        with suppress(Conflict):
            txn.commit()
            return Snapshot(txn.match, viewer, loaded.now), shown(tokens)


def open_match(
    runtime: Runtime,
    loaded: Loaded,
    match_id: str,
    app: str,
    game: AnyGame,
    origin: AnyOrigin,
    guests: dict[int, Guest],
) -> Transaction:
    """Return the transaction of a new match, ready for `insert`. Raises BadSetup."""
    sandbox, now = origin.setup.sandbox, loaded.now
    seeded = sandbox is not None and sandbox.seed is not None
    match: AnyMatch = MatchRecord(
        id=match_id,
        app=app,
        game=game.id,
        created=now,
        touched=now,
        seed=sandbox.seed if sandbox and seeded else secrets.token_hex(32),
        guests=guests,
        table=Table(0, now, "waiting", origin.setup.options, origin.seats),
        ticket_key=secrets.token_bytes(16),
        clock=sandbox.clock if sandbox else None,
        seeded=seeded,
    )
    txn = Transaction(runtime, loaded, match)
    txn.log(Referee(game, match.seed, lambda: origin).open(now), None)
    return txn


def insert(txn: Transaction, origin: AnyOrigin, bank: bytes) -> None:
    """Add to a new match's commit its origin and, if it can be joined, a code."""
    if origin.shared_deck:
        hold_deck(txn, origin.shared_deck)
    if txn.match.takes_joins:
        txn.match = replace(txn.match, code=join_codes.new(keys.shard_of(txn.match.id)))
    repository.insert(txn.writes, txn.match, origin, bank)


def find_deck(runtime: Runtime, app: str, deck_id: str) -> StoredDeck:
    if (deck := decks.find(runtime.store, app, deck_id)) is None:
        raise invalid("options.deck", _NO_SUCH_DECK)
    return deck


def bots_can_play(game: AnyGame, deck: StoredDeck) -> bool:
    """Return whether a deck has answers, or a category that borrows some."""
    texts = (category.text for card in deck.cards.cards for category in card)
    language = deck.cards.primary_language
    return deck.has_bank or any(game.has_answers_to(text, language) for text in paced(texts))


def hold_deck(txn: Transaction, deck_id: str) -> None:
    """Keep a shared deck for as long as the match."""
    try:
        hold(txn.runtime, deck_id, repository.match_key(txn.match.id), txn.now)
    except NoSuchDeck:
        raise invalid("options.deck", _NO_SUCH_DECK) from None


def new_origin(
    runtime: Runtime, app: str, game: AnyGame, setup: AnySetup, seats: tuple[Seat, ...]
) -> tuple[AnyOrigin, bytes]:
    """Return an origin with the deck that its options name, and its bank if a bot may need one."""
    setup = with_seats(setup, seats)
    if (deck_id := game.deck_id(setup.options)) is None:
        return Origin(setup, seats), b""
    deck = find_deck(runtime, app, deck_id)
    needs_no_bot = all(seat.guest is not None and not seat.invited for seat in seats)
    setup = replace(setup, deck=deck.cards, has_bank=bots_can_play(game, deck))
    origin = Origin(setup, seats, deck_id if deck.copy is None else None)
    return origin, b"" if needs_no_bot and not game.needs_bank(setup.options) else deck.bank


def _tokens(key: IdempotencyKey, match_id: str, order: Order) -> list[str | None]:
    return [
        credentials.seat_token(key.secret(f"{match_id} {number}")) if seat.is_a_person else None
        for number, seat in enumerate(order.seats)
    ]

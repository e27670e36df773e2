"""Creating a match."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from service.apps import callers, credentials, decks
from service.apps.callers import Caller
from service.apps.idempotency import Attempt, Receipt
from service.games.contract import AnyGame, BadSetup, Setup
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Deck
from service.games.shapes import Input, Level, Sandbox
from service.matches import committing, history, join_codes
from service.matches.access import Viewer
from service.matches.changing import current
from service.matches.draft import Draft
from service.matches.host import Host
from service.matches.record import AnyMatch, AnyOrigin, Guest, Match, Origin, Seat, Table
from service.matches.seating import with_seats
from service.matches.visits import Glimpse
from service.parlour import Parlour
from service.refusals import invalid
from service.store import formats, keys
from service.store.matches import Loaded


class AskedSeat(NamedTuple):
    name: str | None = None
    player_id: str | None = None
    bot: Level | None = None


class Order(NamedTuple):
    game: AnyGame
    seats: list[AskedSeat]
    options: Input
    sandbox: Sandbox | None
    private: bool
    listed: bool


def create(
    parlour: Parlour, caller: Caller, attempt: Attempt, order: Order
) -> tuple[Glimpse, list[str | None]]:
    """The new match, and its seats' tokens."""
    app = callers.app_of(parlour, caller, open_mode_will_do=True)
    viewer, name = Viewer(owner=caller.app is not None), attempt.name or secrets.token_hex(8)
    admission = callers.admission_of(parlour, caller)
    while True:
        loaded = parlour.store.matches.prepare(name, app, admission)
        callers.heed(parlour, caller, loaded.admission)
        if loaded.receipt:
            match = _as_created(parlour, attempt.receipt_in(loaded.receipt))
            return Glimpse(match, viewer, match.created), _tokens(attempt, match.id, order)
        match_id = keys.new_id(loaded.now, keys.shard_for(name))
        tokens = _tokens(attempt, match_id, order)
        draft = _draft(parlour, loaded, app, match_id, order, tokens)
        if attempt.name:
            _keep_receipt(draft, attempt)
        # This fails only if the same request got in first, or the join code is in use.
        if committing.commit(draft):
            return Glimpse(draft.match, viewer, loaded.now), tokens


def found(
    parlour: Parlour,
    loaded: Loaded,
    match_id: str,
    app: str,
    game: AnyGame,
    origin: AnyOrigin,
    guests: dict[int, Guest],
    bank: bytes,
) -> Draft:
    """The draft of a new match. Raises BadSetup."""
    sandbox, now = origin.setup.sandbox, loaded.now
    seeded = sandbox is not None and sandbox.seed is not None
    match: AnyMatch = Match(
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
    draft = Draft(parlour, match, loaded)
    draft.take(Host(game, match.seed, lambda: origin).open(now), None)
    packed = formats.compress(origin)
    draft.extras.append(lambda commit: commit.found(match_id, app, game.id, packed, bank))
    return draft


def _draft(
    parlour: Parlour,
    loaded: Loaded,
    app: str,
    match_id: str,
    order: Order,
    tokens: list[str | None],
) -> Draft:
    guests = {
        number: Guest(asked.name, asked.player_id, credentials.digest(token))
        for number, (asked, token) in enumerate(zip(order.seats, tokens, strict=True))
        if token
    }
    seats = tuple(Seat(n if n in guests else None, each.bot) for n, each in enumerate(order.seats))
    cards, has_bank, bank = _deck(parlour, app, order, all_people=len(guests) == len(seats))
    setup = with_seats(Setup(order.options, 0, (), order.sandbox, cards, has_bank), seats)
    try:
        draft = found(
            parlour, loaded, match_id, app, order.game, Origin(setup, seats), guests, bank
        )
    except BadSetup as bad:
        raise invalid(bad.field, str(bad)) from None
    draft.match = replace(draft.match, private=order.private, listed=order.listed)
    if draft.table.status == "waiting":
        code = join_codes.new(match_id[-1])
        draft.match = replace(draft.match, code=code)
        draft.extras.append(lambda commit: commit.claim_code(code))
    return draft


def _deck(
    parlour: Parlour, app: str, order: Order, all_people: bool
) -> tuple[Deck | None, bool, bytes]:
    """The match's own copy of its cards; and of their answers, if a bot may ever need them."""
    deck_id = order.game.deck_id(order.options)
    if deck_id is None:
        return None, False, b""
    if deck_id in built_in_decks():
        return decks.built_in_cards(deck_id), True, b""
    deck = decks.find(parlour.store, app, deck_id)
    if deck is None:
        raise invalid("options.deck", "There is no such deck. `GET /v1/decks` lists yours.")
    wanted = deck.has_bank and not all_people
    return deck.without_answers(), deck.has_bank, formats.compress(deck) if wanted else b""


def _tokens(attempt: Attempt, match_id: str, order: Order) -> list[str | None]:
    return [
        credentials.seat_token(attempt.secret(f"{match_id} {number}")) if seat.name else None
        for number, seat in enumerate(order.seats)
    ]


def _keep_receipt(draft: Draft, attempt: Attempt) -> None:
    draft.match = match = replace(draft.match, receipt=attempt.name)
    receipt = Receipt(attempt.fingerprint, match.created, match.table.version, match=match.id)
    draft.extras.append(lambda commit: commit.keep_receipt(attempt.name, formats.pack(receipt)))


def _as_created(parlour: Parlour, receipt: Receipt) -> AnyMatch:
    assert receipt.match
    match = current(parlour, receipt.match)
    return history.as_of(parlour.store, match, receipt.version)

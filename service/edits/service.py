"""Editing a match and its seats. An edit that changes nothing logs nothing."""

from typing import Any

import msgspec
from msgspec.structs import replace

from service.decoding import changed
from service.errors import Refusal
from service.matches import access, creation, repository, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.engine.record import LaterDeck
from service.matches.engine.seating import check_waiting
from service.matches.rated import rated_options
from service.matches.transaction import Transaction

MAX_LATER_DECKS = 5


def edit_match(request: MatchRequest, metadata: dict[str, str] | None, options: object) -> Snapshot:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        if metadata is not None:
            _check_is_app(viewer, "metadata")
            if metadata != txn.match.terms.metadata:
                txn.edit(commands.SetMetadata(), viewer)
                _set_terms(txn, metadata=metadata)
        if options is not None:
            _change_options(txn, viewer, options)

    return transaction.update(request, decide)


def edit_seat(request: MatchRequest, seat: int, name: str | None, hidden: bool | None) -> Snapshot:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        if access.seat_at(txn.match, seat).open:
            raise Refusal("forbidden", f"Seat {seat} is open. Name a person's or a bot's.")
        if name is not None:
            _rename(txn, viewer, seat, name)
        if hidden is not None:
            _hide(txn, viewer, seat, hidden)

    return transaction.update(request, decide)


def _check_is_app(viewer: Viewer, field: str) -> None:
    if not viewer.owner:
        raise Refusal("forbidden", f"Only the app may change `{field}`. Send its key.")


def _set_terms(txn: Transaction, **changes: Any) -> None:
    txn.match = replace(txn.match, terms=replace(txn.match.terms, **changes))


def _change_options(txn: Transaction, viewer: Viewer, changes: object) -> None:
    access.check_in_charge(txn.match, viewer)
    check_waiting(txn.table)
    game, old = txn.match.rules, txn.referee.setup(txn.table).options
    new = changed(old, changes, "options")
    new = rated_options(game, new, changes) if txn.match.terms.rated else new
    if new == old:
        return
    if (deck_id := game.deck_id(new)) and deck_id != game.deck_id(old):
        _take_deck(txn, deck_id)
    txn.edit(commands.SetOptions(msgspec.to_builtins(new), txn.table.seat_of(viewer.guest)), viewer)


def _take_deck(txn: Transaction, deck_id: str) -> None:
    """Add a deck to the origin, where replay will find it, and give the bots its bank."""
    origin, deck = txn.origin(), creation.find_deck(txn.runtime, txn.match.app, deck_id)
    if deck_id not in (*origin.later_decks, txn.match.rules.deck_id(origin.setup.options)):
        if len(origin.later_decks) >= MAX_LATER_DECKS:
            raise Refusal("limit_reached", f"A lobby may try {MAX_LATER_DECKS} other decks.")
        has_bank = creation.bots_can_play(txn.match.rules, deck)
        later = LaterDeck(deck.cards, has_bank, shared=deck.copy is None)
        if later.shared:
            creation.hold_deck(txn, deck_id)
        origin = replace(origin, later_decks=origin.later_decks | {deck_id: later})
    txn.new_origin = origin
    repository.save_origin(txn.writes, txn.match, origin, deck.bank)


def _rename(txn: Transaction, viewer: Viewer, seat: int, name: str) -> None:
    number, guest = txn.table.seats[seat].guest, txn.match.guest_in(seat)
    if viewer.guest is not None and (viewer.guest != number or seat in txn.match.hidden):
        raise Refusal("forbidden", "A seat may rename only itself, and not while it is hidden.")
    if guest and guest.name is None:
        raise Refusal("forbidden", "This seat's player has been erased.")
    names, label = txn.match.terms.bot_names, txn.table.seats[seat].label
    if name == (guest.name if guest else None if label is None else names.get(label)):
        return
    txn.edit(commands.Rename(seat), viewer)
    if guest and number is not None:
        txn.set_guest(number, replace(guest, name=name))
    else:
        _set_terms(txn, bot_names=names | {txn.table.seats[seat].label: name})


def _hide(txn: Transaction, viewer: Viewer, seat: int, hidden: bool) -> None:
    _check_is_app(viewer, "hidden")
    if hidden == (seat in txn.match.hidden):
        return
    guest, terms = txn.table.seats[seat].guest, txn.match.terms
    if hidden and guest is None and txn.table.state is None:
        raise Refusal("forbidden", "A bot's seat can be hidden only once play has begun.")
    txn.edit(commands.Hide(seat, hidden), viewer)
    if guest is not None:
        _set_terms(txn, hidden_guests=terms.hidden_guests ^ {guest})
    elif hidden:
        txn.match = txn.match.with_seat_hidden_so_far(seat)  # A latecomer may have written there.
    else:
        _set_terms(txn, hidden_until={n: at for n, at in terms.hidden_until.items() if n != seat})

"""The same table again, with the next seat going first."""

from msgspec.structs import replace

from service.decks import service as decks
from service.decoding import changed
from service.errors import NoSuchMatch, Refusal, invalid
from service.games.contract import AnySetup, BadSetup
from service.matches import creation, history, quota, repository, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch, AnyOrigin, Origin, Seat
from service.matches.engine.referee import Referee
from service.matches.engine.seating import with_seats
from service.matches.rated import paired_options, rated_options
from service.matches.transaction import Transaction
from service.storage import keys


def rematch(request: MatchRequest, options: object) -> Snapshot:
    """Return the rematch, creating it if the caller is the first to ask, or else accepting it."""
    runtime = request.runtime

    def decide(txn: Transaction, viewer: Viewer) -> None:
        _check_may_ask(txn.match, viewer)
        if txn.table.rematch is None or _offer_has_gone(txn):
            check_quota()
            txn.apply(commands.Rematch(_add_next_match(txn, viewer.guest, options)))
        elif options:
            _check_agrees(
                transaction.current(runtime, txn.table.rematch, even_if_archived=True), options
            )

    with quota.guarded(runtime, transaction.read(request).match.app) as check_quota:
        old = transaction.update(request, decide)
    assert old.match.table.rematch
    present = transaction.current(runtime, old.match.table.rematch, even_if_archived=True)
    new = history.as_of(runtime, present, 1)
    if new.table.status != "waiting" and new.terms.rematch != "all":
        return Snapshot(new, old.viewer, new.created)
    return _accept(request._replace(match_id=new.id, if_match=None), old.viewer, options)


def _check_may_ask(match: AnyMatch, viewer: Viewer) -> None:
    if not match.table.over:
        raise Refusal("match_not_over", "Ask for a rematch once this match has ended.")
    if match.table.state is None:
        raise Refusal("match_not_started", "This match never started. Create a new one.")
    if match.terms.rematch == "off":
        raise Refusal("forbidden", 'This match was created with `"rematch": "off"`.')
    if viewer.guest is not None and match.guests[viewer.guest].name is None:
        raise Refusal("forbidden", "This seat's player has been erased, and cannot play again.")


def _offer_has_gone(txn: Transaction) -> bool:
    """Return whether a rematch by consent has expired or been deleted, so it can be made anew."""
    if txn.match.terms.rematch != "all" or txn.table.rematch is None:
        return False
    try:
        transaction.current(txn.runtime, txn.table.rematch, even_if_archived=True)
    except NoSuchMatch:
        return True
    return False


def _check_agrees(offered: AnyMatch, options: object) -> None:
    if changed(offered.table.options, options, "options") != offered.table.options:
        detail = f"The rematch {offered.id} has other options. Read it, and accept or decline."
        raise Refusal("stale_action", detail)


def _accept(request: MatchRequest, viewer: Viewer, options: object) -> Snapshot:
    """Accept the caller's own invitation. The old match has already said who they are."""

    def decide(txn: Transaction, viewer: Viewer) -> None:
        seat = txn.table.seat_of(viewer.guest)
        if seat is None and viewer.guest is not None:
            raise Refusal("forbidden", "You no longer have a seat in the rematch.")
        if seat is not None and txn.table.seats[seat].invited:
            if options:
                _check_agrees(txn.match, options)
            elif txn.table.asked is not None:
                detail = f"The options of the rematch {txn.match.id} have changed. Read it, and"
                raise Refusal("stale_action", f"{detail} accept with `POST …/seats/{seat}/accept`.")
            txn.apply(commands.Accept(seat))

    return transaction.update(request, decide, lambda *_: viewer)


def _add_next_match(txn: Transaction, asker: int | None, options: object) -> str:
    """Add a new match to the old one's commit, and return its id."""
    old = txn.match
    was_stopped = old.table.abort_reason in ("by_app", "by_host")
    overrides_the_app = asker is not None and (options or was_stopped)
    has_erased = any(guest.name is None for guest in old.guests.values())
    seats = _seats(old, asker, old.terms.rematch == "all" or bool(overrides_the_app) or has_erased)
    origin, bank = _origin(txn, seats, options)
    guests = {seat.guest: old.guests[seat.guest] for seat in seats if seat.guest is not None}
    match_id = keys.new_id(txn.now, keys.shard_of(old.id), old.terms.keep)
    try:
        new = creation.open_match(
            txn.runtime, txn.loaded, match_id, old.app, old.rules, origin, guests
        )
    except BadSetup as bad:
        if options:
            raise invalid(bad.field, str(bad)) from None
        raise Refusal("cannot_start", str(bad)) from None
    given, labels = old.terms.bot_names, (seat.label for seat in old.table.seats)
    names = {number: given[label] for number, label in enumerate(labels) if label in given}
    terms = replace(old.terms, bot_names=names, hidden_until={})
    new.match = replace(new.match, private=old.private, rematch_of=old.id, terms=terms)
    new.match = replace(new.match, players_chose=terms.rated and asker is not None)
    new.writes = txn.writes
    creation.insert(new, origin, bank)
    new.stage()
    return match_id


def _seats(old: AnyMatch, asker: int | None, by_consent: bool) -> tuple[Seat, ...]:
    """Return the same seats. With consent, people are invited, and an erased one's is open."""

    def again(number: int, seat: Seat) -> Seat:
        if seat.guest is None:
            return Seat(bot=seat.bot, label=None if seat.label is None else number)
        if not by_consent or seat.guest == asker:
            return Seat(seat.guest)
        return Seat(seat.guest, invitation="pending") if old.guests[seat.guest].name else Seat()

    return tuple(again(*each) for each in enumerate(old.table.seats))


def _origin(txn: Transaction, seats: tuple[Seat, ...], changes: object) -> tuple[AnyOrigin, bytes]:
    """Return the new match's origin and its bank. It keeps the old one's deck, even if deleted."""
    old, game, store = txn.match, txn.match.rules, txn.runtime.store
    first = txn.origin()
    referee = Referee(game, old.seed, lambda: first)
    options = game.rotate(old.table.options, old.table.state)
    options = options if changes is None else changed(options, changes, "options")
    options = rated_options(game, options, changes) if old.terms.rated else options
    options = paired_options(game, options, changes) if old.terms.paired else options
    setup: AnySetup = replace(referee.setup(old.table), options=game.for_new_match(options))
    if setup.sandbox:
        # What the sandbox scripted was for the first match. Its clock and its repeatability stay.
        seed = f"{old.seed[-900:]} again" if old.seeded else None
        setup = replace(setup, sandbox=game.shapes.sandbox(seed, setup.sandbox.clock))
    deck_id = game.deck_id(options)
    if deck_id is None or deck_id != game.deck_id(old.table.options):
        return creation.new_origin(txn.runtime, old.app, game, setup, seats)
    later, bank = first.later_decks.get(deck_id), repository.bank(store, old.id)
    if not bank and (game.needs_bank(options) or any(s.invited or s.guest is None for s in seats)):
        deck = decks.find(
            store, old.app, deck_id
        )  # The old match had no use for it, or was archived.
        bank = deck.bank if deck else b""
    is_shared = later.shared if later else first.shared_deck is not None
    return Origin(with_seats(setup, seats), seats, deck_id if is_shared else None), bank

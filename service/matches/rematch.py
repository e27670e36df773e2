"""The same table again, with the next seat going first."""

from msgspec.structs import replace

from service.games.contract import BadSetup
from service.matches import access, commands, history
from service.matches.access import Viewer
from service.matches.changing import current
from service.matches.creation import found
from service.matches.draft import Draft
from service.matches.record import Origin
from service.matches.seating import with_seats
from service.matches.visits import Glimpse, Visit
from service.refusals import Refusal
from service.store import keys


def rematch(visit: Visit) -> Glimpse:
    """The new match as it began, whoever asks and however often."""

    def decide(draft: Draft, viewer: Viewer) -> None:
        if not draft.table.over:
            raise Refusal("match_not_over", "Ask for a rematch once this match has ended.")
        if draft.table.state is None:
            raise Refusal("match_not_started", "This match never started. Create a new one.")
        if draft.table.rematch is None:
            draft.sequel = _sequel(draft)
            draft.do(commands.Rematch(draft.sequel.match.id))

    old = visit.change(access.a_seat_or_the_app, decide)
    assert old.match.table.rematch
    new = current(visit.parlour, old.match.table.rematch)
    return Glimpse(history.as_of(visit.parlour.store, new, 1), old.viewer, new.created)


def _sequel(draft: Draft) -> Draft:
    old, store = draft.match, draft.parlour.store
    seats = tuple(replace(seat, resigned=False) for seat in old.table.seats)
    setup = with_seats(history.origin_of(store, old).setup, seats)
    setup = replace(setup, options=old.rules.rotate(old.table.options, old.table.state))
    if setup.sandbox:
        # What the sandbox scripted was for the first match. Its clock and its repeatability stay.
        seed = f"{old.seed[-900:]} again" if old.seeded else None
        setup = replace(setup, sandbox=old.rules.shapes.sandbox(seed, setup.sandbox.clock))
    match_id, bank = keys.new_id(draft.now, old.id[-1]), store.matches.bank(old.id) or b""
    origin = Origin(setup, seats)
    try:
        new = found(
            draft.parlour, draft.loaded, match_id, old.app, old.rules, origin, old.guests, bank
        )
    except BadSetup as bad:
        raise Refusal("cannot_start", str(bad)) from None
    new.match = replace(new.match, private=old.private, rematch_of=old.id)
    return new

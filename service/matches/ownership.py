"""What only a match's app may do."""

from contextlib import suppress

from msgspec.structs import replace

from service.apps import credentials
from service.matches import access, commands, committing
from service.matches.access import Viewer
from service.matches.changing import Conflict, change
from service.matches.draft import Draft
from service.matches.visits import Glimpse, Visit
from service.parlour import Parlour
from service.refusals import NoSuchMatch
from service.store import keys


def abort(visit: Visit) -> Glimpse:
    return visit.change(access.the_app, lambda draft, viewer: draft.do(commands.Abort()))


def delete(visit: Visit) -> None:
    allowed = False

    def decide(draft: Draft) -> None:
        nonlocal allowed
        allowed = access.the_app(draft, visit.caller).owner
        if not committing.remove(visit.parlour, draft.match):
            raise Conflict

    try:
        change(visit.parlour, visit.match_id, decide, visit.caller)
    except NoSuchMatch:
        # A removal that was sent twice finds its own work done.
        if not allowed:
            raise


def reissue(visit: Visit, seat: int) -> tuple[Glimpse, str]:
    """The seat's view, and its new token."""
    token = credentials.seat_token(visit.attempt.secret("token"))

    def decide(draft: Draft, viewer: Viewer) -> Viewer:
        number = access.person_in(draft.match, seat, "seat")
        draft.do(commands.Reissue(seat))
        draft.set_guest(
            number, replace(draft.match.guests[number], token=credentials.digest(token))
        )
        return Viewer(number, owner=True)

    return visit.change(access.the_app, decide), token


def erase_seat(visit: Visit, seat: int) -> None:
    def decide(draft: Draft, viewer: Viewer) -> None:
        _erase(draft, access.person_in(draft.match, seat, "seat"))

    visit.change(access.the_app, decide)


def erase_player(parlour: Parlour, app: str, player_id: str) -> None:
    def decide(draft: Draft) -> None:
        for number, guest in draft.match.guests.items():
            if guest.player_id == player_id:
                _erase(draft, number)

    listing, erased = keys.matches_of_player(app, player_id), set[str]()
    # Each erasure takes its match off the list, and a rematch made meanwhile appears on it.
    while ids := set(parlour.store.listings.newest(listing, None, 100)) - erased:
        for match_id in ids:
            with suppress(NoSuchMatch):
                change(parlour, match_id, decide)
        erased |= ids


def _erase(draft: Draft, number: int) -> None:
    guest, seat = draft.match.guests[number], draft.table.seat_of(number)
    if guest.name is not None and seat is not None:
        draft.do(commands.Erase(seat))
        draft.set_guest(number, replace(guest, name=None, player_id=None))

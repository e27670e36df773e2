"""What a caller is to a match: its app, one of its people, both, or a spectator."""

from collections.abc import Callable
from typing import NamedTuple

from service.apps import callers
from service.apps.callers import Caller
from service.matches import tickets
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.refusals import NoSuchMatch, Refusal, invalid


class Viewer(NamedTuple):
    guest: int | None = None
    owner: bool = False


Need = Callable[[Draft, Caller], Viewer]


def anyone(draft: Draft, caller: Caller) -> Viewer:
    match = draft.match
    if caller.app:
        if caller.app != match.app:
            raise NoSuchMatch
        seat = caller.seat
        return Viewer(None if seat is None else person_in(match, seat, "Parlour-Seat"), owner=True)
    if caller.credential:
        return _by_token(draft, caller)
    if caller.seat is not None:
        raise Refusal("unauthorized", "`Parlour-Seat` takes an app key. Or send the seat's token.")
    if caller.ticket is not None:
        valid, guest = tickets.holder(match, caller.ticket, draft.now)
        if not valid:
            raise Refusal("invalid_token", "This ticket is wrong or has expired. Get another.")
        return Viewer(guest)
    if match.private:
        raise NoSuchMatch
    return Viewer()


def a_seat(draft: Draft, caller: Caller) -> Viewer:
    viewer = a_seat_or_the_app(draft, caller)
    if viewer.guest is None:
        raise Refusal("forbidden", "Say which seat the app acts for, with `Parlour-Seat: N`.")
    return viewer


def a_seat_or_the_app(draft: Draft, caller: Caller) -> Viewer:
    if not caller.credential:
        raise Refusal("unauthorized", "Send your seat's token as `Authorization: Bearer TOKEN`.")
    return anyone(draft, caller)


def the_app(draft: Draft, caller: Caller) -> Viewer:
    if not caller.credential:
        raise Refusal("unauthorized", "Send the app's key as `Authorization: Bearer KEY`.")
    viewer = anyone(draft, caller)
    if not viewer.owner:
        raise Refusal("forbidden", "This takes the key of the match's app, and not a seat token.")
    return viewer


def the_creator(draft: Draft, caller: Caller) -> Viewer:
    """As `the_app`, but open mode will do."""
    if not caller.credential and callers.is_app(draft.parlour, caller, draft.match.app):
        return Viewer()
    return the_app(draft, caller)


def person_in(match: AnyMatch, seat: int, field: str) -> int:
    seats = match.table.seats
    if seat >= len(seats):
        raise invalid(field, f"This match's seats are numbered from 0 to {len(seats) - 1}.")
    guest = seats[seat].guest
    if guest is None:
        raise Refusal("forbidden", f"Seat {seat} is open or a bot's. Name a person's.")
    return guest


def _by_token(draft: Draft, caller: Caller) -> Viewer:
    for number, guest in draft.match.guests.items():
        if guest.token == caller.digest:
            if caller.seat not in (None, draft.table.seat_of(number)):
                raise Refusal("forbidden", "A seat token acts for its own seat alone.")
            return Viewer(number)
    raise callers.turned_away(
        draft.parlour, caller, "This is not a token of this match. Its app can reissue one."
    )

"""What a caller is to a match: its app, one of its people, both, or a spectator."""

from typing import NamedTuple

from service.auth import callers, credentials, key_watch
from service.auth.callers import Caller, Role
from service.auth.idempotency import NO_KEY, IdempotencyKey, Receipt
from service.errors import NoSuchMatch, Refusal, invalid
from service.games.contract import Withheld
from service.matches import tickets
from service.matches.engine.record import AnyMatch, Seat
from service.runtime import Runtime

ENDED_DIGEST = 12
_NOT_OURS = "This is not a token of this match. Check that both are of the same match."
_WHY_ENDED = {
    "reissued": "This token has been replaced by a new one. Use that, or ask the app for another.",
    "left": "This token ended when its holder left the seat.",
    "kicked": "This token ended when its holder was removed from the seat.",
}


class MatchRequest(NamedTuple):
    """A caller's request about one match."""

    runtime: Runtime
    caller: Caller
    match_id: str
    key: IdempotencyKey = NO_KEY
    if_match: tuple[int, ...] | None = None
    """The versions at which it may change the match. None if any will do."""

    def snapshot(self, match: AnyMatch, viewer: "Viewer", at: int) -> "Snapshot":
        if self.caller.seat_view:
            viewer = viewer._replace(seat_view=True)
        return Snapshot(match, viewer, at)

    def check_version(self, match: AnyMatch) -> None:
        if self.if_match is not None and (version := match.table.version) not in self.if_match:
            raise Refusal("version_mismatch", f"The match is at version {version}. Read it again.")


class Viewer(NamedTuple):
    guest: int | None = None
    owner: bool = False
    """Whether the caller has the key of the match's app."""
    seat_view: bool = False
    """Whether it has asked to be shown no more than its seat's token would be."""
    looks_back: bool = False
    """Whether the view is of the past, in which nobody needs hidden text in order to judge."""

    @property
    def sees_as_app(self) -> bool:
        return self.owner and not self.seat_view


class Snapshot(NamedTuple):
    """A match, who is looking at it, and the time on its clock."""

    match: AnyMatch
    viewer: Viewer
    at: int

    @property
    def seat(self) -> int | None:
        return self.match.table.seat_of(self.viewer.guest)

    @property
    def withheld(self) -> Withheld | None:
        """Whose text is kept from this viewer. A seat sees its own, and the app sees all."""
        seat = self.seat
        withheld = self.match.withheld_from(seat)
        if not withheld or (self.viewer.sees_as_app and seat is None):
            return None
        return withheld._replace(reader=None) if self.viewer.looks_back else withheld


def authorize(request: MatchRequest, match: AnyMatch, now: int) -> Viewer:
    """Identify the caller in a match, and refuse them unless they have the route's role."""
    caller = request.caller
    if caller.role is not Role.ANYONE and not caller.credential:
        if caller.role is Role.APP_OR_OPEN_MODE and caller.acts_as(match.app):
            return Viewer()
        raise Refusal("unauthorized", "Send the app's key as `Authorization: Bearer KEY`.")
    viewer = _identify(request, match, now)
    is_for_seats = caller.role in (Role.SEAT, Role.SEAT_OR_APP)
    if is_for_seats and viewer.guest is None and not viewer.owner:
        raise Refusal("forbidden", "This player has no seat in this match.")
    if caller.role is Role.SEAT and viewer.guest is None:
        raise Refusal("forbidden", "Say which seat the app acts for, with `Parlour-Seat: N`.")
    if caller.role in (Role.APP, Role.APP_OR_OPEN_MODE) and not viewer.owner:
        raise takes_the_app_key()
    return viewer


def takes_the_app_key() -> Refusal:
    return Refusal(
        "forbidden", "This takes the key of the match's app, and not a seat token or a player's."
    )


def authorize_retry(request: MatchRequest, match: AnyMatch, receipt: Receipt) -> Viewer | None:
    """Let in a retry that its own first attempt would now keep out, by moving or ending a seat.

    Only the same credential finds the receipt. An app's key has been checked with the load.
    """
    if request.caller.app == match.app:
        return Viewer(receipt.guest, owner=True)
    has_left = receipt.guest is not None and receipt.guest not in match.guests
    return Viewer(receipt.guest) if has_left and request.caller.credential else None


def check_in_charge(match: AnyMatch, viewer: Viewer) -> None:
    """Refuse anybody but the host, or the app acting as itself."""
    if viewer.guest is not None and match.table.seat_of(viewer.guest) != match.table.host:
        raise Refusal("forbidden", "Only the app, or the seat that is the `host`, may do this.")


def seat_at(match: AnyMatch, number: int) -> Seat:
    """Return the seat that a path names, or refuse the request."""
    seats = match.table.seats
    if number >= len(seats):
        raise Refusal("not_found", f"The seats are numbered from 0 to {len(seats) - 1}.")
    return seats[number]


def guest_in(match: AnyMatch, seat: int, field: str) -> int:
    """Return the guest in a seat that the request names in `field`, or refuse the request."""
    seats = match.table.seats
    if seat >= len(seats):
        raise invalid(field, f"This match's seats are numbered from 0 to {len(seats) - 1}.")
    guest = seats[seat].guest
    if guest is None:
        raise Refusal("forbidden", f"Seat {seat} is open or a bot's. Name a person's.")
    return guest


def _identify(request: MatchRequest, match: AnyMatch, now: int) -> Viewer:
    caller, seat = request.caller, request.caller.seat
    if app := caller.app:
        if app != match.app:
            raise NoSuchMatch
        return Viewer(None if seat is None else guest_in(match, seat, "Parlour-Seat"), owner=True)
    if player := caller.player:
        return _as_player(match, player, seat)
    if caller.credential:
        digest = credentials.digest(caller.credential)
        guest = next((n for n, each in match.guests.items() if each.token == digest), None)
        if guest is None:
            detail = _WHY_ENDED.get(match.ended_tokens.get(digest[:ENDED_DIGEST], ""), _NOT_OURS)
            raise callers.wrong_credential(request.runtime, caller, detail)
        if seat not in (None, match.table.seat_of(guest)):
            raise Refusal("forbidden", "A seat token acts for its own seat alone.")
        return Viewer(guest)
    if seat is not None:
        raise Refusal("unauthorized", "`Parlour-Seat` takes an app key. Or send the seat's token.")
    if caller.ticket is not None:
        ticket = tickets.check(match, caller.ticket, now)
        store = request.runtime.store
        if not ticket or (ticket.key and not store.execute(key_watch.works(match.app, ticket.key))):
            raise Refusal("invalid_token", "This ticket is wrong or has ended. Get another.")
        return Viewer(ticket.guest)
    if match.private:
        raise NoSuchMatch
    return Viewer()


def _as_player(match: AnyMatch, player: credentials.PlayerClaim, seat: int | None) -> Viewer:
    """A player is their seat or, in their app's other matches, a spectator."""
    keyed = {credentials.player_key(match.app, each): each for each in match.player_ids}
    guest = match.guest_of(keyed[player.key]) if player.key in keyed else None
    if player.app != match.app or (guest is None and match.private):
        raise NoSuchMatch
    if seat not in (None, match.table.seat_of(guest)):
        raise Refusal("forbidden", "A player's token acts for its own seat alone.")
    return Viewer(guest)

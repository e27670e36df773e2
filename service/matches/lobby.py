"""Taking and leaving seats, and starting a match early."""

import hmac

from service.apps import callers, credentials
from service.apps.callers import Caller
from service.apps.idempotency import Attempt
from service.games.shapes import Level
from service.matches import access, commands, join_codes
from service.matches.access import Viewer
from service.matches.draft import Draft
from service.matches.record import Guest
from service.matches.seating import next_guest
from service.matches.visits import Glimpse, Visit
from service.parlour import Parlour
from service.refusals import Refusal, invalid
from service.store import admission

# An app's users all guess from behind its one key.
_APP_GUESSES = 30


def join(
    parlour: Parlour, caller: Caller, attempt: Attempt, code: str, name: str, player_id: str | None
) -> tuple[Glimpse, str]:
    """The match, and the new seat's token."""
    callers.admit(parlour, caller)
    if caller.credential and not caller.app:
        # A token of some other match neither helps nor hinders.
        caller = Caller(caller.address)
    match_id = _find(parlour, caller, code)
    if caller.app and player_id:
        # The app names the player, so even a retry with no idempotency key can be told.
        secret = hmac.digest(
            caller.credential.encode(), f"{match_id} {player_id}".encode(), "sha256"
        )
    else:
        secret = attempt.secret(match_id)
    token = credentials.seat_token(secret)
    newcomer = Guest(name, player_id, credentials.digest(token))

    def holding_the_code(draft: Draft, caller: Caller) -> Viewer:
        if caller.app not in (None, draft.match.app):
            raise _wrong_code(parlour, caller)
        if player_id and not callers.is_app(parlour, caller, draft.match.app):
            raise invalid("player_id", "Only the match's app may give one. Send its key.")
        return Viewer(owner=caller.app is not None)

    def sit_down(draft: Draft, viewer: Viewer) -> Viewer:
        for number, guest in draft.match.guests.items():
            if guest.token == newcomer.token:
                return Viewer(number, viewer.owner)
            if player_id and guest.player_id == player_id:
                raise Refusal("already_seated", "That player has a seat. Reissue its token.")
        number = next_guest(draft.table)
        draft.do(commands.Join())
        draft.set_guest(number, newcomer)
        return Viewer(number, viewer.owner)

    return Visit(parlour, caller, match_id, attempt).change(holding_the_code, sit_down), token


def _guesses(parlour: Parlour, caller: Caller, cost: int) -> int:
    who, share = (f"app:{caller.app}", _APP_GUESSES) if caller.app else (caller.address, 1)
    count = admission.count(f"guess:{who}", parlour.settings.guess_rate * share, cost)
    return int(parlour.store.link.ask(count))


def _find(parlour: Parlour, caller: Caller, typed: str) -> str:
    # Past the limit a right code is refused too, or the refusal would tell right from wrong.
    if wait := _guesses(parlour, caller, cost=0):
        raise callers.too_many("wrong join codes", wait)
    code = join_codes.as_stored(typed)
    match_id = code and parlour.store.matches.with_code(code)
    if not match_id:
        raise _wrong_code(parlour, caller)
    return match_id


def _wrong_code(parlour: Parlour, caller: Caller) -> Refusal:
    if wait := _guesses(parlour, caller, cost=1):
        return callers.too_many("wrong join codes", wait)
    return Refusal("not_found", "No match has this join code. Check it with whoever invited you.")


def vacate(visit: Visit, seat: int) -> Glimpse:
    """Leave one's own seat, or kick somebody from theirs."""

    def decide(draft: Draft, viewer: Viewer) -> None:
        seats = draft.table.seats
        if seat >= len(seats):
            raise Refusal("not_found", f"The seats are numbered from 0 to {len(seats) - 1}.")
        kicked = draft.table.seat_of(viewer.guest) != seat
        if kicked:
            _check_in_charge(draft, viewer)
        if not (seats[seat].open and draft.table.status == "waiting"):
            draft.do(commands.Vacate(seat, kicked))
        if (guest := seats[seat].guest) is not None:
            draft.set_guest(guest, None)

    return visit.change(access.a_seat_or_the_app, decide)


def start(visit: Visit, bots: Level | None) -> Glimpse:
    def decide(draft: Draft, viewer: Viewer) -> None:
        _check_in_charge(draft, viewer)
        draft.do(commands.Start(bots))

    return visit.change(access.a_seat_or_the_app, decide)


def _check_in_charge(draft: Draft, viewer: Viewer) -> None:
    """The app is, unless it acts for a seat; and so is the host."""
    if draft.table.seat_of(viewer.guest) not in (None, draft.table.host):
        raise Refusal("forbidden", "Only the app, or the seat that is the `host`, may do this.")

"""Taking, accepting and leaving seats, and starting a match early."""

import hmac
from functools import cache

from msgspec.structs import replace

from service.auth import credentials
from service.errors import Refusal, invalid
from service.games.shapes import Level
from service.lobby import guesses
from service.matches import access, join_codes, orders, repository, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch, Guest
from service.matches.engine.seating import check_waiting, next_guest
from service.matches.orders import check_level
from service.matches.transaction import Transaction


def join(
    request: MatchRequest, code: str, name: str | None, player_id: str | None
) -> tuple[Snapshot, str]:
    """Seat a person in the match that has this code. Returns it, and the new seat's token."""
    request = _for_code(request, code)
    caller, match_id = request.caller, request.match_id
    if caller.player:
        player_id, name = orders.player_and_name(request.runtime, request.caller, player_id, name)
    elif name is None:
        raise invalid("name", "Missing data for required field.")
    else:
        orders.check_may_name(caller, player_id)
    is_named = bool(caller.credential and player_id)

    @cache
    def token_of(guest: int | None) -> str:
        """Give the same token on a retry, and never to a later guest. 1.0 named no guest."""
        whose = f"{match_id} {player_id}" if is_named else match_id
        purpose = whose if guest is None else f"{guest} {whose}"
        if is_named:
            # The caller names the player, so even a retry with no idempotency key can be told.
            secret = hmac.digest(caller.credential.encode(), purpose.encode(), "sha256")
            return credentials.seat_token(secret)
        return credentials.seat_token(request.key.secret(purpose))

    def token_held(number: int, guest: Guest) -> str | None:
        tokens = token_of(number), token_of(None)
        return next((each for each in tokens if credentials.digest(each) == guest.token), None)

    def holding_the_code(request: MatchRequest, match: AnyMatch, now: int) -> Viewer:
        _check_code(request, match, code)
        if player_id and not (caller.acts_as(match.app) or caller.player):
            raise invalid("player_id", "Only the match's app may give one. Send its key.")
        if match.terms.rated and not is_named:
            raise invalid(
                "player_id", "A rated match takes a player's token, or the app's key and this."
            )
        return Viewer(owner=caller.app is not None)

    def sit_down(txn: Transaction, viewer: Viewer) -> Viewer:
        for number, guest in txn.match.guests.items():
            if token_held(number, guest):
                return Viewer(number, viewer.owner)
            if player_id and guest.player_id == player_id:
                raise Refusal("already_seated", "That player has a seat. Reissue its token.")
        number = next_guest(txn.table)
        seat = txn.match.seat_for_a_latecomer
        txn.apply(commands.Join() if seat is None else commands.TakeOver(seat))
        guest = orders.new_guest(txn.runtime, txn.match.app, name, player_id, token_of(number))
        txn.set_guest(number, guest)
        if txn.match.terms.rated and not viewer.owner:
            txn.match = replace(txn.match, players_chose=True)
        return Viewer(number, viewer.owner)

    joined = transaction.update(request, sit_down, holding_the_code)
    number = joined.viewer.guest
    assert number is not None
    guest = joined.match.guests.get(number)
    return joined, (guest and token_held(number, guest)) or token_of(number)


def preview(request: MatchRequest, code: str) -> Snapshot:
    """Return the match that has this code, for somebody who may join it."""
    request = _for_code(request, code)
    match = transaction.current(request.runtime, request.match_id)
    _check_code(request, match, code)
    return request.snapshot(match, Viewer(owner=request.caller.app is not None), match.table.at)


def _for_code(request: MatchRequest, code: str) -> MatchRequest:
    caller = request.caller
    if not (caller.app or caller.player):
        caller = caller._replace(credential="")  # Another match's token neither helps nor hinders.
    match_id = guesses.find_match(request.runtime, caller, code)
    return request._replace(caller=caller, match_id=match_id)


def _check_code(request: MatchRequest, match: AnyMatch, code: str) -> None:
    caller = request.caller
    is_another_apps = caller.credential and caller.acting_app != match.app
    if is_another_apps or match.code != join_codes.as_stored(code):
        raise guesses.wrong_code(request.runtime, caller)
    if match.terms.joins == "app" and not caller.app:
        raise Refusal("forbidden", "This match is joined through its app, which sends its key.")


def accept(request: MatchRequest, seat: int) -> Snapshot:
    """Accept a seat's invitation. Accepting again does nothing."""

    def decide(txn: Transaction, viewer: Viewer) -> None:
        access.seat_at(txn.match, seat)
        if viewer.guest not in (None, access.guest_in(txn.match, seat, "seat")):
            raise Refusal("forbidden", "Only that seat, or the app, may accept for it.")
        if txn.table.seats[seat].invited:
            txn.apply(commands.Accept(seat))

    return transaction.update(request, decide)


def vacate(request: MatchRequest, seat: int, new_code: bool) -> Snapshot:
    """Leave one's own seat, or kick somebody from theirs. A latecomer's goes back to its bot.

    In play, under host controls, any other seat is made to resign, and can still watch.
    """

    def decide(txn: Transaction, viewer: Viewer) -> None:
        old, kicked = access.seat_at(txn.match, seat), txn.table.seat_of(viewer.guest) != seat
        if kicked or new_code:
            access.check_in_charge(txn.match, viewer)
        if kicked and not old.displaced and txn.table.state and txn.match.has_host_controls:
            if not old.resigned:
                txn.apply(commands.Dismiss(seat))
            return
        if old.displaced:
            if old.guest in txn.match.terms.hidden_guests:
                txn.match = txn.match.with_seat_hidden_so_far(seat)
            txn.apply(commands.HandBack(seat, kicked))
        elif not (old.open and txn.table.status == "waiting"):
            txn.apply(commands.Vacate(seat, kicked))
        if old.guest is not None:
            txn.note_ended_token(old.guest, "kicked" if kicked else "left")
            txn.set_guest(old.guest, None)
        if new_code:
            _change_code(txn, viewer)

    return transaction.update(request, decide)


def change_code(request: MatchRequest) -> Snapshot:
    return transaction.update(request, _change_code)


def _change_code(txn: Transaction, viewer: Viewer) -> None:
    access.check_in_charge(txn.match, viewer)
    if not txn.match.takes_joins:
        check_waiting(txn.table)
    txn.edit(commands.NewCode(), viewer)
    if txn.match.code:
        txn.writes.add("UNLINK", repository.code_key(txn.match.code))
    code = join_codes.new(txn.writes.shard)
    repository.save_code(txn.writes, txn.match.id, code)
    txn.match = replace(txn.match, code=code)


def start(request: MatchRequest, bots: Level | None) -> Snapshot:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        access.check_in_charge(txn.match, viewer)
        if bots and txn.match.terms.rated:
            raise Refusal("cannot_start", "A rated match has no bots. Leave out `bots`.")
        check_level(txn.match.rules, bots, "bots")
        txn.apply(commands.Start(bots))

    return transaction.update(request, decide)

"""A request for a new match, and what its sender may ask for in it."""

from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from service.auth import callers, credentials, directory, rate_limits
from service.auth.callers import Caller
from service.errors import Refusal, invalid
from service.games.contract import AnyGame
from service.games.shapes import COMMON_LEVELS, Input, Level, Sandbox
from service.matches.engine.record import NO_TERMS, Guest, Seat, Terms
from service.runtime import Runtime

MAX_CREATIONS_BY_A_PLAYER = 60
"""A minute."""

UNNAMED = "Player"


class AskedSeat(NamedTuple):
    name: str | None = None
    player_id: str | None = None
    bot: Level | None = None
    invited: bool | None = None
    handle: str | None = None

    @property
    def is_a_person(self) -> bool:
        return bool(self.name or self.handle) and not self.bot

    def as_seat(self, number: int) -> Seat:
        if self.bot:
            return Seat(bot=self.bot, label=number if self.name else None)
        guest = number if self.is_a_person else None
        return Seat(guest, invitation="pending" if self.invited or self.handle else None)


class Order(NamedTuple):
    """A request for a new match, checked against its game's shapes."""

    game: AnyGame
    seats: list[AskedSeat]
    options: Input
    sandbox: Sandbox | None
    private: bool
    listed: bool
    terms: Terms = NO_TERMS


def own_seat(caller: Caller, order: Order) -> int | None:
    """Return the seat of the player who sent the order, if one did: the person with no handle."""
    if not caller.player:
        return None
    own = [n for n, seat in enumerate(order.seats) if seat.is_a_person and not seat.handle]
    if len(own) != 1:
        raise invalid("seats", 'Give yourself as {"name": …}, and others as {"handle": …}.')
    return own[0]


def as_allowed(runtime: Runtime, caller: Caller, order: Order) -> Order:
    """Refuse what the caller may not ask for. Returns the order with its players named."""
    if order.terms.rated and not caller.app:
        raise Refusal("forbidden", "Only an app may create a rated match. Send its key.")
    if caller.player:
        order = _by_a_player(runtime, caller, order)
    elif not caller.app:
        for seat in order.seats:
            if seat.handle:
                raise Refusal("forbidden", "Inviting by `handle` takes a player's token, or a key.")
            check_may_name(caller, seat.player_id)
    for number, seat in enumerate(order.seats):
        check_level(order.game, seat.bot, f"seats.{number}.bot")
    if order.terms.keep:
        runtime.database.require()
    if any(seat.handle for seat in order.seats):
        app = caller.acting_app
        order = order._replace(seats=runtime.database.read(lambda sql: _named(sql, app, order)))
    ids = [seat.player_id for seat in order.seats if seat.player_id]
    if len(set(ids)) < len(ids):
        raise invalid("seats", "Give each seat a different `player_id`.")
    return order


def check_level(game: AnyGame, level: Level | None, field: str) -> None:
    if level and level not in (levels := game.ladder or COMMON_LEVELS):
        raise invalid(field, f"{game.title}'s bots are: {', '.join(levels)}.")


def check_may_name(caller: Caller, player_id: str | None) -> None:
    """In open mode anybody may make up an id, but not act for a player who has a token."""
    if player_id and not caller.app and credentials.is_made_player_id(player_id):
        raise Refusal("forbidden", "This `player_id` is a player's own. Send their token instead.")


def player_and_name(
    runtime: Runtime, caller: Caller, player_id: str | None, name: str | None
) -> tuple[str, str]:
    """Return whom a request is for: a token's own player, or the one that it names."""
    if caller.player:
        own = callers.player_id_of(runtime, caller)
        if player_id not in (None, "me", own):
            raise invalid("player_id", "A player's token seats itself. Leave this out.")
        player_id = own
    elif player_id is None:
        raise invalid("player_id", "Say whom it is for, or send a player's token.")
    else:
        check_may_name(caller, player_id)
    if name is None and runtime.database.is_configured:
        app = caller.acting_app
        player = runtime.database.read(lambda sql: directory.by_id(sql, app, player_id))
        name = player.name if player else None
    return player_id, name or UNNAMED


def new_guest(runtime: Runtime, app: str, name: str, player_id: str | None, token: str) -> Guest:
    handle = directory.handle_of(runtime.store, app, player_id) if player_id else None
    return Guest(name, player_id, credentials.digest(token), handle)


def _by_a_player(runtime: Runtime, caller: Caller, order: Order) -> Order:
    terms, own = order.terms, own_seat(caller, order)
    assert own is not None and caller.player
    for name, given in (
        ("sandbox", order.sandbox and not terms.puzzle),
        ("keep", terms.keep),
        ("metadata", terms.metadata),
    ):
        if given:
            raise Refusal("forbidden", f"Only the app may send `{name}`. Leave it out.")
    player_id, seats = callers.player_id_of(runtime, caller), list(order.seats)
    if seats[own].player_id not in (None, "me", player_id):
        raise invalid(f"seats.{own}.player_id", "A player's token seats itself. Leave this out.")
    counter = f"creations:{caller.player.key}"
    rate_limits.check(runtime.store, counter, MAX_CREATIONS_BY_A_PLAYER, "new matches")
    seats[own] = AskedSeat(seats[own].name, player_id)
    # Or one player could start a clock on another, again and again.
    has_others = any(not seat.bot for number, seat in enumerate(seats) if number != own)
    terms = replace(terms, rematch="all") if has_others and terms.rematch == "any" else terms
    return order._replace(seats=seats, terms=terms)


def _named(connection: Connection, app: str, order: Order) -> list[AskedSeat]:
    def named(number: int, seat: AskedSeat) -> AskedSeat:
        if not seat.handle:
            return seat
        if not (player := directory.by_handle(connection, app, seat.handle)):
            raise invalid(f"seats.{number}.handle", "No player of this app has this handle.")
        return seat._replace(name=player.name or UNNAMED, player_id=player.player_id)

    return [named(*each) for each in enumerate(order.seats)]

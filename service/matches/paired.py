"""A match that Parlour puts together, for seeks or a tournament, and that starts at once."""

import secrets
from collections.abc import Sequence
from typing import Any

import msgspec
from marshmallow import fields
from msgspec import Struct
from msgspec.structs import replace

from service.decoding import convert
from service.errors import invalid
from service.games.contract import AnyGame, AnySetup, BadSetup, Setup
from service.games.registry import GAMES
from service.games.shapes import MAX_SEATS, Input
from service.http.fields import RequestSchema, WholeNumber, described
from service.matches import creation, orders, repository
from service.matches.engine.placeholders import MARK
from service.matches.engine.record import AnyOrigin, Guest, Seat, Terms
from service.matches.orders import AskedSeat
from service.matches.rated import paired_options, rated_options
from service.matches.schemas import A_GAME, flag
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage import keys


class Plan(Struct, frozen=True):
    """What such a match is to be, whoever sits at it."""

    game: str
    options: dict[str, Any]
    seats: int
    rated: bool
    chat: bool
    private: bool

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]


class PlanRequest(RequestSchema):
    game = fields.String(required=True, validate=A_GAME)
    options = fields.Raw(
        load_default=None, metadata=described("The game's options.", **{MARK: "AnyOptions?"})
    )
    seats = WholeNumber(2, MAX_SEATS, "The size of a table. By default 2.")
    rated = flag("Rate the match.")
    chat = flag("Let the seats send one another messages.")
    private = flag("Show nothing of the match to spectators.")


def plan_from(asked: dict[str, Any]) -> Plan:
    """Return the plan of a `PlanRequest`, with a clock and a forfeit in its options."""
    game, given = GAMES[asked["game"]], asked["options"]
    options = convert({} if given is None else given, game.shapes.options, "options")
    options = (rated_options if asked["rated"] else paired_options)(game, options, given)
    plain = msgspec.to_builtins(game.for_new_match(options))
    return Plan(
        game.id, plain, asked["seats"] or 2, asked["rated"], asked["chat"], asked["private"]
    )


def settled_options(runtime: Runtime, app: str, plan: Plan, with_a_bot: bool = False) -> Input:
    """Return the options with every default. Refuses a plan from which no match could start."""
    seats = [Seat(number) for number in range(plan.seats - with_a_bot)]
    origin, _ = _origin(runtime, app, plan, (*seats, *[Seat(bot="easy")] * with_a_bot))
    try:
        settled: Input = plan.rules.settle(origin.setup)
    except BadSetup as bad:
        raise invalid(bad.field, str(bad)) from None
    return settled


def open_match(
    runtime: Runtime,
    app: str,
    match_id: str,
    plan: Plan,
    seated: Sequence[AskedSeat],
    players_chose: bool,
    tournament: str | None = None,
) -> Transaction:
    """Return the new match's transaction, to commit. That conflicts if the match exists.

    Its people play with their own tokens, or through the app. A person with no name was erased.
    """
    loaded = repository.load_for_creation(runtime.store, match_id, app, keys.shard_of(match_id))
    seats = tuple(each.as_seat(n) if each.bot else Seat(n) for n, each in enumerate(seated))
    guests = {n: _guest(runtime, app, each) for n, each in enumerate(seated) if not each.bot}
    origin, bank = _origin(runtime, app, plan, seats)
    try:
        txn = creation.open_match(runtime, loaded, match_id, app, plan.rules, origin, guests)
    except BadSetup as bad:
        raise invalid(bad.field, str(bad)) from None
    names = {n: each.name for n, each in enumerate(seated) if each.bot and each.name}
    terms = Terms(rematch="all", bot_names=names, chat=plan.chat, paired=True)
    txn.match = replace(
        txn.match,
        private=plan.private,
        terms=replace(terms, rated=plan.rated, keep=plan.rated),
        players_chose=players_chose and plan.rated,
        tournament=tournament,
    )
    creation.insert(txn, origin, bank)
    return txn


def _guest(runtime: Runtime, app: str, seat: AskedSeat) -> Guest:
    guest = orders.new_guest(runtime, app, seat.name or "", seat.player_id, secrets.token_hex())
    return guest if seat.name else guest.erased()


def _origin(
    runtime: Runtime, app: str, plan: Plan, seats: tuple[Seat, ...]
) -> tuple[AnyOrigin, bytes]:
    setup: AnySetup = Setup(convert(plan.options, plan.rules.shapes.options, "options"), 0)
    return creation.new_origin(runtime, app, plan.rules, setup, seats)

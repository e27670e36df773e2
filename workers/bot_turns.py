"""What a worker is shown when a bot is to play, and how its action is committed."""

import hmac
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from service.decks import repository as decks
from service.decks.reading import DECK
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Deck
from service.games.shapes import Action, Level
from service.matches import history, repository, transaction, views
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch
from service.matches.transaction import Transaction
from service.runtime import Runtime

STAND_IN: Level = "medium"
_LONGEST_RUN = 8


class BotTurn(NamedTuple):
    """A bot's turn. It holds no more than a person in that seat would see."""

    match_id: str
    app: str
    game: str
    seat: int
    level: Level
    dice: int
    repeatable: bool
    deck_id: str | None
    options: Any
    state: Any
    legal_actions: Sequence[Action]
    resigned: tuple[int, ...]


def turn_of(match: AnyMatch, seat: int) -> BotTurn:
    table = match.table
    dice = hmac.digest(match.seed.encode(), b"bot %d" % seat, "sha256")
    return BotTurn(
        match_id=match.id,
        app=match.app,
        game=match.game,
        seat=seat,
        level=table.seats[seat].bot or STAND_IN,
        dice=int.from_bytes(dice[:8]) >> 1,
        repeatable=match.seeded,
        deck_id=match.rules.deck_id(table.options),
        options=table.options,
        state=views.state(match.rules, table, seat),
        legal_actions=views.legal_actions(match, seat),
        resigned=tuple(number for number, each in enumerate(table.seats) if each.resigned),
    )


def next_turn(runtime: Runtime, match_id: str) -> BotTurn | None:
    return transaction.run(runtime, match_id, _next)


def play(runtime: Runtime, turn: BotTurn, action: Action) -> BotTurn | None:
    """Commit the action, unless the seat's view has changed meanwhile. Returns the next turn."""

    def decide(txn: Transaction) -> BotTurn | None:
        if turn.seat in txn.table.bots_to_play and turn_of(txn.match, turn.seat) == turn:
            txn.apply(commands.Act(turn.seat, action, bot=True))
        return _next(txn)

    return transaction.run(runtime, turn.match_id, decide)


def play_whole(
    runtime: Runtime, match_id: str, choose: Callable[[BotTurn], Action]
) -> BotTurn | None:
    """Play one seat's run of actions in one commit. Returns the next turn.

    It thinks inside the transaction, and again after a conflict, so `choose` must be quick.
    """

    def decide(txn: Transaction) -> BotTurn | None:
        turn = _next(txn)
        seat = turn and turn.seat
        for _ in range(_LONGEST_RUN):
            if not turn or turn.seat != seat:
                break
            txn.apply(commands.Act(turn.seat, choose(turn), bot=True))
            turn = _next(txn)
        return turn

    return transaction.run(runtime, match_id, decide)


def _next(txn: Transaction) -> BotTurn | None:
    seats = txn.table.bots_to_play
    return turn_of(txn.match, seats[0]) if seats else None


def turn_at(runtime: Runtime, match_id: str, version: int, seat: int) -> BotTurn:
    match = transaction.current(runtime, match_id)
    return turn_of(history.as_of(runtime, match, version), seat)


def deck_with_bank(runtime: Runtime, match_id: str, deck_id: str) -> Deck | None:
    """Return the match's deck: with its answers, if it has any."""
    store = runtime.store
    if deck_id in built_in_decks():
        return built_in_decks()[deck_id]
    if bank := repository.bank(store, match_id):
        return DECK.unpack(bank)
    with suppress(decks.NoSuchDeck):
        if (shared := decks.load(store, deck_id)).has_bank:
            return shared.whole
    return transaction.run(runtime, match_id, lambda txn: txn.referee.setup(txn.table).deck)

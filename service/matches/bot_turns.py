"""What a worker is shown when a bot is to play, and how its action is committed."""

import hmac
from collections.abc import Sequence
from typing import Any, NamedTuple

from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Deck
from service.games.shapes import Action, Level
from service.matches import commands, history, views
from service.matches.changing import change, current
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.parlour import Parlour
from service.store import formats
from service.store.store import Store

STAND_IN: Level = "medium"


class BotTurn(NamedTuple):
    """No more than a person in that seat would see."""

    match_id: str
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


def next_turn(parlour: Parlour, match_id: str) -> BotTurn | None:
    return change(parlour, match_id, _next)


def play(parlour: Parlour, turn: BotTurn, action: Action) -> BotTurn | None:
    """Commit the action, unless the seat's view has changed meanwhile. Gives the next turn."""

    def decide(draft: Draft) -> BotTurn | None:
        if turn.seat in draft.table.bots_to_play and turn_of(draft.match, turn.seat) == turn:
            draft.do(commands.Act(turn.seat, action, bot=True))
        return _next(draft)

    return change(parlour, turn.match_id, decide)


def _next(draft: Draft) -> BotTurn | None:
    seats = draft.table.bots_to_play
    return turn_of(draft.match, seats[0]) if seats else None


def turn_at(parlour: Parlour, match_id: str, version: int, seat: int) -> BotTurn:
    match = current(parlour, match_id)
    return turn_of(history.as_of(parlour.store, match, version), seat)


def deck_with_bank(store: Store, match_id: str, deck_id: str) -> Deck | None:
    if deck_id in built_in_decks():
        return built_in_decks()[deck_id]
    bank = store.matches.bank(match_id)
    return formats.decompress(bank, Deck) if bank else None

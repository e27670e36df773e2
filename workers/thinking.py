"""Putting a bot to work: for how long it may think, and what happens if it fails."""

import logging
import threading
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

from service import metrics
from service.games.shapes import Level
from service.matches import bot_turns, hints
from service.matches.bot_turns import BotTurn
from service.parlour import Parlour
from service.refusals import NoSuchMatch, Refusal
from service.store.due import Errand
from service.store.servers import StoreAway
from workers.bots.contract import Effort, Sight
from workers.bots.registry import BOTS

_log = logging.getLogger(__name__)
_deck = lru_cache(8)(bot_turns.deck_with_bank)

# All the jobs in the queue share about this much thought, so that the last waits for seconds.
_SHARED_SECONDS = 1.0
_LEAST_SECONDS = 0.005
# A job costs a few milliseconds, so it does at least this much before it gives way.
_SLICE_SECONDS = 0.02


def warm() -> None:
    for bot in BOTS.values():
        try:
            bot.warm()
        except Exception:
            _log.exception("A bot failed to warm up.")


def play_bots(parlour: Parlour, errand: Errand, stopping: threading.Event) -> None:
    """Play for as long as the table waits for a bot, giving way to other tables between turns."""
    slice_ends = time.monotonic() + _SLICE_SECONDS
    turn = bot_turns.next_turn(parlour, errand.subject)
    while turn:
        queued = _queued(parlour)
        seat, turn = turn.seat, _play(parlour, turn, queued[0])
        others_wait = any(queued) and time.monotonic() > slice_ends
        if turn and (stopping.is_set() or (others_wait and turn.seat != seat)):
            parlour.store.queues.hurry([errand])
            return


def _play(parlour: Parlour, turn: BotTurn, queued: int) -> BotTurn | None:
    sight, effort = _sight(parlour, turn), _effort(parlour, turn, turn.level, queued)
    try:
        return bot_turns.play(parlour, turn, BOTS[turn.game].choose(sight, effort))
    except (NoSuchMatch, StoreAway):
        raise
    except Exception as error:
        _report(turn, error)
        return bot_turns.play(parlour, turn, turn.legal_actions[0])


def give_hint(parlour: Parlour, errand: Errand) -> None:
    asked = hints.kept(parlour.store, errand.subject, errand.number)
    if asked is None or asked.hint.status == "done":
        parlour.store.due.drop(errand)
        return
    turn = bot_turns.turn_at(parlour, errand.subject, errand.number, asked.seat)
    sight, effort = _sight(parlour, turn), _effort(parlour, turn, "hard", _queued(parlour)[0])
    try:
        ranked = BOTS[turn.game].rank(sight, effort)
    except Exception as error:
        _report(turn, error)
        ranked = [(action, 0.0) for action in turn.legal_actions]
    moves = [hints.RankedMove(action, round(float(chance), 4)) for action, chance in ranked]
    hints.answer(parlour.store, errand, asked.seat, moves)


def _queued(parlour: Parlour) -> tuple[int, ...]:
    """The jobs that wait: first those that can think less, then those that cannot."""
    with suppress(StoreAway):
        return tuple(parlour.store.queues.depths("bots").values())
    return (0,)


def _sight(parlour: Parlour, turn: BotTurn) -> Sight[Any, Any]:
    deck = _deck(parlour.store, turn.match_id, turn.deck_id) if turn.deck_id else None
    return Sight(turn.seat, turn.options, turn.state, turn.legal_actions, turn.resigned, deck)


def _effort(parlour: Parlour, turn: BotTurn, level: Level, queued: int) -> Effort:
    if turn.repeatable:
        return Effort(level, turn.dice)
    share = max(_SHARED_SECONDS / queued, _LEAST_SECONDS) if queued else float("inf")
    return Effort(level, turn.dice, min(parlour.settings.bot_seconds, share))


def _report(turn: BotTurn, error: Exception) -> None:
    metrics.BOT_FAILURES.inc()
    why = error.code if isinstance(error, Refusal) else type(error).__name__
    _log.error(
        "The bot of seat %d in match %s failed (%s), and fell back to a legal move.",
        turn.seat,
        turn.match_id,
        why,
        exc_info=not isinstance(error, Refusal),
    )

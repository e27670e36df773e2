"""Putting a bot to work: for how long it may think, and what happens if it fails."""

import logging
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

from service import metrics
from service.errors import MatchDamaged, NoSuchMatch, Refusal
from service.games.contract import Referral, Ruling
from service.games.shapes import Action, Level
from service.hints import service as hints
from service.matches import transaction, views
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch
from service.matches.transaction import Transaction
from service.rulings.tasks import for_the_server
from service.runtime import Runtime
from service.storage import queues, tasks
from service.storage.formats import NewerFormat
from service.storage.servers import StoreUnavailable
from service.storage.tasks import Task
from workers import bot_turns
from workers.bot_turns import BotTurn
from workers.bots.contract import Effort, Sight
from workers.bots.registry import BOTS

_log = logging.getLogger(__name__)
_deck = lru_cache(8)(bot_turns.deck_with_bank)

# All the jobs in the queue share about this much thought, so that the last waits for seconds.
_SHARED_SECONDS = 1.0
_LEAST_SECONDS = 0.005
# A job costs a few milliseconds, so it does at least this much before it gives way.
_SLICE_SECONDS = 0.02
_CROWD = 50
_NOT_THE_BOTS_FAULT = (NoSuchMatch, MatchDamaged, StoreUnavailable, NewerFormat)


def warm() -> None:
    for bot in BOTS.values():
        try:
            bot.warm()
        except Exception:
            _log.exception("A bot failed to warm up.")


def play_bots(runtime: Runtime, task: Task) -> None:
    """Play for as long as the table waits for a bot, giving way to other tables between turns."""
    slice_ends, queued = time.monotonic() + _SLICE_SECONDS, _queued(runtime)
    if queued[0] >= _CROWD and task.kind == "bot":
        with suppress(_BotFailed):
            return _play_in_a_crowd(runtime, task, queued[0])
    turn = bot_turns.next_turn(runtime, task.subject)
    while turn:
        seat, turn = turn.seat, _play(runtime, turn, queued[0])
        queued = _queued(runtime) if turn else queued
        others_wait = any(queued) and time.monotonic() > slice_ends
        if turn and (runtime.stopping.is_set() or (others_wait and turn.seat != seat)):
            return runtime.queues.enqueue([task], turn.app)
    return None


class _BotFailed(Exception):
    """The turn is then played an action at a time, which reports the fault and falls back."""


def _play_in_a_crowd(runtime: Runtime, task: Task, queued: int) -> None:
    """Commit a whole turn at once. Its thought is too brief for anybody to watch its steps."""

    def choose(turn: BotTurn) -> Action:
        effort = _effort(runtime, turn, turn.level, queued)
        return BOTS[turn.game].choose(_sight(runtime, turn), effort)

    try:
        turn = bot_turns.play_whole(runtime, task.subject, choose)
    except _NOT_THE_BOTS_FAULT:
        raise
    except Exception as error:
        raise _BotFailed from error
    if turn:
        runtime.queues.enqueue([task], turn.app)


def _play(runtime: Runtime, turn: BotTurn, queued: int) -> BotTurn | None:
    sight, effort = _sight(runtime, turn), _effort(runtime, turn, turn.level, queued)
    try:
        return bot_turns.play(runtime, turn, BOTS[turn.game].choose(sight, effort))
    except _NOT_THE_BOTS_FAULT:
        raise
    except Exception as error:
        _report(turn, error)
        return bot_turns.play(runtime, turn, turn.legal_actions[0])


def give_hint(runtime: Runtime, task: Task) -> None:
    asked = hints.find(runtime.store, task.subject, task.number)
    if asked is None or asked.hint.status == "done":
        tasks.finish(runtime.store, task)
        return
    turn = bot_turns.turn_at(runtime, task.subject, task.number, asked.seat)
    sight, effort = _sight(runtime, turn), _effort(runtime, turn, "hard", sum(_queued(runtime)))
    try:
        ranked = BOTS[turn.game].rank(sight, effort)
    except Exception as error:
        _report(turn, error)
        ranked = [(action, 0.0) for action in turn.legal_actions]
    moves = [hints.RankedMove(action, round(float(chance), 4)) for action, chance in ranked]
    hints.answer(runtime.store, task, asked.seat, moves)


def give_rulings(runtime: Runtime, task: Task) -> None:
    """Rule on one question for the server. With more to do, go to the back of the queue."""
    match = transaction.current(runtime, task.subject)
    if not (referrals := for_the_server(match)):
        return
    ruling = _ruling(runtime, match, referrals[0])

    def decide(txn: Transaction) -> bool:
        if referrals[0] in txn.table.referrals:  # Else a defence has come, or the vote has closed.
            txn.apply(commands.Rule(ruling))
        return bool(for_the_server(txn.match))

    if transaction.run(runtime, task.subject, decide):
        runtime.queues.enqueue([task], match.app)


def _ruling(runtime: Runtime, match: AnyMatch, referral: Referral) -> Ruling:
    deck_id = match.rules.deck_id(match.table.options)
    deck = _deck(runtime, match.id, deck_id) if deck_id else None
    try:
        return BOTS[match.game].rule(views.state(match.rules, match.table, None), deck, referral)
    except Exception:
        metrics.BOT_FAILURES.inc()
        _log.exception(
            "The umpire of match %s failed, and gave the benefit of the doubt.", match.id
        )
        return Ruling("server", referral.entry, True, referral.question)


def _queued(runtime: Runtime) -> tuple[int, ...]:
    """Count the jobs that wait: first play that can think less, then the rest."""
    with suppress(StoreUnavailable):
        return tuple(runtime.queues.depths(queues.PLAY_AND_HINTS).values())
    return (0,)


def _sight(runtime: Runtime, turn: BotTurn) -> Sight[Any, Any]:
    deck = _deck(runtime, turn.match_id, turn.deck_id) if turn.deck_id else None
    return Sight(turn.seat, turn.options, turn.state, turn.legal_actions, turn.resigned, deck)


def _effort(runtime: Runtime, turn: BotTurn, level: Level, queued: int) -> Effort:
    if turn.repeatable:
        return Effort(level, turn.dice)
    share = max(_SHARED_SECONDS / queued, _LEAST_SECONDS) if queued else float("inf")
    return Effort(level, turn.dice, min(runtime.settings.bot_seconds, share))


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

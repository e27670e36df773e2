"""Finding a puzzle, starting an attempt at it, and noticing when its win is lost."""

import secrets
from datetime import UTC, date, datetime
from typing import Any

from msgspec.structs import asdict, replace

from service.auth.callers import Caller
from service.auth.idempotency import IdempotencyKey
from service.errors import Refusal
from service.games.macaryoshka.actions import Place
from service.games.macaryoshka.ending import result_of
from service.games.macaryoshka.options import MacaryoshkaOptions, MacaryoshkaSandbox
from service.games.macaryoshka.turns import State
from service.games.registry import GAMES
from service.games.shapes import Action
from service.matches import creation, orders
from service.matches.access import Snapshot
from service.matches.engine import commands
from service.matches.engine.record import Attempt, Terms
from service.matches.orders import AskedSeat, Order
from service.matches.transaction import Transaction
from service.pacing import in_a_thread
from service.puzzles import forcing, repository
from service.puzzles.repository import SolvedPuzzle
from service.puzzles.schemas import MOST_TURNS, DailyPuzzle, PuzzleList
from service.runtime import Runtime

_SOLVER = 0


def find(puzzle_id: str) -> SolvedPuzzle:
    """Return a puzzle by its id, or today's for `daily`."""
    if not (found := repository.by_id().get(daily().id if puzzle_id == "daily" else puzzle_id)):
        raise Refusal("not_found", "There is no such puzzle. `GET /v1/puzzles` lists them.")
    return found


def page(turns: int | None, difficulty: str | None, cursor: str | None, limit: int) -> PuzzleList:
    found = [
        puzzle
        for puzzle in (each.puzzle for each in repository.by_id().values())
        if turns in (None, puzzle.turns)
        and difficulty in (None, puzzle.difficulty)
        and puzzle.id > (cursor or "")
    ]
    return PuzzleList(found[:limit], found[limit - 1].id if len(found) > limit else None)


def daily(day: date | None = None) -> DailyPuzzle:
    """Return a date's puzzle, or today's. Those of more than one turn come in rotation."""
    day = day or datetime.now(UTC).date()
    among = [each.puzzle for each in repository.by_id().values() if each.puzzle.turns > 1]
    return DailyPuzzle(**asdict(among[day.toordinal() % len(among)]), date=day.isoformat())


def attempt(
    runtime: Runtime, caller: Caller, key: IdempotencyKey, puzzle_id: str, asked: dict[str, Any]
) -> tuple[Snapshot, list[str | None]]:
    """Create a match from a puzzle. Returns it, and its seats' tokens."""
    puzzle, player_id, name = find(puzzle_id).puzzle, asked["player_id"], asked["name"]
    if caller.player or player_id:
        player_id, name = orders.player_and_name(runtime, caller, player_id, name)
    order = Order(
        game=GAMES["macaryoshka"],
        seats=[AskedSeat(name or orders.UNNAMED, player_id), AskedSeat(bot="hard")],
        options=MacaryoshkaOptions(hints=False),
        # With a seed, the defence thinks no less when the service is busy.
        sandbox=MacaryoshkaSandbox(secrets.token_hex(32), position=puzzle.position),
        private=False,
        listed=False,
        terms=Terms(rematch="off", puzzle=Attempt(puzzle.id, puzzle.turns)),
    )
    return creation.create(runtime, caller, key, order)


def note_a_lost_win(txn: Transaction, command: commands.Command) -> None:
    """Mark an attempt as failed, in the same commit as the action that loses its win."""
    tried, state = txn.match.terms.puzzle, txn.table.state
    if not (tried and state and isinstance(command, commands.Act)) or tried.lost_at:
        return
    if command.seat == _SOLVER and not _still_wins(tried, command.action, state):
        terms = replace(txn.match.terms, puzzle=replace(tried, lost_at=txn.table.version))
        txn.match = replace(txn.match, terms=terms)


def _still_wins(tried: Attempt, action: Action, after: State) -> bool:
    position = after.position
    if after.ending:
        return _SOLVER in result_of(position, after.ending, after.resigned).winners
    turns = position.seats * tried.turns + 1 - after.turn_number
    # So long a proof would take seconds. It is the first action, and the puzzle lists the winners.
    if turns > position.seats * (MOST_TURNS - 1):
        placed = replace(action, point=None) if isinstance(action, Place) else action
        return placed in find(tried.id).solution
    return in_a_thread(lambda: forcing.is_forced(position, _SOLVER, turns))

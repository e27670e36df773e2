"""Hints: asked for in the log, worked out by a worker, and read by the seat that asked."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from service.auth import rate_limits
from service.errors import Refusal
from service.games.shapes import Shape
from service.matches import repository, transaction
from service.matches.access import MatchRequest, Viewer
from service.matches.engine import commands
from service.matches.engine.placeholders import GameAction
from service.matches.transaction import Transaction
from service.storage.formats import Codec
from service.storage.store import Script, Store, command
from service.storage.tasks import Task

ON_ONE_POSITION = 5
"""Hints a minute. A player wants one a decision, so more than a few can only be a loop."""


class RankedMove(Shape, frozen=True):
    """A legal action, and the seat's chance of winning after it."""

    action: GameAction
    win_chance: Annotated[float, Meta(ge=0, le=1)]


class Hint(Shape, frozen=True, omit_defaults=True):
    """`moves` comes with the status `done`: every legal action, best first."""

    status: Literal["pending", "done"]
    version: Annotated[int, Meta(description="The version of the match that it is about.")]
    moves: Sequence[RankedMove] = ()


class StoredHint(Struct, frozen=True, array_like=True):
    seat: int
    hint: Hint


_STORED = Codec(StoredHint)
_ANSWER = Script(__file__, "answer.lua")


def ask(request: MatchRequest) -> Hint:
    counted = False

    def decide(txn: Transaction, viewer: Viewer) -> None:
        nonlocal counted
        seat = txn.table.seat_of(viewer.guest)
        assert seat is not None
        txn.apply(commands.AskHint(seat))
        if not counted:
            _count(txn, seat)
            counted = True
        number = txn.table.version
        pending = _STORED.pack(StoredHint(seat, Hint("pending", number)))
        txn.writes.add("HSET", repository.match_key(txn.match.id), f"hint:{number}", pending)
        txn.writes.enqueue(Task.about("hint", txn.match.id, number), txn.now)

    return Hint("pending", transaction.update(request, decide).match.table.version)


def _count(txn: Transaction, seat: int) -> None:
    name, position = f"hint:{txn.match.id}:{seat}", txn.table.version - txn.table.admin_commands
    for counter, limit in (
        (f"{name}:{position}", ON_ONE_POSITION),
        (name, txn.runtime.settings.hint_rate),
    ):
        rate_limits.check(txn.runtime.store, counter, limit, "hints")


def read(request: MatchRequest, number: int) -> Hint:
    seat = transaction.read(request).seat
    found = find(request.runtime.store, request.match_id, number)
    if found is None or found.seat != seat:
        raise Refusal("not_found", "This seat asked for no such hint. Follow the `Location`.")
    return found.hint


def find(store: Store, match_id: str, number: int) -> StoredHint | None:
    stored = store.execute(command("HGET", repository.match_key(match_id), f"hint:{number}"))
    return _STORED.unpack(stored) if stored else None


def answer(store: Store, task: Task, seat: int, moves: list[RankedMove]) -> None:
    """Store a hint's answer, and end its task."""
    done = _STORED.pack(StoredHint(seat, Hint("done", task.number, moves)))
    script_keys = repository.match_key(task.subject), task.key
    store.execute(_ANSWER(script_keys, f"hint:{task.number}", done, task.name))

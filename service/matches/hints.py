"""Hints: asked for in the log, worked out by a worker, and read by the seat that asked."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from service.apps import callers
from service.games.shapes import Shape
from service.matches import access, commands
from service.matches.access import Viewer
from service.matches.draft import Draft
from service.matches.placeholders import GameAction
from service.matches.visits import Visit
from service.refusals import Refusal
from service.store import admission, formats
from service.store.due import Errand
from service.store.store import Store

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


class Kept(Struct, frozen=True, array_like=True):
    seat: int
    hint: Hint


def ask(visit: Visit) -> Hint:
    counted = False

    def decide(draft: Draft, viewer: Viewer) -> None:
        nonlocal counted
        seat = draft.table.seat_of(viewer.guest)
        assert seat is not None
        draft.do(commands.AskHint(seat))
        if not counted:
            _count(draft, seat)
            counted = True
        number = draft.table.version
        kept = formats.pack(Kept(seat, Hint("pending", number)))
        draft.extras.append(lambda commit: commit.keep_hint(number, kept))
        draft.errands.append(Errand("hint", draft.match.id, number))

    return Hint("pending", visit.change(access.a_seat, decide).match.table.version)


def _count(draft: Draft, seat: int) -> None:
    name, position = f"hint:{draft.match.id}:{seat}", draft.table.version - draft.table.chores
    for counter, limit in (
        (f"{name}:{position}", ON_ONE_POSITION),
        (name, draft.parlour.settings.hint_rate),
    ):
        if wait := draft.parlour.store.link.ask(admission.count(counter, limit)):
            raise callers.too_many("hints", wait)


def read(visit: Visit, number: int) -> Hint:
    seat = visit.look(access.a_seat).seat
    found = kept(visit.parlour.store, visit.match_id, number)
    if found is None or found.seat != seat:
        raise Refusal("not_found", "This seat asked for no such hint. Follow the `Location`.")
    return found.hint


def kept(store: Store, match_id: str, number: int) -> Kept | None:
    stored = store.matches.hint(match_id, number)
    return formats.unpack(stored, Kept) if stored else None


def answer(store: Store, errand: Errand, seat: int, moves: list[RankedMove]) -> None:
    store.matches.answer_hint(errand, formats.pack(Kept(seat, Hint("done", errand.number, moves))))

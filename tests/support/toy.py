"""Pebbles: the least game that has chance, a secret, a timer and a ranking for a worker.

Each seat is dealt 0 to 2 pebbles from a heap of 15, and shows nobody. Seats then take turns to
take 1 or 2 from the heap; one whose time runs out takes 1. Once 6 have been taken, the most pebbles
win. Players who tie share the win, and the last one seated wins at once.
"""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from service.games import contract
from service.games.contract import BadSetup, IllegalAction, Mode, Question, Step, Whisper
from service.games.seating import First, check_first, choose_first, first_among
from service.games.shapes import (
    Action,
    Event,
    Input,
    Resign,
    Resigned,
    Result,
    Sandbox,
    Seconds,
    Shape,
)

PEBBLES = 15
TO_TAKE = 6


class ToyOptions(Input, frozen=True):
    """The options of Pebbles."""

    first: First = 0
    turn_seconds: Seconds = 30


class ToySandbox(Sandbox, frozen=True):
    """Fixes a match of Pebbles."""


class Take(Action, frozen=True, tag="take"):
    """Take pebbles from the heap."""

    count: Annotated[int, Meta(ge=1, le=2)]


class Dealt(Event, frozen=True, tag="dealt"):
    """A seat was dealt pebbles. It alone sees `count`."""

    seat: int
    count: int | None


class Took(Event, frozen=True, tag="took"):
    """A seat took pebbles."""

    seat: int
    count: int


class ToyResult(Result, frozen=True):
    """How a match of Pebbles ended."""

    reason: str
    pebbles: tuple[int, ...]


class ToyView(Shape, frozen=True):
    """The Pebbles table. `dealt` is the caller's own."""

    turn: int
    taken: tuple[int, ...]
    dealt: int | None


class ToyState(Shape, frozen=True):
    seconds: int
    first: int
    turn: int
    heap: int
    dealt: tuple[int, ...]
    taken: tuple[int, ...]
    resigned: tuple[int, ...] = ()
    result: ToyResult | None = None

    @property
    def players(self):
        return [seat for seat in range(len(self.dealt)) if seat not in self.resigned]

    @property
    def left(self):
        return TO_TAKE - sum(self.taken)


class Toy(contract.Game[ToyOptions, ToySandbox, ToyState]):
    id = "toy"
    title = "Pebbles"
    modes = (Mode("plain", "Take one pebble or two.", 2, 4),)
    shapes = contract.Shapes(
        name="Toy",
        options=ToyOptions,
        sandbox=ToySandbox,
        state=ToyState,
        view=ToyView,
        result=ToyResult,
        actions=(Take,),
        events=(Dealt, Took),
    )

    def settle(self, setup):
        if not 2 <= setup.seats <= 4:
            raise BadSetup("seats", "Pebbles takes 2 to 4 seats.")
        if setup.bots:
            raise BadSetup("seats", "Pebbles has no bots.")
        check_first(setup.options.first, setup.seats)
        return setup.options

    def reseat(self, options, kept):
        return replace(options, first=first_among(options.first, kept))

    def rotate(self, options, state):
        return replace(options, first=(state.first + 1) % len(state.dealt))

    def start(self, setup, chance):
        first = choose_first(setup.options.first, setup.seats, chance)
        dealt = tuple(chance.below(3) for _ in range(setup.seats))
        heap, taken = PEBBLES - sum(dealt), (0,) * setup.seats
        told = [Whisper(seat, Dealt(seat, n), Dealt(seat, None)) for seat, n in enumerate(dealt)]
        return Step(ToyState(setup.options.turn_seconds, first, first, heap, dealt, taken), told)

    def apply(self, state, seat, action, chance):
        if not state.left or state.result or seat in state.resigned:
            raise IllegalAction("Your part in this match is over.")
        if isinstance(action, Resign):
            state = replace(state, resigned=(*state.resigned, seat))
            if len(state.players) == 1:
                state = _ranked(state, "resignation")
            return Step(_next_turn(state) if seat == state.turn else state, [Resigned(seat)])
        if seat != state.turn:
            raise IllegalAction(f"It is seat {state.turn}'s turn.", "not_your_turn")
        if action.count > state.left:
            raise IllegalAction(f"Only {state.left} may still be taken.")
        taken = tuple(n + action.count * (each == seat) for each, n in enumerate(state.taken))
        state = replace(state, taken=taken, heap=state.heap - action.count)
        return Step(_next_turn(state), [Took(seat, action.count)])

    def expire(self, state, question, chance):
        return self.apply(state, state.turn, Take(1), chance)

    def resolve(self, state, chance):
        return Step(_ranked(state, "most_pebbles"), [])

    def status(self, state):
        if state.result:
            return contract.Finished(state.result)
        if not state.left:
            return contract.Resolving()
        name = f"seat {state.turn}, with {state.left} left"
        return contract.Waiting((Question(name, "take", (state.turn,), state.seconds),))

    def view(self, state, seat, deadlines):
        return ToyView(state.turn, state.taken, None if seat is None else state.dealt[seat])

    def legal_actions(self, state, seat):
        if seat != state.turn or state.result:
            return ()
        return [Take(count) for count in (1, 2) if count <= state.left]


def _next_turn(state):
    following = min(state.players, key=lambda seat: (seat - state.turn - 1) % len(state.dealt))
    return replace(state, turn=following)


def _ranked(state, reason):
    pebbles = tuple(dealt + taken for dealt, taken in zip(state.dealt, state.taken, strict=True))
    best = max(pebbles[seat] for seat in state.players)
    winners = tuple(seat for seat in state.players if pebbles[seat] == best)
    return replace(state, result=ToyResult(winners, reason, pebbles))

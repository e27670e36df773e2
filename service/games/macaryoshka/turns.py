"""The course of a match: the set-up, whose turn it is, the bag, and players who leave."""

from typing import Literal

from msgspec.structs import replace

from service.games.chance import Chance
from service.games.contract import Happening, IllegalAction
from service.games.macaryoshka.board import AREAS_IN, COLOURS, Colour, Position, opening_stock
from service.games.macaryoshka.ending import Ending, MacaryoshkaResult, outright_winner, result_of
from service.games.macaryoshka.events import Drew, Placed
from service.games.macaryoshka.options import MacaryoshkaSandbox, MacaryoshkaSetup
from service.games.seating import choose_first
from service.games.shapes import Resigned, Shape


class State(Shape, frozen=True, omit_defaults=True):
    position: Position
    on_timeout: Literal["bot", "forfeit"] = "bot"
    turn_seconds: int | None = None
    bots: tuple[int, ...] = ()
    scripted: tuple[Colour, ...] = ()
    turn_number: int = 1
    timed_out: bool = False
    resigned: tuple[int, ...] = ()
    ending: Ending | None = None
    result: MacaryoshkaResult | None = None


def set_up(setup: MacaryoshkaSetup, chance: Chance, events: list[Happening]) -> State:
    options, sandbox = setup.options, setup.sandbox or MacaryoshkaSandbox()
    position = sandbox.position or _empty_table(setup, chance)
    state = State(position, options.on_timeout, options.turn_seconds, setup.bots, sandbox.draws)
    if sandbox.position or position.mode != "yume":
        return state
    for first_area, *_ in AREAS_IN.values():  # R3
        state, colour = _from_bag(state, chance)
        smalls = {**state.position.smalls, first_area: (colour, None, None, None)}
        state = replace(state, position=replace(state.position, smalls=smalls))
        events.append(Placed(None, colour, first_area, 1))
    return draw(state, chance, events)


def _empty_table(setup: MacaryoshkaSetup, chance: Chance) -> Position:
    mode, colours = setup.options.mode, setup.options.colours
    assert mode and colours
    first = choose_first(setup.options.first or 0, setup.seats, chance)
    hands, bag = opening_stock(mode, colours, setup.options.mediums)
    return Position(mode, colours, first, first, "place", {}, {}, {}, hands, bag, (), (), None)


def draw(state: State, chance: Chance, events: list[Happening]) -> State:
    position = state.position
    count = 1 if position.mode != "yume" or position.larges else 2 if position.mediums else 3
    drawn = []
    for _ in range(min(count, sum(position.bag.values()))):  # R4
        state, colour = _from_bag(state, chance)
        drawn.append(colour)
    events.append(Drew(position.turn, tuple(drawn)))
    return replace(state, position=replace(state.position, drawn=tuple(drawn)))


def _from_bag(state: State, chance: Chance) -> tuple[State, Colour]:
    bag = state.position.bag
    if state.scripted and bag[state.scripted[0]]:
        colour = state.scripted[0]
    else:
        colour = chance.pick([colour for colour in COLOURS for _ in range(bag[colour])])
    position = replace(state.position, bag={**bag, colour: bag[colour] - 1})
    return replace(state, position=position, scripted=state.scripted[1:]), colour


def carry_on(state: State, position: Position, chance: Chance, events: list[Happening]) -> State:
    """Go on from a placement or a nest: with the same turn, or else with the next."""
    if position.growing or position.drawn:
        return replace(state, position=position)
    position = replace(position, turn=position.next_seat, used=())
    state = replace(state, position=position, turn_number=state.turn_number + 1, timed_out=False)
    return draw(state, chance, events) if position.mode == "yume" else state


def end(state: State, position: Position, ending: Ending) -> State:
    """Stop play. Where it takes the ranking to name the winner, that is left to a worker."""
    position = replace(position, phase="over", growing=None, used=())
    state = replace(state, position=position, ending=ending)
    return state if outright_winner(position, ending, state.resigned) is None else rank(state)


def rank(state: State) -> State:
    assert state.ending
    return replace(state, result=result_of(state.position, state.ending, state.resigned))


def leave(
    state: State, seat: int, reason: Literal["resignation", "timeout"], events: list[Happening]
) -> State:
    """The last player left wins. Until then a bot plays the seat on (R15)."""
    if seat in state.resigned:
        raise IllegalAction("You have left this match already, and a bot plays your seat (R15).")
    state = replace(state, resigned=(*state.resigned, seat))
    events.append(Resigned(seat))
    if len(state.resigned) < state.position.seats - 1:
        return state
    return end(state, state.position, Ending(reason))

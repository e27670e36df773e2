"""Putting one small on the board, and settling the growth that follows."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from service.games.contract import Happening
from service.games.macaryoshka import growth
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import (
    EMPTY,
    MIDDLE_AREAS,
    MIDDLE_OF,
    Colour,
    Growing,
    Medium,
    MiddleArea,
    Position,
    SmallArea,
)
from service.games.macaryoshka.ending import Ending, ending_of
from service.games.macaryoshka.events import LargeGrew, MediumGrew, Placed


class Outcome(NamedTuple):
    position: Position
    ending: Ending | None


def place(position: Position, action: Place, events: list[Happening]) -> Outcome:
    """Carry out a legal placement, as far as the first nest that the mover must choose."""
    colour, area = action.colour, action.area
    ending = ending_of(position, colour, area)
    points = list(position.smalls.get(area, EMPTY))
    point = action.point or points.index(None) + 1
    points[point - 1] = colour
    events.append(Placed(position.turn, colour, area, point))
    position = replace(
        _take(position, colour),
        smalls={**position.smalls, area: tuple(points)},
        used=(*position.used, MIDDLE_OF[area]) if position.mode == "yume" else (),
    )
    medium = growth.grows_into(position.smalls_in(area), colour)
    if medium and position.hands[medium].medium:  # R12: with none in hand, the smalls stay
        pairs = growth.small_pairs(position, area)
        if len(pairs) > 1 and not ending:
            position = _ask(position, Growing(area, medium))
        else:
            position = _medium(position, area, Medium(medium, pairs[0]), events, ask=not ending)
    return Outcome(position, ending)


def nests(position: Position) -> list[Nest]:
    """Every permitted pair, alike or not (R8)."""
    assert position.growing
    area = position.growing.area
    if area in MIDDLE_AREAS:
        return [Nest(areas=pair) for pair in growth.medium_pairs(position, area)]
    return [Nest(colours=pair) for pair in growth.small_pairs(position, cast(SmallArea, area))]


def nest(position: Position, action: Nest, events: list[Happening]) -> Position:
    """Carry out a legal nest. A new medium may at once raise the question again."""
    assert position.growing
    area, colour = position.growing.area, position.growing.colour
    position = replace(position, phase="place", growing=None)
    if action.areas:
        return _large(position, cast(MiddleArea, area), colour, action.areas, events)
    assert action.colours
    return _medium(position, cast(SmallArea, area), Medium(colour, action.colours), events, True)


def _take(position: Position, colour: Colour) -> Position:
    if position.drawn:
        drawn = list(position.drawn)
        drawn.remove(colour)
        return replace(position, drawn=tuple(drawn))
    hand = position.hands[colour]
    return replace(position, hands={**position.hands, colour: replace(hand, small=hand.small - 1)})


def _ask(position: Position, growing: Growing) -> Position:
    return replace(position, phase="nest", growing=growing)


def _medium(
    position: Position, area: SmallArea, medium: Medium, events: list[Happening], ask: bool
) -> Position:
    position = growth.grow_medium(position, area, medium)
    events.append(MediumGrew(area, medium))
    middle = MIDDLE_OF[area]
    mediums = [piece.colour for piece in position.mediums_in(middle).values()]
    large = growth.grows_into(mediums, medium.colour)
    if large is None:
        return position
    pairs = growth.medium_pairs(position, middle)
    if ask and not growth.lock_away_the_same(position, pairs):
        return _ask(position, Growing(middle, large))
    return _large(position, middle, large, pairs[0], events)


def _large(
    position: Position,
    middle: MiddleArea,
    colour: Colour,
    pair: Sequence[SmallArea],
    events: list[Happening],
) -> Position:
    position = growth.grow_large(position, middle, colour, pair)
    events.append(LargeGrew(middle, position.larges[middle]))
    return position

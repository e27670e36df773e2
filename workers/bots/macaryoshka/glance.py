"""One move ahead on the readable rules: the player while the search is still compiling."""

import math
from collections.abc import Collection

from msgspec.structs import replace

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import MIDDLE_AREAS, Colour, Position
from service.games.macaryoshka.ending import result_of
from service.games.shapes import Action

_LARGE, _MEDIUM, _MEDIUM_PAIR, _SMALL_PAIR, _IN_HAND = 1.5, 0.3, 0.3, 0.08, 0.25


def win_chance(position: Position, action: Action, resigned: Collection[int]) -> float:
    """A rough chance that the mover wins after this action. Exact if it ends the game."""
    if isinstance(action, Place):
        after, ending = placement.place(position, action, [])
        if ending:
            return float(position.turn in result_of(after, ending, resigned).winners)
        return _prospects(after, resigned)
    if isinstance(action, Nest):
        return _prospects(placement.nest(position, action, []), resigned)
    return sum(
        count * _best_with(position, colour, resigned)
        for colour, count in position.bag.items()
        if count
    ) / sum(position.bag.values())


def _best_with(position: Position, colour: Colour, resigned: Collection[int]) -> float:
    bag = {**position.bag, colour: position.bag[colour] - 1}
    position = replace(position, drawn=(colour,), bag=bag)
    actions = legality.legal_actions(position, resigned)
    return max(win_chance(position, action, resigned) for action in actions)


def _prospects(position: Position, resigned: Collection[int]) -> float:
    while position.growing:
        position = placement.nest(position, placement.nests(position)[0], [])
    odds = [
        0.0 if seat in resigned else math.exp(_strength(position, position.colours[seat]))
        for seat in range(position.seats)
    ]
    return odds[position.turn] / sum(odds)


def _strength(position: Position, colour: Colour) -> float:
    mediums = [
        sum(medium.colour == colour for medium in position.mediums_in(middle).values())
        for middle in MIDDLE_AREAS
    ]
    return (
        _LARGE * position.larges_of(colour)
        + _MEDIUM * sum(mediums)
        + _MEDIUM_PAIR * mediums.count(2)
        + _SMALL_PAIR * sum(points.count(colour) == 2 for points in position.smalls.values())
        + _IN_HAND * position.hands[colour].small
    )

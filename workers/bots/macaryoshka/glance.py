"""One move ahead on the readable rules: the player while the search is still compiling."""

import math
from collections.abc import Collection

from msgspec.structs import replace

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import MIDDLE_AREAS, Colour, Position
from service.games.macaryoshka.ending import result_of
from service.games.shapes import Action
from workers.bots.macaryoshka.prospect import Prospect

_LARGE, _MEDIUM, _MEDIUM_PAIR, _SMALL_PAIR, _IN_HAND = 1.5, 0.3, 0.3, 0.08, 0.25


def prospect(position: Position, action: Action, resigned: Collection[int]) -> Prospect:
    """Rough chances after this action. Exact if it ends the game."""
    if isinstance(action, Place):
        after, ending = placement.place(position, action, [])
        if ending:
            winners = result_of(after, ending, resigned).winners
            chances = tuple(float(seat in winners) for seat in range(position.seats))
            return Prospect(action, chances, proven=True)
        return Prospect(action, _chances(after, resigned))
    if isinstance(action, Nest):
        return Prospect(action, _chances(placement.nest(position, action, []), resigned))
    draws = [
        (count, _best_with(position, colour, resigned))
        for colour, count in position.bag.items()
        if count
    ]
    pieces = sum(position.bag.values())
    return Prospect(
        action,
        tuple(
            sum(count * chances[seat] for count, chances in draws) / pieces
            for seat in range(position.seats)
        ),
    )


def _best_with(position: Position, colour: Colour, resigned: Collection[int]) -> tuple[float, ...]:
    bag = {**position.bag, colour: position.bag[colour] - 1}
    position = replace(position, drawn=(colour,), bag=bag)
    actions = legality.legal_actions(position, resigned)
    return max(
        (prospect(position, action, resigned).chances for action in actions),
        key=lambda chances: chances[position.turn],
    )


def _chances(position: Position, resigned: Collection[int]) -> tuple[float, ...]:
    while position.growing:
        position = placement.nest(position, placement.nests(position)[0], [])
    odds = [
        0.0 if seat in resigned else math.exp(_strength(position, position.colours[seat]))
        for seat in range(position.seats)
    ]
    return tuple(each / sum(odds) for each in odds)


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

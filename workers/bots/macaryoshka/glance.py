"""One move ahead by counting pieces: a beginner, and any level while the search is compiling."""

import math
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import MIDDLE_AREAS, MIDDLE_OF, Colour, Position
from service.games.macaryoshka.ending import result_of
from service.games.shapes import Action
from workers.bots.macaryoshka.prospect import Prospect


class Worth(NamedTuple):
    """What each thing adds to a colour's strength, in the eyes of one who counts them."""

    large: float = 1.5
    medium: float = 0.3
    medium_pair: float = 0.3
    small_pair: float = 0.08
    in_hand: float = 0.25
    company: float = 0.004
    """For each two of its pieces that stand in one middle area. A medium counts as two."""


FAIR = Worth()


def prospect(
    position: Position, action: Action, resigned: Collection[int], worth: Worth = FAIR
) -> Prospect:
    """Rough chances after this action. Exact if it ends the game."""
    if isinstance(action, Place):
        after, ending = placement.place(position, action, [])
        if ending:
            winners = result_of(after, ending, resigned).winners
            chances = tuple(float(seat in winners) for seat in range(position.seats))
            return Prospect(action, chances, proven=True)
        return Prospect(action, _chances(after, resigned, worth))
    if isinstance(action, Nest):
        return Prospect(action, _chances(placement.nest(position, action, []), resigned, worth))
    draws = [
        (count, _best_with(position, colour, resigned, worth))
        for colour, count in position.bag.items()
        if count
    ]
    pieces = sum(position.bag.values())
    return Prospect(
        action,
        tuple(
            math.fsum(count * chances[seat] for count, chances in draws) / pieces
            for seat in range(position.seats)
        ),
    )


def _best_with(
    position: Position, colour: Colour, resigned: Collection[int], worth: Worth
) -> tuple[float, ...]:
    bag = {**position.bag, colour: position.bag[colour] - 1}
    position = replace(position, drawn=(colour,), bag=bag)
    actions = legality.legal_actions(position, resigned)
    return max(
        (prospect(position, action, resigned, worth).chances for action in actions),
        key=lambda chances: chances[position.turn],
    )


def _chances(position: Position, resigned: Collection[int], worth: Worth) -> tuple[float, ...]:
    while position.growing:
        position = placement.nest(position, placement.nests(position)[0], [])
    odds = [
        0.0 if seat in resigned else _odds(_strength(position, position.colours[seat], worth))
        for seat in range(position.seats)
    ]
    return tuple(each / math.fsum(odds) for each in odds)


def _odds(strength: float) -> float:
    """Close to e ** strength, and unlike libm's the same on every machine."""
    power = 1 + strength / 16
    for _ in range(4):
        power *= power
    return power


def _strength(position: Position, colour: Colour, worth: Worth) -> float:
    mediums = [area[0] for area, medium in position.mediums.items() if medium.colour == colour]
    smalls = {area: points.count(colour) for area, points in position.smalls.items()}
    pieces = {middle: 2 * mediums.count(middle) for middle in MIDDLE_AREAS}
    for area, count in smalls.items():
        pieces[MIDDLE_OF[area]] += count
    return (
        worth.large * position.larges_of(colour)
        + worth.medium * len(mediums)
        + worth.medium_pair * sum(mediums.count(middle) == 2 for middle in MIDDLE_AREAS)
        + worth.small_pair * list(smalls.values()).count(2)
        + worth.in_hand * position.hands[colour].small
        + worth.company * sum(math.comb(count, 2) for count in pieces.values())
    )

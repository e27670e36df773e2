"""Growth: when an area grows, into what, and where its pieces go."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from service.games.macaryoshka.board import (
    AREAS_IN,
    COLOURS,
    Colour,
    Large,
    Medium,
    MiddleArea,
    Position,
    SmallArea,
)


def grows_into(pieces: Sequence[Colour], arrived: Colour) -> Colour | None:
    """The colour that an area grows into, if it does. `pieces` includes the one just arrived."""
    if len(pieces) < 3:
        return None
    leader = max(COLOURS, key=lambda colour: (pieces.count(colour), colour == arrived))
    return leader if len(pieces) == 4 or pieces.count(leader) == 3 else None


def small_pairs(position: Position, area: SmallArea) -> list[tuple[Colour, ...]]:
    """The pairs that a medium may swallow here, first choice first (R8)."""
    present = [colour for colour in COLOURS if colour in position.smalls[area]]
    return list(combinations(present, 2)) or [(present[0], present[0])]


def medium_pairs(position: Position, middle: MiddleArea) -> list[tuple[SmallArea, ...]]:
    """The pairs that a large may swallow here, first choice first (R8)."""
    mediums = position.mediums_in(middle)
    pairs: list[tuple[SmallArea, ...]] = list(combinations(mediums, 2))
    mixed = [pair for pair in pairs if mediums[pair[0]].colour != mediums[pair[1]].colour]
    return mixed or pairs


def lock_away_the_same(position: Position, pairs: Iterable[Sequence[SmallArea]]) -> bool:
    """Whether these choices are all alike, so that the mover is not asked (R8)."""

    def locked(pair: Sequence[SmallArea]) -> tuple[Colour, ...]:
        one, other = (position.mediums[area] for area in pair)
        return (*sorted((one.colour, other.colour)), *sorted(one.holds + other.holds))

    return len({locked(pair) for pair in pairs}) == 1


def grow_medium(position: Position, area: SmallArea, medium: Medium) -> Position:
    """The medium comes from its colour's hand, and the area's other smalls go into the bag."""
    loose = position.smalls_in(area)
    for nested in medium.holds:
        loose.remove(nested)
    hand = position.hands[medium.colour]
    return replace(
        position,
        smalls={other: points for other, points in position.smalls.items() if other != area},
        mediums={**position.mediums, area: medium},
        hands={**position.hands, medium.colour: replace(hand, medium=hand.medium - 1)},
        bag=_with_returned(position.bag, loose),
    )


def grow_large(
    position: Position, middle: MiddleArea, colour: Colour, pair: Sequence[SmallArea]
) -> Position:
    """The other mediums go back to their hands; their smalls, and the loose ones, into the bag."""
    covered = AREAS_IN[middle]
    hands = dict(position.hands)
    hands[colour] = replace(hands[colour], large=hands[colour].large - 1)
    loose = [small for area in covered for small in position.smalls_in(area)]
    for area, medium in position.mediums_in(middle).items():
        if area not in pair:
            hand = hands[medium.colour]
            hands[medium.colour] = replace(hand, medium=hand.medium + 1)
            loose += medium.holds
    large = Large(colour, tuple(position.mediums[area] for area in pair))
    return replace(
        position,
        smalls={area: points for area, points in position.smalls.items() if area not in covered},
        mediums={area: medium for area, medium in position.mediums.items() if area not in covered},
        larges={**position.larges, middle: large},
        hands=hands,
        bag=_with_returned(position.bag, loose),
    )


def _with_returned(bag: dict[Colour, int], smalls: list[Colour]) -> dict[Colour, int]:
    return {colour: count + smalls.count(colour) for colour, count in bag.items()}

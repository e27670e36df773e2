"""Whether a sandbox's position could have come about in play."""

from collections import Counter
from collections.abc import Iterator, Sequence

from service.games.contract import BadSetup
from service.games.macaryoshka.board import (
    COLOURS,
    LARGES,
    MIDDLE_AREAS,
    MIDDLE_OF,
    Colour,
    Position,
    opening_stock,
)
from service.games.macaryoshka.growth import grows_into


def check_position(position: Position, mediums: int) -> None:
    if fault := next(_faults(position, mediums), None):
        raise BadSetup("sandbox.position", fault)


def _faults(position: Position, mediums: int) -> Iterator[str]:
    if position.phase != "place" or position.growing:
        yield "A position must be in phase `place`, with nothing growing."
    if not set(position.colours) == set(position.hands) == set(position.bag) == set(COLOURS):
        yield "`colours`, `hands` and `bag` must each name pink, mint and lemon."
    if max(position.turn, position.first) >= position.seats:
        yield f"`turn` and `first` must be seats from 0 to {position.seats - 1}."
    yield from _board_faults(position)
    yield from stock_faults(position, mediums)
    yield from _turn_faults(position)


def _board_faults(position: Position) -> Iterator[str]:
    for area in (*position.smalls, *position.mediums):
        if MIDDLE_OF[area] in position.larges:
            yield f"{area} is under a large, and cannot hold pieces."
    for area in position.smalls:
        if not position.smalls_in(area):
            yield f"{area} is empty. Leave empty areas out."
        if area in position.mediums:
            yield f"{area} is under a medium, and cannot hold smalls."
        if _is_due(position.smalls_in(area)):
            yield f"{area} would already have grown."
    for middle in MIDDLE_AREAS:
        if _is_due([medium.colour for medium in position.mediums_in(middle).values()]):
            yield f"{middle} would already have grown."
    nests = [(medium.colour, medium.holds) for medium in position.mediums.values()]
    for large in position.larges.values():
        nests.append((large.colour, tuple(medium.colour for medium in large.holds)))
        nests += [(medium.colour, medium.holds) for medium in large.holds]
    for colour, (one, other) in nests:
        if one == other != colour:
            yield f"A {colour} piece cannot hold two {one} ones: in a mixed area the two differ."
    for colour, count in Counter(large.colour for large in position.larges.values()).items():
        if count >= LARGES:
            yield f"With two {colour} larges the game is already over."


def _is_due(pieces: Sequence[Colour]) -> bool:
    return bool(pieces and grows_into(pieces, pieces[0]))


def stock_faults(position: Position, mediums: int) -> Iterator[str]:
    """Every way in which pieces have been lost or made up."""
    hands, bag = opening_stock(position.mode, position.colours, mediums)
    larges = position.larges.values()
    played = [*position.mediums.values(), *(medium for large in larges for medium in large.holds)]
    smalls = [
        *position.drawn,
        *(small for points in position.smalls.values() for small in points),
        *(small for medium in played for small in medium.holds),
    ]
    for colour in COLOURS:
        hand, dealt = position.hands[colour], hands[colour]
        if hand.small > dealt.small:
            yield f"The {colour} hand starts with {dealt.small} smalls, and is never refilled."
        for size, found, owned in (
            (
                "smalls",
                hand.small + position.bag[colour] + smalls.count(colour),
                dealt.small + bag[colour],
            ),
            ("mediums", hand.medium + sum(m.colour == colour for m in played), dealt.medium),
            ("larges", hand.large + sum(large.colour == colour for large in larges), dealt.large),
        ):
            if found != owned:
                yield f"There are {found} {colour} {size} in all, and there must be {owned}."


def _turn_faults(position: Position) -> Iterator[str]:
    drawn, used = position.drawn, position.used
    if position.mode != "yume":
        if len(drawn) > 1 or used:
            yield f"A {position.mode} turn has one piece: at most one `drawn`, and no `used`."
        in_hand = position.hands[position.colours[position.turn]].small
        if not (drawn or in_hand or any(position.bag.values())):
            yield "The mover has no small to place, so the game is already over."
        return
    # What stands outside the areas used in this turn was there when the turn opened.
    older_large = any(middle not in used for middle in position.larges)
    older_medium = any(MIDDLE_OF[area] not in used for area in position.mediums)
    most = 1 if older_large else 2 if older_medium or position.larges else 3
    if not drawn:
        yield "A yume turn opens with a draw, so `drawn` cannot be empty."
    occupied = {MIDDLE_OF[area] for area in (*position.smalls, *position.mediums)}
    for middle in used:
        if middle not in occupied and middle not in position.larges:
            yield f"{middle} is in `used`, so it cannot be empty."
    if len(set(used)) < len(used) or len(drawn) + len(used) > most:
        yield f"This yume turn has at most {most} piece(s), each in a different middle area."

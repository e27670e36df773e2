"""What the mover may do, and which rule anything else breaks."""

from collections.abc import Collection, Iterable

from service.games.contract import EndingAction, IllegalAction
from service.games.macaryoshka.actions import Draw, Nest, Place
from service.games.macaryoshka.board import (
    AREAS_IN,
    COLOURS,
    EMPTY,
    MIDDLE_OF,
    SMALL_AREAS,
    Colour,
    Position,
)
from service.games.macaryoshka.ending import ending_of, merit, result_of
from service.games.macaryoshka.placement import nests, place
from service.games.shapes import Action

_PLACES = {colour: {area: Place(colour, area) for area in SMALL_AREAS} for colour in COLOURS}


def legal_actions(position: Position, resigned: Collection[int] = ()) -> list[Action]:
    if position.phase != "place":
        return [*nests(position)] if position.phase == "nest" else []
    placements = _without_kingmaking(position, resigned)
    return [*placements] if _draw_fault(position) else [Draw(), *placements]


def ending_actions(
    position: Position, legal: Iterable[Action], resigned: Collection[int]
) -> list[EndingAction]:
    """Return those of the legal actions that would end the match. Only a placement can."""
    return [
        EndingAction(action, ending.reason, (_winner_after(position, action, resigned),))
        for action in legal
        if isinstance(action, Place) and (ending := ending_of(position, action.colour, action.area))
    ]


def check_draw(position: Position) -> None:
    _check_no_nest_is_due(position)
    if fault := _draw_fault(position):
        raise IllegalAction(fault)


def check_place(position: Position, action: Place, resigned: Collection[int]) -> None:
    _check_no_nest_is_due(position)
    colour, area, middle = action.colour, action.area, MIDDLE_OF[action.area]
    if colour not in _placeable(position):
        raise IllegalAction(_colour_fault(position, colour))
    if middle in position.larges:
        raise IllegalAction(f"{area} is under the large on {middle}. Choose an uncovered area.")
    if area in position.mediums:
        raise IllegalAction(f"{area} is under a medium. Choose an uncovered area.")
    if middle in position.used:
        raise IllegalAction(
            f"Each piece of a turn goes in a different middle area, and {middle} has had one (R5)."
        )
    if action.point and position.smalls.get(area, EMPTY)[action.point - 1]:
        raise IllegalAction(f"Point {action.point} of {area} is taken. Choose a free point.")
    if ending_of(position, colour, area):
        allowed = _without_kingmaking(position, resigned)
        if _PLACES[colour][area] not in allowed:
            leader = _winner_after(position, allowed[0], resigned)
            raise IllegalAction(
                "No kingmaking (R14): every placement ends the game and none wins it for you, so "
                f"seat {leader}, who leads the possible winners, must win. See `legal_actions`."
            )


def check_nest(position: Position, action: Nest) -> None:
    if not position.growing:
        raise IllegalAction("No area is growing, so there is nothing to nest.")
    permitted = nests(position)
    if _pair(action) not in [_pair(choice) for choice in permitted]:
        field = "areas" if permitted[0].areas else "colours"
        choices = ", ".join(" and ".join(_pair(choice)) for choice in permitted)
        raise IllegalAction(
            f"Nest two of the pieces in {position.growing.area}, of different colours where it "
            f"holds more than one. The choices of `{field}` are: {choices}."
        )


def _pair(action: Nest) -> list[str]:
    return sorted(action.colours or action.areas or ())


def _check_no_nest_is_due(position: Position) -> None:
    if position.growing:
        raise IllegalAction(f"{position.growing.area} is growing. Choose its nest first.")


def _draw_fault(position: Position) -> str | None:
    if position.mode == "yume":
        return "In yume the server draws for you. Place the pieces in `drawn`."
    if position.drawn:
        return f"You have drawn a {position.drawn[0]}, and must place that one (R6)."
    return None if any(position.bag.values()) else "The bag is empty. Place from your hand."


def _colour_fault(position: Position, colour: Colour) -> str:
    if position.drawn:
        return f"You must place what was drawn ({', '.join(position.drawn)}), not {colour}."
    own = position.colours[position.turn]
    if colour == own:
        return "Your hand has no small left, and is never refilled. Draw from the bag."
    return f"Nothing is drawn, and your hand holds only {own}, not {colour}."


def _placeable(position: Position) -> list[Colour]:
    if position.drawn:
        return [colour for colour in COLOURS if colour in position.drawn]
    own = position.colours[position.turn]
    return [own] if position.hands[own].small else []


def _without_kingmaking(position: Position, resigned: Collection[int]) -> list[Place]:
    """The placements open right now, less those that would pick a winner (R14)."""
    areas = [
        area
        for middle, areas in AREAS_IN.items()
        if middle not in position.larges and middle not in position.used
        for area in areas
        if area not in position.mediums
    ]
    placements = [_PLACES[colour][area] for colour in _placeable(position) for area in areas]
    if not placements or not all(ending_of(position, p.colour, p.area) for p in placements):
        return placements
    winners = [_winner_after(position, placement, resigned) for placement in placements]
    if position.turn in winners:
        return placements
    leader = max(winners, key=lambda seat: merit(position, seat))
    return [p for p, winner in zip(placements, winners, strict=True) if winner == leader]


def _winner_after(position: Position, placement: Place, resigned: Collection[int]) -> int:
    after, ending = place(position, placement, [])
    assert ending
    return result_of(after, ending, resigned).winners[0]

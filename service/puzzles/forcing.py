"""Whether a win is forced, on the readable rules of `duo` and `yami`."""

from collections.abc import Iterator

from msgspec.structs import replace

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import MIDDLE_OF, Position
from service.games.macaryoshka.ending import ending_of, result_of
from service.games.shapes import Action


def is_forced(position: Position, seat: int, turns: int) -> bool:
    """Return whether a seat wins within so many turns: anybody's, the present one included."""
    if turns <= 0:
        return False
    outcomes = (wins_with(position, action, seat, turns) for action in _distinct(position))
    return any(outcomes) if position.turn == seat else all(outcomes)


def wins_with(position: Position, action: Action, seat: int, turns: int) -> bool:
    """Return whether that is so once the mover has taken this action."""
    if isinstance(action, Place):
        if turns == 1 and not ending_of(position, action.colour, action.area):
            return False
        after, ending = placement.place(position, action, [])
        if ending:
            return seat in result_of(after, ending, ()).winners
    elif isinstance(action, Nest):
        after = placement.nest(position, action, [])
    else:
        return all(is_forced(drawn, seat, turns) for drawn in _draws(position))
    if after.growing:
        return is_forced(after, seat, turns)
    return is_forced(replace(after, turn=after.next_seat), seat, turns - 1)


def _draws(position: Position) -> Iterator[Position]:
    for colour, count in position.bag.items():
        if count:
            yield replace(position, drawn=(colour,), bag={**position.bag, colour: count - 1})


def _distinct(position: Position) -> list[Action]:
    """Return the legal actions, with one placement for the areas of a quarter that are alike."""

    def kind(action: Action) -> object:
        if not isinstance(action, Place):
            return action
        return action.colour, MIDDLE_OF[action.area], *sorted(position.smalls_in(action.area))

    return list({kind(action): action for action in legality.legal_actions(position)}.values())

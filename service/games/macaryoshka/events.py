"""What happens in Macaryoshka. Nothing here is secret."""

from typing import Literal

from service.games.macaryoshka.board import Colour, Large, Medium, MiddleArea, SmallArea
from service.games.shapes import Event


class Drew(Event, frozen=True, tag="drew"):
    """Smalls came out of the bag for a seat to place."""

    seat: int
    colours: tuple[Colour, ...]


class Placed(Event, frozen=True, tag="placed"):
    """A small went on the board. `seat` is null for the set-up of `yume`."""

    seat: int | None
    colour: Colour
    area: SmallArea
    point: int


class MediumGrew(Event, frozen=True, tag="medium_grew"):
    """A small area grew into a medium."""

    area: SmallArea
    medium: Medium


class LargeGrew(Event, frozen=True, tag="large_grew"):
    """A middle area grew into a large."""

    area: MiddleArea
    large: Large


class Nested(Event, frozen=True, tag="nested"):
    """The mover chose what a growing piece swallows. The growth follows."""

    seat: int


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A turn's time ran out: a bot plays that turn, or the player forfeits."""

    seat: int
    then: Literal["bot", "forfeit"]

"""What a Macaryoshka player can do."""

from typing import Annotated

from msgspec import Meta

from service.games.macaryoshka.board import Colour, SmallArea
from service.games.shapes import Action


class Draw(Action, frozen=True, tag="draw"):
    """Take one small from the bag, which must then be placed. Not in `yume`."""


class Place(Action, frozen=True, tag="place"):
    """Place a drawn small or, with nothing drawn, one from the hand."""

    colour: Colour
    area: SmallArea
    point: Annotated[
        Annotated[int, Meta(ge=1, le=4)] | None, Meta(description="By default, the first free one.")
    ] = None


class Nest(Action, frozen=True, tag="nest"):
    """Choose what the new piece swallows: two smalls by `colours`, or two mediums by `areas`."""

    colours: Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=2)] | None = None
    areas: Annotated[tuple[SmallArea, ...], Meta(min_length=2, max_length=2)] | None = None

    def __post_init__(self) -> None:
        if (self.colours is None) == (self.areas is None):
            raise ValueError("Give either `colours` or `areas`")

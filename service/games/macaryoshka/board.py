"""The board and the pieces: everything on the table, all of it public (R2)."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from service.games.shapes import Input

Colour = Literal["pink", "mint", "lemon"]
ModeName = Literal["yume", "yami", "duo"]
MiddleArea = Literal["A", "B", "C", "D"]
SmallArea = Literal[
    "A1", "A2", "A3", "A4",
    "B1", "B2", "B3", "B4",
    "C1", "C2", "C3", "C4",
    "D1", "D2", "D3", "D4",
]  # fmt: skip
Count = Annotated[int, Meta(ge=0, le=16)]
Points = Annotated[tuple[Colour | None, ...], Meta(min_length=4, max_length=4)]

COLOURS: tuple[Colour, ...] = get_args(Colour)
MIDDLE_AREAS: tuple[MiddleArea, ...] = get_args(MiddleArea)
SMALL_AREAS: tuple[SmallArea, ...] = get_args(SmallArea)
AREAS_IN: dict[MiddleArea, tuple[SmallArea, ...]] = {
    middle: tuple(area for area in SMALL_AREAS if area[0] == middle) for middle in MIDDLE_AREAS
}
MIDDLE_OF: dict[SmallArea, MiddleArea] = {
    area: middle for middle, areas in AREAS_IN.items() for area in areas
}
EMPTY: Points = (None,) * 4
SEATS: dict[ModeName, int] = {"yume": 3, "yami": 3, "duo": 2}
LARGES = 2


class Medium(Input, frozen=True):
    """A medium macaron, and the two smalls nested in it."""

    colour: Colour
    holds: Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=2)]


class Large(Input, frozen=True):
    """A large macaron, and the two mediums nested in it."""

    colour: Colour
    holds: Annotated[tuple[Medium, ...], Meta(min_length=2, max_length=2)]


class Hand(Input, frozen=True):
    """The pieces of one colour that are yet to be played."""

    small: Count
    medium: Count
    large: Count


class Growing(Input, frozen=True):
    """The area that waits for the mover's nest choice, and the colour that it grows into."""

    area: Literal[SmallArea, MiddleArea]
    colour: Colour


class Position(Input, frozen=True):
    """The Macaryoshka table. `colours[i]` is seat i's. Empty areas are left out."""

    mode: ModeName
    colours: Annotated[tuple[Colour, ...], Meta(min_length=3, max_length=3)]
    first: Annotated[int, Meta(ge=0, le=2)]
    turn: Annotated[int, Meta(ge=0, le=2)]
    phase: Literal["place", "nest", "over"]
    smalls: dict[SmallArea, Points]
    mediums: dict[SmallArea, Medium]
    larges: dict[MiddleArea, Large]
    hands: dict[Colour, Hand]
    bag: dict[Colour, Count]
    drawn: Annotated[
        tuple[Colour, ...], Meta(max_length=3, description="Out of the bag, and to be placed.")
    ]
    used: Annotated[
        tuple[MiddleArea, ...], Meta(max_length=3, description="Played in this `yume` turn.")
    ]
    growing: Growing | None

    @property
    def seats(self) -> int:
        return SEATS[self.mode]

    @property
    def next_seat(self) -> int:
        return (self.turn + 1) % self.seats

    def smalls_in(self, area: SmallArea) -> list[Colour]:
        return [colour for colour in self.smalls.get(area, ()) if colour]

    def mediums_in(self, middle: MiddleArea) -> dict[SmallArea, Medium]:
        return {area: self.mediums[area] for area in AREAS_IN[middle] if area in self.mediums}

    def larges_of(self, colour: Colour) -> int:
        return LARGES - self.hands[colour].large


def opening_stock(
    mode: ModeName, colours: tuple[Colour, ...], mediums: int
) -> tuple[dict[Colour, Hand], dict[Colour, int]]:
    """Every colour's hand, and the bag, before anything is drawn."""
    holders = () if mode == "yume" else colours[: SEATS[mode]]
    hands = {colour: Hand(3 * (colour in holders), mediums, LARGES) for colour in COLOURS}
    return hands, dict.fromkeys(COLOURS, 16 if mode == "yume" else 12)

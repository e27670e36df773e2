"""The `first` option, which every game has."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from service.games.chance import Chance
from service.games.contract import BadSetup
from service.games.shapes import SeatNumber, TypedForm

First = SeatNumber | Literal["random"]
FIRST_FORMS = (
    TypedForm("first_seat", Annotated[SeatNumber, Meta(description="Who goes first.")], "first"),
    TypedForm(
        "first_at_random",
        Annotated[bool, Meta(description="Let chance choose who goes first.")],
        "first",
        lambda wanted: "random" if wanted else None,
    ),
)


def check_first(first: First, seats: int) -> None:
    if first != "random" and first >= seats:
        raise BadSetup("options.first", f'Name a seat from 0 to {seats - 1}, or "random".')


def choose_first(first: First, seats: int, chance: Chance) -> int:
    return chance.below(seats) if first == "random" else first


def first_among(first: First, kept: Sequence[int]) -> First:
    """The same seat under its new number or, if it has gone, the next one that stays."""
    return first if first == "random" else sum(seat < first for seat in kept) % len(kept)

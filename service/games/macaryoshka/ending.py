"""The three endings, and who wins."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from service.games.macaryoshka.board import MIDDLE_OF, Colour, Position, SmallArea
from service.games.macaryoshka.growth import grows_into
from service.games.shapes import Result, Shape

Reason = Literal["two_larges", "no_medium", "no_small", "resignation", "timeout"]
Rule = Literal["two_larges", "larges", "mediums", "smalls", "turn_order", "last_player_left"]
ColourStatus = Literal["playing", "neutral", "resigned"]
RANKING: tuple[Rule, ...] = ("larges", "mediums", "smalls", "turn_order")


class Ending(Shape, frozen=True):
    """Why play stopped, and the colour that has two larges or lacks a medium."""

    reason: Reason
    colour: Colour | None = None


class Standing(Shape, frozen=True):
    """A seat's pieces that stand on the board. One that is not `eligible` could not win."""

    seat: int
    colour: Colour
    larges: int
    mediums: int
    smalls: int
    eligible: bool


class MacaryoshkaResult(Result, frozen=True):
    """How a Macaryoshka match ended."""

    reason: Reason
    decided_by: Annotated[Rule, Meta(description="The rule that put the winner ahead.")]
    standings: Annotated[tuple[Standing, ...], Meta(description="Best first.")]
    colour: Annotated[
        Colour | UnsetType | None,
        Meta(description="The colour that made two larges, or that had no medium to grow into."),
    ] = UNSET
    colour_status: Annotated[
        ColourStatus | UnsetType | None,
        Meta(description="Whose that colour was. Two larges win only for one that is `playing`."),
    ] = UNSET
    area: Annotated[
        SmallArea | UnsetType | None,
        Meta(description="With `no_medium`: the small area that could not grow."),
    ] = UNSET


def ending_of(position: Position, colour: Colour, area: SmallArea) -> Ending | None:
    """The ending that this placement would bring about. No nest choice can change it."""
    medium = grows_into([*position.smalls_in(area), colour], colour)
    if medium is None:
        return Ending("no_small") if _next_player_has_nothing(position) else None
    if position.hands[medium].medium == 0:  # R9
        return Ending("no_medium", medium)
    mediums = [piece.colour for piece in position.mediums_in(MIDDLE_OF[area]).values()]
    large = grows_into([*mediums, medium], medium)
    return Ending("two_larges", large) if large and position.larges_of(large) else None


def _next_player_has_nothing(position: Position) -> bool:
    return (
        len(position.drawn) <= 1
        and not any(position.bag.values())
        and position.hands[position.colours[position.next_seat]].small == 0
    )


def merit(position: Position, seat: int) -> tuple[int, int, int, int]:
    """A seat's place in the ranking. Nested pieces do not count (R13)."""
    colour = position.colours[seat]
    return (
        position.larges_of(colour),
        sum(medium.colour == colour for medium in position.mediums.values()),
        sum(points.count(colour) for points in position.smalls.values()),
        (seat - position.first) % position.seats,
    )


def outright_winner(position: Position, ending: Ending, resigned: Collection[int]) -> int | None:
    """The seat that wins with no ranking: the owner of two larges (R10), or the last one seated."""
    playing = [seat for seat in range(position.seats) if seat not in resigned]
    if ending.reason == "two_larges":
        return next((seat for seat in playing if position.colours[seat] == ending.colour), None)
    return playing[0] if len(playing) == 1 else None


def result_of(position: Position, ending: Ending, resigned: Collection[int]) -> MacaryoshkaResult:
    barred = ending.colour if ending.reason == "no_medium" else None
    seats = range(position.seats)
    merits = [merit(position, seat) for seat in seats]
    eligible = [seat not in resigned and position.colours[seat] != barred for seat in seats]
    order = sorted(seats, key=lambda seat: (eligible[seat], merits[seat]), reverse=True)
    winner, second = order[:2]
    rule: Rule
    if ending.reason == "two_larges" and position.colours[winner] == ending.colour:
        rule = "two_larges"
    elif not eligible[second]:
        rule = "last_player_left"
    else:
        compared = zip(RANKING, merits[winner], merits[second], strict=True)
        rule = next(rule for rule, best, next_best in compared if best != next_best)
    standings = tuple(
        Standing(seat, position.colours[seat], *merits[seat][:3], eligible[seat]) for seat in order
    )
    return MacaryoshkaResult((winner,), ending.reason, rule, standings)


def explained(
    result: MacaryoshkaResult, position: Position, ending: Ending, resigned: Collection[int]
) -> MacaryoshkaResult:
    """Add the colour and the area that ended play. They are worked out, and never stored."""
    colour = ending.colour
    if colour is None:
        return replace(result, colour=None, colour_status=None, area=None)
    seat = position.colours.index(colour)
    status = "neutral" if seat >= position.seats else "resigned" if seat in resigned else "playing"
    # Only the area that ended play can be due to grow (R12).
    due = (area for area in position.smalls if grows_into(position.smalls_in(area), colour))
    return replace(result, colour=colour, colour_status=status, area=next(due, None))

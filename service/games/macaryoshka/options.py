"""How a Macaryoshka match may be set up."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from service.games.contract import BadSetup, Setup
from service.games.macaryoshka.board import COLOURS, SEATS, Colour, ModeName, Position
from service.games.macaryoshka.possibility import check_position
from service.games.seating import FIRST_FORMS, First, check_first
from service.games.shapes import Input, Sandbox, Seconds


class MacaryoshkaOptions(Input, frozen=True):
    """Macaryoshka's options. A view shows them with the defaults filled in."""

    typed_forms = FIRST_FORMS

    mode: Annotated[
        ModeName | None, Meta(description="By default `duo` for two seats, and `yume` for three.")
    ] = None
    first: Annotated[
        First | None, Meta(description='The starting seat, or "random". By default 0.')
    ] = None
    mediums: Annotated[
        int, Meta(ge=5, le=6, description="Mediums of each colour: 6, or 5 in `duo`.")
    ] = 6
    colours: Annotated[
        Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=3)] | None,
        Meta(description="Each seat's colour. By default pink, mint, lemon."),
    ] = None
    turn_seconds: Annotated[
        Seconds | None, Meta(description="The time for a person's whole turn. By default no limit.")
    ] = None
    on_timeout: Annotated[
        Literal["bot", "forfeit"],
        Meta(description="When that runs out, a bot plays the turn, or the player forfeits."),
    ] = "bot"
    hints: Annotated[
        bool | None,
        Meta(description="By default off when two or more people play, outside a sandbox."),
    ] = None


class MacaryoshkaSandbox(Sandbox, frozen=True):
    """Fixes a Macaryoshka match, for integration tests."""

    draws: Annotated[
        tuple[Colour, ...],
        Meta(
            max_length=200,
            description="The colours that come out of the bag, in order, `yume`'s set-up first. "
            "Chance takes over after the last, and for any that the bag does not hold.",
        ),
    ] = ()
    position: Annotated[
        Position | None, Meta(description="A `state` in phase `place` to start from.")
    ] = None


MacaryoshkaSetup = Setup[MacaryoshkaOptions, MacaryoshkaSandbox]


def settle(setup: MacaryoshkaSetup) -> MacaryoshkaOptions:
    options, seats = setup.options, setup.seats
    if seats not in SEATS.values():
        raise BadSetup("seats", f"Macaryoshka takes 2 or 3 seats, not {seats}.")
    position = setup.sandbox and setup.sandbox.position
    if position:
        options = _agreeing_with(position, options)
        if position.seats != seats:
            raise BadSetup(
                "sandbox.position", f"A {position.mode} position takes {position.seats} seats."
            )
        check_position(position, options.mediums)
    mode = options.mode or ("duo" if seats == 2 else "yume")
    if SEATS[mode] != seats:
        raise BadSetup("options.mode", f"{mode} takes {SEATS[mode]} seats, not {seats}.")
    if options.mediums == 5 and mode != "duo":
        raise BadSetup("options.mediums", "The five-medium variant is for duo only.")
    first = options.first or 0
    check_first(first, seats)
    colours = options.colours or COLOURS
    if len(colours) < seats or len(set(colours)) < len(colours):
        raise BadSetup("options.colours", f"Give each of the {seats} seats a different colour.")
    hints = setup.sandbox is not None or len(setup.people) < 2
    return replace(
        options,
        mode=mode,
        first=first,
        colours=(*colours, *(colour for colour in COLOURS if colour not in colours)),
        hints=hints if options.hints is None else options.hints,
    )


def _agreeing_with(position: Position, options: MacaryoshkaOptions) -> MacaryoshkaOptions:
    for name, asked, shown in (
        ("mode", options.mode, position.mode),
        ("first", options.first, position.first),
        ("colours", options.colours, position.colours[: len(options.colours or ())]),
    ):
        if asked is not None and asked != shown:
            raise BadSetup(
                "sandbox.position", f"Its `{name}` differs from the option's. Make them agree."
            )
    return replace(options, mode=position.mode, first=position.first, colours=position.colours)

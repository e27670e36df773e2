"""What both pictures say in words: whose move it is, the last move, and how the match ended."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from service.games.macaryoshka.board import MIDDLE_AREAS, Colour, Position
from service.games.macaryoshka.ending import MacaryoshkaResult, merit
from service.games.macaryoshka.options import MacaryoshkaOptions
from service.games.pictures.lettering import listed
from service.games.pictures.scene import Scene

MacaryoshkaScene = Scene[MacaryoshkaOptions, Position, MacaryoshkaResult]

_STOPPED = {
    "no_small": "The smalls ran out",
    "resignation": "A player resigned",
    "timeout": "A player ran out of time",
}
_DECIDED = {
    "larges": "with the most larges",
    "mediums": "ahead on mediums",
    "smalls": "ahead on smalls",
    "turn_order": "level on pieces and later in the order of play",
    "last_player_left": "the last player in the running",
}


class Placement(NamedTuple):
    seat: int
    colour: Colour
    area: str
    point: int
    grew: list[str]
    """The pieces that came of it, in words."""


class Stock(NamedTuple):
    """Where a colour's pieces are. The counts go large, medium, small."""

    colour: Colour
    seat: int | None
    name: str
    badges: list[str]
    on_board: tuple[int, int, int]
    in_hand: tuple[int, int, int]
    in_bag: int


def caption(scene: MacaryoshkaScene) -> str:
    position, result = scene.state, scene.result
    if result:
        won = f"Won by {_player(scene, result.winners[0])}"
        if result.decided_by == "two_larges":
            return f"{won}, with two larges."
        return f"{won}, {_DECIDED[result.decided_by]}. {_why_play_stopped(result)}."
    task = _task(position)
    if position.turn == scene.you and scene.actions:
        return f"Your turn, as {position.colours[position.turn]}: {task}."
    return f"Waiting for {_player(scene, position.turn)} to {task}."


def _why_play_stopped(result: MacaryoshkaResult) -> str:
    if result.reason == "no_medium":
        return f"{result.area} had to grow, and {result.colour} had no medium left"
    if result.reason == "two_larges":
        why = "it is neutral" if result.colour_status == "neutral" else "its player had left"
        return f"Two larges grew for {result.colour}, but {why}"
    return _STOPPED[result.reason]


def _player(scene: MacaryoshkaScene, seat: int) -> str:
    return f"{scene.names[seat]} ({scene.state.colours[seat]})"


def _task(position: Position) -> str:
    if growing := position.growing:
        size, inner = ("large", "mediums") if growing.area in MIDDLE_AREAS else ("medium", "smalls")
        return f"choose the two {inner} that the {growing.colour} {size} on {growing.area} swallows"
    if position.drawn:
        elsewhere = f", outside {listed(position.used)}" if position.used else ""
        return f"place the drawn {listed(position.drawn)}{elsewhere}"
    own = position.colours[position.turn]
    means = {"draw": any(position.bag.values()), "place from the hand": position.hands[own].small}
    return " or ".join(way for way, possible in means.items() if possible)


def last_move(scene: MacaryoshkaScene) -> list[Placement]:
    """The placements of the latest turn that has any."""
    placements: list[Placement] = []
    for event in scene.events:
        if event["type"] == "placed" and event["seat"] is not None:
            placements.append(
                Placement(event["seat"], event["colour"], event["area"], event["point"], [])
            )
        elif placements:
            placements[-1].grew.extend(_growth(event))
    latest = takewhile(lambda each: each.seat == placements[-1].seat, reversed(placements))
    return [*latest][::-1]


def _growth(event: Mapping[str, Any]) -> Iterator[str]:
    for size in ("medium", "large"):
        if event["type"] == f"{size}_grew":
            yield f"a {event[size]['colour']} {size}"


def told(scene: MacaryoshkaScene, move: list[Placement]) -> str:
    steps = [
        f"{each.colour} on {each.area}" + (f" (making {listed(each.grew)})" if each.grew else "")
        for each in move
    ]
    return f"Last move: {scene.names[move[0].seat]} placed {listed(steps)}."


def stocks(scene: MacaryoshkaScene) -> Iterator[Stock]:
    position = scene.state
    for seat, colour in enumerate(position.colours):
        hand = position.hands[colour]
        counts = merit(position, seat)[:3], (hand.large, hand.medium, hand.small)
        if seat < position.seats:
            name, badges = scene.names[seat], scene.badges(seat)
            yield Stock(colour, seat, name, badges, *counts, position.bag[colour])
        else:
            yield Stock(colour, None, "Neutral", [], *counts, position.bag[colour])

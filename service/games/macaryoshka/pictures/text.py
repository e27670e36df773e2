"""The table, for a terminal."""

from collections.abc import Iterator

from service.games.macaryoshka.board import AREAS_IN, EMPTY, Medium, MiddleArea, Position, SmallArea
from service.games.macaryoshka.pictures import story
from service.games.macaryoshka.pictures.story import MacaryoshkaScene, Placement
from service.games.pictures import terminal

_CELL = 17
_RULE = "  +" + ("-" * _CELL + "+") * 4
_KEY = "  p m l smalls   ( MEDIUM inside )   (( LARGE: inside ))   [last move]"


def text(scene: MacaryoshkaScene) -> list[str]:
    move = story.last_move(scene)
    return terminal.spaced(
        [*_board(scene.state, move), _KEY],
        terminal.paragraph(story.told(scene, move)) if move else (),
        _stocks(scene),
    )


def _board(position: Position, move: list[Placement]) -> Iterator[str]:
    yield "   " + " ".join(column.center(_CELL) for column in "1234").rstrip()
    yield _RULE
    for middle in AREAS_IN:
        growing = position.growing and position.growing.area[0] == middle
        note = f" {position.growing.area}?" if position.growing and growing else ""
        yield f"{middle} |{_row(position, middle, move)}|{note}"
        yield _RULE


def _row(position: Position, middle: MiddleArea, move: list[Placement]) -> str:
    if large := position.larges.get(middle):
        piece = f"(( {large.colour.upper()}: {' + '.join(map(_medium, large.holds))} ))"
        return _marked(piece, any(each.area[0] == middle for each in move)).center(4 * _CELL + 3)
    return "|".join(_area(position, area, move).center(_CELL) for area in AREAS_IN[middle])


def _area(position: Position, area: SmallArea, move: list[Placement]) -> str:
    played = [each.point for each in move if each.area == area]
    if medium := position.mediums.get(area):
        return _marked(_medium(medium), bool(played))
    points = enumerate(position.smalls.get(area, EMPTY), 1)
    return "".join(_marked((colour or ".")[0], point in played) for point, colour in points)


def _medium(medium: Medium) -> str:
    return f"( {medium.colour.upper()} {''.join(colour[0] for colour in medium.holds)} )"


def _marked(piece: str, played: bool) -> str:
    return f"[{piece}]" if played else f" {piece} "


def _stocks(scene: MacaryoshkaScene) -> list[str]:
    rows = [("  Seat", "Player", "Colour", "On board", "In hand", "Bag", "")]
    for stock in story.stocks(scene):
        turn = ">" if stock.seat in scene.waiting_for else " "
        rows.append(
            (
                f"{turn} {'' if stock.seat is None else stock.seat}",
                stock.name,
                stock.colour,
                "{}L {}M {}s".format(*stock.on_board),
                "{}L {}M {}s".format(*stock.in_hand),
                f"{stock.in_bag:>3}",
                ", ".join(stock.badges),
            )
        )
    return terminal.table(rows, names=1)

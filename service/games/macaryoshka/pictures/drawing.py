"""The table, drawn: the board, what has just happened, and a card for each colour."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from service.games.macaryoshka.board import AREAS_IN, EMPTY, Large, MiddleArea, Position, SmallArea
from service.games.macaryoshka.pictures import story
from service.games.macaryoshka.pictures.macarons import FLAVOURS, filled, macaron, token
from service.games.macaryoshka.pictures.story import MacaryoshkaScene, Placement, Stock
from service.games.pictures import svg
from service.games.pictures.lettering import listed
from service.games.pictures.svg import Panel, Type, at, box, disc

_ROW, _AREA_WIDTH, _AREA_HEIGHT, _GAP, _LEFT = 128, 151, 112, 8, 36
_POINTS = [(x, y) for y in (31, 81) for x in (43, 108)]
_CARD_WIDTH, _CARD_HEIGHT = 216, 128
_LABEL = Type(15, svg.FAINT, True, "middle")
_NOTE = Type(12, svg.FAINT)


def panels(scene: MacaryoshkaScene) -> Iterator[Panel]:
    position, move = scene.state, story.last_move(scene)
    if position.drawn and not scene.result:
        yield _drawn(position)
    yield _board(position, move)
    if move:
        yield _last_move(story.told(scene, move))
    stocks = list(story.stocks(scene))
    cards = [at(n * (_CARD_WIDTH + 12), 0, *_card(scene, each)) for n, each in enumerate(stocks)]
    players = listed([f"{stock.name} is {stock.colour}" for stock in stocks])
    yield Panel(_CARD_HEIGHT, cards, f"{players}.")


def _drawn(position: Position) -> Panel:
    pieces = [macaron(84 + 56 * n, 18, 48, colour) for n, colour in enumerate(position.drawn)]
    return Panel(32, [Type(15, svg.FAINT, True).line(0, 24, "Drawn"), *pieces])


def _board(position: Position, move: list[Placement]) -> Panel:
    parts = [
        _LABEL.line(_LEFT + n * (_AREA_WIDTH + _GAP) + _AREA_WIDTH / 2, 12, str(n + 1))
        for n in range(4)
    ]
    for number, middle in enumerate(AREAS_IN):
        parts.append(at(0, 20 + number * (_ROW + _GAP), *_row(position, middle, move)))
    return Panel(20 + 4 * (_ROW + _GAP) - _GAP, parts, _pieces_in_words(position))


def _row(position: Position, middle: MiddleArea, move: list[Placement]) -> Iterator[Element]:
    large = position.larges.get(middle)
    yield box(0, 0, svg.WIDTH, _ROW, FLAVOURS[large.colour].wash if large else "#ecdccb", rx=18)
    yield Type(18, svg.INK, True, "middle").line(_LEFT / 2, _ROW / 2 + 6, middle)
    if large:
        yield from _large(large, any(each.area[0] == middle for each in move))
        return
    for number, area in enumerate(AREAS_IN[middle]):
        yield at(_LEFT + number * (_AREA_WIDTH + _GAP), _GAP, *_area(position, area, move))
    if position.growing and position.growing.area == middle:
        yield _growing(svg.WIDTH, _ROW, 18)


def _large(large: Large, played: bool) -> Iterator[Element]:
    if played:
        yield _mark(172, 3, 196, _ROW - 6)
    yield macaron(270, _ROW / 2, 160, large.colour)
    yield _NOTE._replace(anchor="middle").line(520, 30, "holds")
    for number, medium in enumerate(large.holds):
        yield from filled(468 + 104 * number, 70, 62, medium)


def _area(position: Position, area: SmallArea, move: list[Placement]) -> Iterator[Element]:
    played = [each.point for each in move if each.area == area]
    yield box(0, 0, _AREA_WIDTH, _AREA_HEIGHT, svg.CARD)
    if medium := position.mediums.get(area):
        if played:
            yield _mark(2, 2, _AREA_WIDTH - 4, _AREA_HEIGHT - 4)
        yield from filled(_AREA_WIDTH / 2, _AREA_HEIGHT / 2, 96, medium)
        return
    for point, colour in enumerate(position.smalls.get(area, EMPTY), 1):
        x, y = _POINTS[point - 1]
        if point in played:
            yield _mark(x - 33, y - 25, 66, 50)
        yield macaron(x, y, 52, colour) if colour else disc(x, y, 5, svg.RULE)
    if position.growing and position.growing.area == area:
        yield _growing(_AREA_WIDTH, _AREA_HEIGHT, 12)


def _mark(x: float, y: float, width: float, height: float) -> Element:
    return box(
        x, y, width, height, svg.CARD, stroke=svg.INK, stroke_width=2.5, rx=min(12, width / 4)
    )


def _growing(width: float, height: float, radius: float) -> Element:
    ring = box(
        0, 0, width, height, "none",
        rx=radius, stroke=svg.ACCENT, stroke_width=3, stroke_dasharray="8 6",
    )  # fmt: skip
    question = Type(16, svg.CARD, True, "middle").line(width - 3, 9, "?")
    return svg.shape("g", ring, disc(width - 3, 3, 12, svg.ACCENT), question)


def _last_move(told: str) -> Panel:
    style = Type(14)
    lines = style.lines(28, 13, told, svg.WIDTH - 28, most=3)
    return Panel(len(lines) * style.leading, [_mark(2, 1, 18, 14), *lines], told)


def _card(scene: MacaryoshkaScene, stock: Stock) -> Iterator[Element]:
    won = stock.seat is not None and scene.won(stock.seat)
    to_play = stock.seat in scene.waiting_for
    edge, weight = (FLAVOURS[stock.colour].edge, 2.5) if won or to_play else (svg.RULE, 1)
    fill = svg.PALE_GOLD if won else svg.CARD
    yield box(0, 0, _CARD_WIDTH, _CARD_HEIGHT, fill, stroke=edge, stroke_width=weight)
    yield token(27, 28, 16, stock.colour)
    yield Type(16, bold=True).line(52, 26, stock.name, _CARD_WIDTH - 60)
    badges = [*stock.badges, *(["to play"] if to_play else [])]
    yield _NOTE.line(52, 43, " · ".join([stock.colour, *badges]), _CARD_WIDTH - 56)
    yield _NOTE.line(12, 93, "On board")
    yield _NOTE.line(12, 114, "In hand")
    heading, figure = Type(11, svg.FAINT, anchor="middle"), Type(15, svg.INK, True, "middle")
    sizes = zip((84, 124, 163), ("large", "medium", "small"), strict=True)
    for (x, size), on_board, in_hand in zip(sizes, stock.on_board, stock.in_hand, strict=True):
        yield heading.line(x, 72, size)
        yield figure.line(x, 93, str(on_board))
        yield figure._replace(bold=False).line(x, 114, str(in_hand))
    yield svg.stroke("M181 63V116")
    yield heading.line(198, 72, "bag")
    yield figure._replace(bold=False).line(198, 103, str(stock.in_bag))


def _pieces_in_words(position: Position) -> str:
    pieces = [
        *(f"{area}: a {piece.colour} large." for area, piece in position.larges.items()),
        *(f"{area}: a {piece.colour} medium." for area, piece in position.mediums.items()),
        *(f"{area}: {listed(position.smalls_in(area))}." for area in position.smalls),
    ]
    return " ".join(sorted(pieces)) or "The board is empty."

"""The pictures that need no knowledge of a game: who sits where, and a view field by field."""

from collections.abc import Iterator

from service.games.pictures import svg, terminal
from service.games.pictures.offers import as_json
from service.games.pictures.scene import AnyScene
from service.games.pictures.svg import Panel, Type, box, disc
from service.games.sealed import as_plain

_SEAT_HEIGHT, _GAP = 54, 10


def caption(scene: AnyScene) -> str:
    if scene.result:
        return f"Won by {scene.named(scene.result.winners) or 'nobody'}."
    return f"Waiting for {scene.named(scene.waiting_for)}."


def text(scene: AnyScene) -> list[str]:
    seats = [
        (f"{seat:>4}", _sitter(scene, seat), ", ".join(scene.badges(seat)))
        for seat in range(len(scene.seats))
    ]
    fields = [line for field in _fields(scene) for line in terminal.paragraph(field)]
    return terminal.spaced(terminal.table([("Seat", "Player", ""), *seats], names=1), fields)


def panels(scene: AnyScene) -> list[Panel]:
    return [_seats(scene), *map(_field, _fields(scene))]


def _sitter(scene: AnyScene, seat: int) -> str:
    return "(open)" if scene.seats[seat].open else scene.names[seat]


def _fields(scene: AnyScene) -> Iterator[str]:
    for shape in (scene.state, scene.result):
        for name, value in (as_plain(shape) or {}).items():
            yield f"{name}: {as_json(value)}"


def _field(field: str) -> Panel:
    style = Type(15)
    lines = style.lines(0, style.size, field, svg.WIDTH, most=8)
    return Panel(len(lines) * style.leading, lines, f"{field}.")


def _seats(scene: AnyScene) -> Panel:
    count = len(scene.seats)
    across = 3 if count == 3 or count > 4 else 2
    width = (svg.WIDTH + _GAP) / across - _GAP
    cards = []
    for seat, sitter in enumerate(scene.seats):
        badges = " · ".join(scene.badges(seat))
        name = Type(16, svg.FAINT if sitter.open else svg.INK, bold=not sitter.open)
        card = (
            box(0, 0, width, _SEAT_HEIGHT, "none", stroke=svg.FAINT, stroke_dasharray="5 5")
            if sitter.open
            else box(0, 0, width, _SEAT_HEIGHT, svg.CARD, stroke=svg.RULE),
            disc(27, 27, 15, svg.RULE if sitter.open else svg.ACCENT),
            Type(14, svg.INK if sitter.open else svg.CARD, True, "middle").line(27, 32, str(seat)),
            name.line(52, 25 if badges else 33, _sitter(scene, seat), width - 62),
            Type(12, svg.FAINT).line(52, 42, badges, width - 62),
        )
        row, column = divmod(seat, across)
        cards.append(svg.at(column * (width + _GAP), row * (_SEAT_HEIGHT + _GAP), *card))
    height = -(-count // across) * (_SEAT_HEIGHT + _GAP) - _GAP
    return Panel(height, cards, f"Seats: {', '.join(_sitter(scene, n) for n in range(count))}.")

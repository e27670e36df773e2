"""The score sheet, drawn: the scores, then a round's card with its answers."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from service.games.mamie.pictures import story
from service.games.mamie.pictures.sheet import Row, Sheet, closed_proceedings, proceedings, sheet
from service.games.mamie.pictures.slips import slips
from service.games.mamie.pictures.story import Column, MamieScene
from service.games.pictures import svg
from service.games.pictures.lettering import counted
from service.games.pictures.svg import WIDTH, Panel, Type, at, box, disc, stroke

_HEAD, _SEAT = 44, 36
_WINS = WIDTH - 38
_BAND, _ANSWERS = 64, 232
_ROOM = WIDTH - _ANSWERS - 12
_HEADING = Type(11, svg.FAINT, True, "middle")


def panels(scene: MamieScene) -> Iterator[Panel]:
    yield _scores(scene)
    shown = sheet(scene)
    yield _card(scene, shown) if shown else _face_down()


def _scores(scene: MamieScene) -> Panel:
    columns, seats = story.columns(scene), story.ranked(scene)
    to_come = range(len(columns) + 1, scene.options.rounds + 1)
    columns += [Column(f"R{number}", "", [None] * len(seats), ()) for number in to_come]
    step = 48 if len(columns) < 7 else 33
    placed = {_WINS - 22 - step * n: column for n, column in enumerate(reversed(columns), 1)}
    height = _HEAD + len(seats) * _SEAT + 6
    parts = [
        box(0, 0, WIDTH, height, svg.CARD, stroke=svg.RULE),
        _HEADING._replace(anchor="start").line(18, 27, "PLAYER"),
        _HEADING.line(_WINS, 20, "ROUNDS"),
        _HEADING.line(_WINS, 35, "WON"),
    ]
    for x, column in placed.items():
        parts.append(_HEADING.line(x, 19, column.label))
        parts.append(Type(14, svg.ACCENT, True, "middle").line(x, 36, column.letter, step))
    for number, seat in enumerate(seats):
        parts.append(at(0, _HEAD + number * _SEAT, *_score(scene, seat, placed)))
    wins = (
        f"{scene.names[seat]}: {counted(scene.state.round_wins[seat], 'round')} won."
        for seat in seats
    )
    return Panel(height, parts, " ".join(wins))


def _score(scene: MamieScene, seat: int, columns: dict[int, Column]) -> Iterator[Element]:
    yield box(6, 1, WIDTH - 12, _SEAT - 2, svg.PALE_GOLD, rx=8) if scene.won(seat) else _rule(0)
    if seat in scene.waiting_for:
        yield svg.shape("path", d="M6 13l7 5l-7 5Z", fill=svg.ACCENT)
    name, note = Type(15, bold=True), Type(12, svg.FAINT)
    badges = " · ".join(story.badges(scene, seat))
    room = min(columns, default=_WINS - 16) - 38
    name_room = min(name.measure(scene.names[seat]) + 1, max(room - note.measure(badges) - 8, 90))
    yield name.line(18, 23, scene.names[seat], name_room)
    yield note.line(26 + name_room, 23, badges, room - name_room - 7)
    for x, column in columns.items():
        points, won = column.points[seat], seat in column.winners
        if won:
            yield disc(x, 18, 14, svg.GOLD, stroke=svg.INK)
        if points is None:
            yield disc(x, 18, 2.5, svg.RULE)
        else:
            yield Type(15, svg.INK, won, "middle").line(x, 23, str(points))
    yield Type(19, svg.INK, True, "middle").line(_WINS, 25, str(scene.state.round_wins[seat]))


def _rule(y: float) -> Element:
    return stroke(f"M12 {y:g}H{WIDTH - 12}")


def _band(title: str, letter: str) -> list[Element]:
    return [
        box(0, 0, WIDTH, _BAND, svg.ACCENT),
        box(14, 10, 44, 44, svg.CARD, rx=10),
        Type(30, svg.ACCENT, True, "middle").line(36, 43, letter, 44),
        Type(19, svg.CARD, True).line(72, 39, title),
    ]


def _face_down() -> Panel:
    return Panel(_BAND, _band("The first card lies face down", "?"))


def _card(scene: MamieScene, shown: Sheet) -> Panel:
    parts, y = _band(shown.title, shown.letter), _BAND + 4.0
    for row in shown.rows:
        drawn = _row(scene, row)
        if row.open and scene.state.category:
            parts.append(box(5, y + 1, WIDTH - 10, drawn.height - 2, svg.PALE_GOLD, rx=8))
        elif row.number > 1:
            parts.append(_rule(y))
        parts.append(at(0, y, *drawn.parts))
        y += drawn.height
    categories = "; ".join(row.category for row in shown.rows)
    description = f"{shown.title}, with the letter {shown.letter}: {categories}."
    return Panel(y + 4, [box(0, 0, WIDTH, y + 4, svg.CARD, stroke=svg.RULE), *parts], description)


def _row(scene: MamieScene, row: Row) -> Panel:
    style = Type(13, bold=row.open)
    answered = row.open or row.scored or scene.state.slate
    lines = style.lines(44, 0, row.category, (_ANSWERS if answered else WIDTH) - 52, most=4)
    answers = _answers(scene, row)
    height = max(answers.height, len(lines) * style.leading, 24) + 16
    middle = min(height / 2, max(28, 8 + len(lines) * style.leading / 2))
    parts = [
        disc(25, middle, 11, svg.ACCENT if row.open else svg.TINT),
        Type(12, svg.CARD if row.open else svg.INK, True, "middle").line(
            25, middle + 4, str(row.number)
        ),
        at(0, middle + 4.5 - (len(lines) - 1) * style.leading / 2, *lines),
        at(_ANSWERS, (height - answers.height) / 2, *answers.parts),
    ]
    return Panel(height, parts)


def _answers(scene: MamieScene, row: Row) -> Panel:
    if row.draft:
        style = Type(16, svg.ACCENT)
        lines = style.lines(4, 16, row.draft, _ROOM - 4, most=3)
        return Panel(len(lines) * style.leading, lines)
    if not (row.entries or row.verdicts):
        if row.scored or row.open:
            return Panel(18, [Type(13, svg.FAINT).line(4, 13, "No answers")])
        blank = stroke(f"M4 16H{_ROOM - 4}", svg.FAINT, stroke_dasharray="1 5")
        return Panel(18, [blank] if scene.state.slate else [])
    height, laid, _ = slips(scene, row, _ROOM)
    parts, style = [*laid], Type(12)
    votes = [(said, svg.RULE) for said in closed_proceedings(scene, row)]
    votes += [(list(proceedings(scene, row, vote)), svg.ACCENT) for vote in row.votes]
    for all_said, colour in votes:
        top = height = height + 8
        for said in all_said:
            lines = style.lines(12, height + 12, said, _ROOM - 12, most=2)
            parts += lines
            height += len(lines) * style.leading
        parts.append(stroke(f"M3 {top + 2:g}V{height - 2:g}", colour, 3))
    return Panel(height, parts)

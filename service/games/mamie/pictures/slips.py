"""A category's answers, each drawn on a slip with its authors and its fate."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from service.games.mamie.pictures.sheet import Row, spellings
from service.games.mamie.pictures.story import MamieScene
from service.games.mamie.state import Verdict
from service.games.mamie.view import EntryView
from service.games.pictures import svg
from service.games.pictures.svg import Panel, Type, at, box, disc, stroke

_HEIGHT, _GAP, _INSET = 40, 6, 34
_ANSWER, _AUTHORS = Type(14, bold=True), Type(11, svg.FAINT)
_GREEN = "#1f6f54"
_CAUSES: dict[str | None, str] = {
    "wrong_letter": "wrong letter",
    "repeated": "repeated",
    "form": "first word",
}


def slips(scene: MamieScene, row: Row, room: float) -> Panel:
    """From left to right, and on to a new line when this one is full."""
    parts, x, y = [], 0, 0
    for answer in row.answers:
        authors = ", ".join(scene.names[seat] for seat in answer.authors)
        if answer.status == "rejected":
            cause = answer.reason if isinstance(answer, Verdict) else answer.note
            authors += f" · {_CAUSES.get(cause, 'voted out')}"
        needed = max(_ANSWER.measure(_written(answer)), _AUTHORS.measure(authors))
        width = int(min(needed + _INSET + 9, room))
        if x + width > room:
            x, y = 0, y + _HEIGHT + _GAP
        parts.append(at(x, y, *_slip(answer, authors, width)))
        x += width + _GAP
    return Panel(y + _HEIGHT, parts)


def _written(answer: EntryView | Verdict) -> str:
    return " / ".join(spellings(answer))


def _slip(answer: EntryView | Verdict, authors: str, width: float) -> Iterator[Element]:
    room = width - _INSET - 7
    if answer.status == "rejected":
        yield box(0, 0, width, _HEIGHT, svg.CARD, rx=9, stroke=svg.RULE)
        struck = Type(14, svg.FAINT)
        yield struck.line(_INSET, 18, _written(answer), room, text_decoration="line-through")
    else:
        edge = svg.ACCENT if answer.status == "voting" else svg.RULE
        yield box(0, 0, width, _HEIGHT, svg.PAPER, rx=9, stroke=edge)
        yield _ANSWER.line(_INSET, 18, _written(answer), room)
    yield _AUTHORS.line(_INSET, 33, authors, room)
    yield at(17, _HEIGHT / 2, *_fate(answer))


def _fate(answer: EntryView | Verdict) -> Iterator[Element]:
    figure = Type(13, svg.CARD, True, "middle")
    if answer.status == "rejected":
        yield stroke("M-5-5L5 5M5-5L-5 5", svg.ACCENT, 2.5)
    elif isinstance(answer, Verdict):
        unique = answer.scoring == "unique"
        yield disc(0, 0, 10.5, _GREEN if unique else svg.CARD, stroke=_GREEN, stroke_width=1.5)
        yield (figure if unique else figure._replace(colour=_GREEN)).line(
            0, 4.5, str(answer.points)
        )
    elif answer.status == "voting":
        yield disc(0, 0, 11, svg.ACCENT)
        yield figure.line(0, 4.5, "?")
    elif answer.status == "accepted":
        yield stroke("M-6 0L-2 5L6-5", _GREEN, 2.5)
    else:
        yield disc(0, 0, 4, svg.FAINT)

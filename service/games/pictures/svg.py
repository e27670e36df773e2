"""Drawing with plain attributes alone, which every SVG renderer knows."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from wcwidth import iter_graphemes

from service.games.pictures.lettering import cells, clipped, wrapped

WIDTH = 672
"""Of a panel. The frame adds the margins."""

INK, FAINT, RULE = "#3a2733", "#75616c", "#e6d8cc"
PAPER, CARD, TINT = "#fbf4ea", "#ffffff", "#f5eadf"
ACCENT, GOLD, PALE_GOLD = "#a82a5e", "#f5c542", "#fdf0c4"

_LEADING = 1.35
_EMS = {
    **dict.fromkeys(" !'(),./:;I[]fijlrt|“”’\"-", 0.34),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZ&#", 0.73),
    **dict.fromkeys("MWmw@%…ŒÆœæ", 0.97),
}


class Panel(NamedTuple):
    """A band of a picture, with its origin at its top left, and what it shows in words."""

    height: float
    parts: Iterable[Element]
    description: str = ""


def shape(tag: str, *children: Element, **attributes: str | float) -> Element:
    element = Element(tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:g}")
    element.extend(children)
    return element


def box(x: float, y: float, width: float, height: float, fill: str, **more: str | float) -> Element:
    return shape("rect", **{"rx": 12, **more}, x=x, y=y, width=width, height=height, fill=fill)


def disc(x: float, y: float, radius: float, fill: str, **more: str | float) -> Element:
    return shape("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def stroke(path: str, colour: str = RULE, width: float = 1, **more: str | float) -> Element:
    return shape(
        "path",
        d=path,
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        **more,
    )


def at(x: float, y: float, *children: Element, scale: float = 1) -> Element:
    scaled = f" scale({scale:g})" if scale != 1 else ""
    return shape("g", *children, transform=f"translate({x:g} {y:g}){scaled}")


@lru_cache(4096)
def _ems(character: str) -> float:
    if character.isascii() or character in _EMS:
        return _EMS.get(character, 0.58)
    width = cells(character)
    return width * (0.8 if character.isupper() and width == 1 else 0.64)


class Type(NamedTuple):
    """A style of lettering. The reader's font is unknown, so widths are generous estimates."""

    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"

    @property
    def leading(self) -> int:
        return round(self.size * _LEADING)

    def measure(self, text: str) -> float:
        characters = text if text.isascii() else iter_graphemes(text)
        return sum(map(_ems, characters)) * self.size * (1.07 if self.bold else 1)

    def line(self, x: float, y: float, text: str, room: float = WIDTH, **more: str) -> Element:
        """`y` is the baseline."""
        words = shape("text", x=x, y=y, font_size=self.size, fill=self.colour, **more)
        words.text = clipped(text, room, self.measure)
        if self.bold:
            words.set("font-weight", "bold")
        if self.anchor != "start":
            words.set("text-anchor", self.anchor)
        if self.anchor != "start" or max(words.text, default="") < "\u0250":
            return words
        # Beyond Latin, one glyph can be as wide as a word. An inner viewport cuts off the excess.
        top, height = y - 1.2 * self.size, 1.7 * self.size
        frame = f"{x:g} {top:g} {room + 4:g} {height:g}"
        return shape("svg", words, x=x, y=top, width=room + 4, height=height, viewBox=frame)

    def lines(self, x: float, y: float, text: str, room: float, most: int) -> list[Element]:
        found = enumerate(wrapped(text, room, self.measure, most))
        return [self.line(x, y + number * self.leading, line, room + 1) for number, line in found]

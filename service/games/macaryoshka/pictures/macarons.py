"""A macaron, seen from the side. Its colour is also told by its lightness and by an emblem."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from service.games.macaryoshka.board import Colour, Medium
from service.games.pictures.svg import CARD, at, box, disc, shape, stroke


class Flavour(NamedTuple):
    shell: str
    edge: str
    wash: str
    emblem: str
    emblem_colour: str


_HEART = "M0 10C-19-2-9-15 0-6C9-15 19-2 0 10Z"
_LEAF = "M-13 9C-14-6-2-11 14-10C13 5 3 12-9 8L4-3L-11 5Z"
_STAR = "M0-12L3.5-4L12-3.2L5.6 2.6L7.4 11L0 6.6L-7.4 11L-5.6 2.6L-12-3.2L-3.5-4Z"
FLAVOURS: dict[Colour, Flavour] = {
    "pink": Flavour("#e8588f", "#9c2455", "#fbdde8", _HEART, CARD),
    "mint": Flavour("#74cfae", "#22765a", "#d9f3e8", _LEAF, "#14523d"),
    "lemon": Flavour("#ffec8a", "#a67c00", "#fff7cf", _STAR, "#8a6500"),
}

_TOP = "M-48-4C-50-28-28-38 0-38S50-28 48-4Z"
_BOTTOM = "M-48 14C-48 32-28 37 0 37S48 32 48 14Z"
_TOP_FOOT = "M-46-6H46a4 4 0 0 1-1 8" + "q-5 4-10 0" * 9 + "a4 4 0 0 1-1-8Z"
_BOTTOM_FOOT = "M-46 19H46a4 4 0 0 0-1-8" + "q-5-4-10 0" * 9 + "a4 4 0 0 0-1 8Z"


def macaron(x: float, y: float, width: float, colour: Colour) -> Element:
    """Centred on the point, and three quarters as high as it is wide."""
    flavour, scale = FLAVOURS[colour], round(width / 100, 3)
    shells = shape(
        "g",
        box(-44, -2, 88, 17, "#fffaf0", rx=7),
        *(shape("path", d=path) for path in (_BOTTOM, _BOTTOM_FOOT, _TOP, _TOP_FOOT)),
        fill=flavour.shell,
        stroke=flavour.edge,
        stroke_width=round(0.8 + 0.8 / scale, 1),
        stroke_linejoin="round",
    )
    shine = stroke("M-38-17Q-34-27-22-30", CARD, 3.5, opacity=0.65)
    return at(x, y, shells, shine, at(0, -21, _emblem(colour), scale=1.05), scale=scale)


def token(x: float, y: float, radius: float, colour: Colour) -> Element:
    """A small seen from above, where one from the side would be too little to read."""
    flavour = FLAVOURS[colour]
    face = disc(0, 0, 18, flavour.shell, stroke=flavour.edge, stroke_width=2)
    return at(x, y, face, _emblem(colour), scale=round(radius / 18, 3))


def filled(x: float, y: float, width: float, medium: Medium) -> list[Element]:
    """A medium, with the smalls inside it shown at its side."""
    inside = [
        token(x + width / 2 + 3, y + offset, 10, colour)
        for offset, colour in zip((-12, 12), medium.holds, strict=True)
    ]
    return [macaron(x - 13, y, width, medium.colour), *inside]


def _emblem(colour: Colour) -> Element:
    return shape("path", d=FLAVOURS[colour].emblem, fill=FLAVOURS[colour].emblem_colour)
